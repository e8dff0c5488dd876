import { useEffect, useRef, useState } from 'react'
import type { RequestError } from './client.ts'
import { useEnvironment } from './environment.tsx'

const POLL_MS = 1000

export interface Loaded<Reply> {
  data?: Reply | undefined
  error?: RequestError | undefined
}

interface Freshness {
  /** The reply is fetched again when this changes. The old one is shown meanwhile. */
  version?: string | number
  /** Keeps fetching it while the page can be seen. */
  live?: boolean
  /** Addresses with one subject stand in for each other while they load. Default: the address. */
  subject?: string
}

/** The reply to a GET. One about a subject that has been left is never shown. */
export function useReply<Reply>(
  address: string | undefined,
  { version, live, subject = address }: Freshness = {},
): Loaded<Reply> {
  const { client } = useEnvironment()
  const [state, setState] = useState<Loaded<Reply> & { subject?: string }>({})
  const wanted = useRef(version)
  const catchUp = useRef(() => {})

  useEffect(() => {
    wanted.current = version
    catchUp.current()
  }, [version])

  useEffect(() => {
    if (address === undefined) return
    const superseded = new AbortController()
    const { signal } = superseded
    let timer: ReturnType<typeof setTimeout> | undefined
    let asked = wanted.current
    let isLoading = false
    let shown: string | undefined

    // A new version waits for the request in flight: under steady writes, none would ever finish.
    const load = async () => {
      clearTimeout(timer)
      asked = wanted.current
      isLoading = true
      const started = performance.now()
      const outcome: Loaded<Reply> = await client.get<Reply>(address, signal).then(
        (data) => ({ data }),
        (error) => ({ error }),
      )
      if (signal.aborted) return
      isLoading = false
      // Most polls bring nothing new, and should redraw nothing.
      const text = outcome.data && JSON.stringify(outcome.data)
      if (text === undefined || text !== shown)
        setState((last) => ({
          data: last.subject === subject ? last.data : undefined,
          subject,
          ...outcome,
        }))
      shown = text
      if (asked !== wanted.current) void load()
      else if (live || outcome.error?.code === 'OFFLINE')
        wait(Math.max(POLL_MS, 2 * (performance.now() - started)))
    }
    const wait = (delay: number) => {
      timer = setTimeout(() => (document.hidden ? wait(POLL_MS) : load()), delay)
    }

    catchUp.current = () => isLoading || asked === wanted.current || load()
    void load()
    return () => {
      superseded.abort()
      clearTimeout(timer)
      catchUp.current = () => {}
    }
  }, [client, address, subject, live])

  return address !== undefined && state.subject === subject ? state : {}
}

/** Sends POSTs. `send` gives `undefined` after a refusal, which is then in `error`. */
export function useSender() {
  const { client } = useEnvironment()
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<RequestError>()

  async function send<Reply>(route: string, body: object): Promise<Reply | undefined> {
    setBusy(true)
    setError(undefined)
    try {
      return await client.post<Reply>(route, body)
    } catch (failure) {
      setError(failure as RequestError)
      return undefined
    } finally {
      setBusy(false)
    }
  }

  return { send, busy, error }
}
