// Taking back: a dialog with the preview, and afterwards a note of what was written, with its undo.
import type { RollbackValue } from '@forge/tools'
import { useState } from 'react'
import { Button, Form, TextField } from '../controls.tsx'
import { Dialog, useArmed } from '../dialog.tsx'
import { useText } from '../environment.tsx'
import { Failure, Notice, Progress } from '../parts.tsx'
import { toReview } from '../place.ts'
import { type Offer, useActions } from '../scope.ts'
import { useStored } from '../stored.ts'
import { Preview } from './preview.tsx'
import { useRollback, type Way } from './use-rollback.ts'

const NAMES_SHOWN = 5

interface Outcome {
  batch?: number | undefined
  /** What is not as it was before. */
  left: string[]
}

export function Undo({
  offer,
  onOffer,
}: {
  offer: Offer | undefined
  onOffer(offer?: Offer): void
}) {
  const { workspace } = useActions()
  const [outcome, setOutcome] = useStored<Outcome>(`outcome ${workspace}`)

  function finish({ newBatch, items }: RollbackValue): void {
    setOutcome(() => ({
      batch: newBatch,
      left: items.filter(({ left }) => left).map(({ file }) => file),
    }))
    onOffer()
  }

  return (
    <>
      <div role="status">
        {outcome && <OutcomeNote {...outcome} onClose={() => setOutcome(() => undefined)} />}
      </div>
      {offer && (
        <RollbackDialog
          key={JSON.stringify(offer)}
          {...offer}
          onDone={finish}
          onClose={() => onOffer()}
        />
      )}
    </>
  )
}

function RollbackDialog(props: Offer & { onDone(result: RollbackValue): void; onClose(): void }) {
  const { title, selection, onDone, onClose } = props
  const t = useText()
  const [way, setWay] = useState<Way>()
  const [reason, setReason] = useState('')
  const { preview, error, isRenewed, phase, refusal, confirm } = useRollback(selection, way, onDone)
  const plan = preview?.preview
  const hasWork = plan?.status === 'plan' && plan.items.some(({ action }) => action !== 'skip')
  const canConfirm = useArmed(hasWork ? `${plan.planId} ${way}` : undefined) && !phase
  const isOutdated = refusal?.code === 'PLAN_CHANGED'

  return (
    <Dialog title={title} wide busy={phase !== undefined} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll only what has the focus. */}
      <div className="stack body" tabIndex={0}>
        <p className="dim">
          {t(
            selection.throughBatch === undefined || selection.hunk ? 'keepsLater' : 'discardsLater',
          )}
        </p>
        <Progress of={{ data: preview, error }} />
        {preview && (
          <Preview reply={preview} way={way} onWay={phase ? undefined : setWay} onLeave={onClose} />
        )}
      </div>
      <footer className="stack">
        {isOutdated ? (
          <Notice tone="failed">{t('outdatedPreview')}</Notice>
        ) : (
          <Failure error={refusal} />
        )}
        {isRenewed && !refusal && <Notice tone="stale">{t('renewedPreview')}</Notice>}
        {phase && <Notice>{t(phase)}</Notice>}
        <Form className="confirmation" onSubmit={() => canConfirm && confirm(reason)}>
          <TextField
            label={t('reason')}
            value={reason}
            onChange={setReason}
            readOnly={phase !== undefined}
          />
          <Button disabled={phase !== undefined} onClick={onClose}>
            {t('cancel')}
          </Button>
          <Button type="submit" variant="primary" disabled={!canConfirm}>
            {t('confirm')}
          </Button>
        </Form>
      </footer>
    </Dialog>
  )
}

function OutcomeNote({ batch, left, onClose }: Outcome & { onClose(): void }) {
  const t = useText()
  const { go, offer } = useActions()
  const names = left.slice(0, NAMES_SHOWN).join(', ') + (left.length > NAMES_SHOWN ? ', …' : '')
  const done = left.length > 0 ? 'partlyTakenBack' : 'takenBack'
  const title = t('undoRollback', { id: batch ?? 0 })
  return (
    <div className="outcome row" data-tone={left.length > 0 ? 'partial' : 'passed'}>
      <span className="grow">{batch ? t(done, { id: batch, names }) : t('nothingToUndo')}</span>
      {batch && (
        <>
          <Button variant="ghost" onClick={() => go(toReview({ batch }))}>
            {t('openBatch', { id: batch })}
          </Button>
          <Button aria-label={title} onClick={() => offer({ title, selection: { batch } })}>
            {t('undo')}
          </Button>
        </>
      )}
      <Button variant="ghost" onClick={onClose}>
        {t('close')}
      </Button>
    </div>
  )
}
