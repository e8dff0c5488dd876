import { useState } from 'react'
import type { Side, Snapshot } from '../../protocol.ts'
import { addressOf } from '../client.ts'
import { Button, Checkbox } from '../controls.tsx'
import { useText } from '../environment.tsx'
import { Notice, Progress } from '../parts.tsx'
import { useReply } from '../requests.ts'
import { useActions } from '../scope.ts'

/** Both sides of a file's change, whole, a page at a time. */
export function Snapshots({ node, file }: { node: string; file: string }) {
  const [wrap, setWrap] = useState(true)
  return (
    <div className="snapshots">
      <Checkbox label={useText()('wrap')} value={wrap} onChange={setWrap} />
      <Column node={node} file={file} side="before" wrap={wrap} />
      <Column node={node} file={file} side="after" wrap={wrap} />
    </div>
  )
}

function Column({
  node,
  file,
  side,
  wrap,
}: {
  node: string
  file: string
  side: Side
  wrap: boolean
}) {
  const t = useText()
  const { workspace, offer } = useActions()
  const selection = { batch: Number.parseInt(node.slice(1), 10), node, version: side }
  const [offsets, setOffsets] = useState<number[]>([])
  const address = addressOf('/forge-ledger', { workspace, node, side, offset: offsets.at(-1) })
  const loaded = useReply<{ snapshot: Snapshot }>(address)
  const { status, text, offset = 0, nextOffset, total = 0 } = loaded.data?.snapshot ?? {}
  return (
    <section className="stack">
      <div className="row spread">
        <strong className="dim">{t(side)}</strong>
        <Button
          variant="ghost"
          onClick={() => offer({ title: `${t(`${side}Restore`)}: ${file}`, selection })}
        >
          {t(`${side}Restore`)}
        </Button>
      </div>
      <Progress of={loaded} />
      {status === 'text' ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll only what has the focus.
        <pre className="snapshot" data-wrap={wrap} tabIndex={0}>
          {text}
        </pre>
      ) : (
        status && <Notice>{t(status)}</Notice>
      )}
      {(offsets.length > 0 || typeof nextOffset === 'number') && (
        <div className="row spread">
          <Button disabled={offsets.length === 0} onClick={() => setOffsets(offsets.slice(0, -1))}>
            {t('previous')}
          </Button>
          <span className="dim">
            {t('range', { from: offset + 1, to: nextOffset ?? total, n: total })}
          </span>
          <Button
            disabled={!nextOffset}
            onClick={() => nextOffset && setOffsets([...offsets, nextOffset])}
          >
            {t('next')}
          </Button>
        </div>
      )}
    </section>
  )
}
