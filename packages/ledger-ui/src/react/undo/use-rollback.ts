// A rollback, from its preview to the truth about what was written.
import type { RollbackValue } from '@forge/tools'
import { useEffect, useState } from 'react'
import type { OutcomeReply, PreviewReply, Selection } from '../../protocol.ts'
import { type Client, RequestError } from '../client.ts'
import { useEnvironment } from '../environment.tsx'
import { useActions } from '../scope.ts'

const ROUTE = '/forge-ledger'
/** A token lasts two minutes, and reading a preview may take longer. */
const RENEWAL_MS = 100_000
const ASK_AGAIN_MS = 1000
const MOST_ASKS = 20

/** How to go on where later changes collide. */
export type Way = 'skipConflicts' | 'force' | undefined

interface State {
  preview?: PreviewReply | undefined
  /** The way that `preview` was made for. */
  way?: Way
  error?: RequestError | undefined
  /** It differs from the one that the reader saw before. */
  isRenewed?: boolean
}

export function useRollback(
  selection: Selection,
  way: Way,
  onDone: (result: RollbackValue) => void,
) {
  const { client } = useEnvironment()
  const { workspace, refresh } = useActions()
  const [state, setState] = useState<State>({})
  const [round, setRound] = useState(0)
  const [phase, setPhase] = useState<'writing' | 'asking'>()
  const [refusal, setRefusal] = useState<RequestError>()

  useEffect(() => {
    if (phase) return
    let isCurrent = true
    const body = { action: 'preview', workspace, selection, ...(way && { [way]: true }) }
    client.post<PreviewReply>(ROUTE, body).then(
      (preview) =>
        isCurrent &&
        setState((last) => {
          const isOther = last.preview && last.preview.preview.planId !== preview.preview.planId
          return { preview, way, isRenewed: last.way === way && (last.isRenewed || isOther) }
        }),
      (error) => isCurrent && setState({ error, way }),
    )
    const timer = setTimeout(() => setRound(round + 1), RENEWAL_MS)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [client, workspace, selection, way, round, phase])

  const current = state.way === way ? state : {}

  async function confirm(reason: string): Promise<void> {
    const token = current.preview?.token
    if (phase || token === undefined) return
    setPhase('writing')
    setRefusal(undefined)
    try {
      const body = { action: 'confirm', workspace, token, reason: reason.trim() || undefined }
      const { result } = await client
        .post<{ result: RollbackValue }>(ROUTE, body)
        .catch((error) => {
          if (error.code !== 'OFFLINE') throw error
          setPhase('asking')
          return outcomeOf(client, workspace, token)
        })
      onDone(result)
    } catch (error) {
      setRefusal(error as RequestError)
      setState({ way })
      setPhase(undefined)
    }
    refresh()
  }

  return { ...current, phase, refusal, confirm }
}

/** Without a reply, the files may or may not have been written. Only the server can tell. */
async function outcomeOf(client: Client, workspace: string, token: string) {
  for (let asks = 0; asks < MOST_ASKS; asks++) {
    const reply = await client
      .post<OutcomeReply>(ROUTE, { action: 'outcome', workspace, token })
      .catch((error) => {
        if (error.code === 'BAD_TOKEN') return { outcome: 'unknown' } as const
        if (error.code !== 'OFFLINE') throw error
      })
    if (reply?.outcome === 'applied') return reply
    if (reply?.outcome === 'unused') throw new RequestError('', 'NEVER_ARRIVED')
    if (reply) break
    await new Promise((resume) => setTimeout(resume, ASK_AGAIN_MS))
  }
  throw new RequestError('', 'OUTCOME_UNKNOWN')
}
