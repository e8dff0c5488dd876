import { Button, Input } from '@deepseek-ai/dsh-client-ui-primitives'
import {
  type Controls,
  createClient,
  ForgeRoot,
  LedgerPanel,
  languageOf,
  type Place,
  useStored,
} from '@forge/ledger-ui/react'
import { type ReactNode, useCallback, useSyncExternalStore } from 'react'
import type { ClientContext } from './host.ts'
import { openGitPage } from './sidebar.ts'
import './theme.css'

const MOST_STEPS_BACK = 50

const client = createClient()
const controls: Controls = { Button: (props) => <Button size="sm" {...props} />, Input }

export function Frame({ ctx, children }: { ctx: ClientContext; children: ReactNode }) {
  const locale = useSyncExternalStore(
    (onChange) => ctx.locale.subscribe(onChange),
    () => ctx.locale.getSnapshot().active,
  )
  const openGit = useCallback(() => openGitPage(ctx.get('betterSidebar')), [ctx])
  return (
    <ForgeRoot client={client} controls={controls} language={languageOf(locale)} openGit={openGit}>
      {children}
    </ForgeRoot>
  )
}

export interface SessionProps {
  sessionId?: string | undefined
  visible?: boolean
}

/** The panel, opened on the session's own changes. The address is DSH's, so the tab's storage has the place. */
export function SessionLedger({
  ctx,
  sessionId = '',
  visible,
}: SessionProps & { ctx: ClientContext }) {
  const workspace = useSyncExternalStore(
    (onChange) => ctx.sessions.list.subscribe(onChange),
    () => ctx.sessions.list.getSnapshot().byId[sessionId]?.cwd,
  )
  const [trail, setTrail] = useStored<Place[]>(`trail ${sessionId} ${workspace}`)
  if (workspace === undefined) return null
  const start: Place = { workspace, tab: 'review' }
  return (
    <Frame ctx={ctx}>
      <LedgerPanel
        place={trail?.at(-1) ?? start}
        session={sessionId}
        visible={visible}
        onNavigate={(next, { replace }) =>
          setTrail((last = [start]) => [
            ...last.slice(-MOST_STEPS_BACK, replace ? -1 : undefined),
            next,
          ])
        }
        onBack={trail?.[1] && (() => setTrail((last) => last?.slice(0, -1)))}
      />
    </Frame>
  )
}
