import { badArguments } from '../core/error.ts'

const KINDS = ['file', 'impact', 'path', 'ipc', 'api', 'global', 'page', 'exposes', 'ffi'] as const

export type Kind = (typeof KINDS)[number]

export interface Target {
  kind: Kind
  value: string
}

export function kindOf(target: string): Kind | undefined {
  const written = /^\s*(\w+)\s*:/.exec(target)?.[1]?.toLowerCase()
  return KINDS.find((kind) => kind === written)
}

export function parseTarget(target: string): Target {
  const kind = kindOf(target)
  const value = target.slice(target.indexOf(':') + 1).trim()
  if (kind && (value !== '' || kind === 'exposes')) return { kind, value }
  if (kind) throw badArguments(`target "${kind}:" needs a value after the colon.`)
  if (/^\s*symbol\s*:/i.test(target)) {
    throw badArguments(
      `ff_trace has no symbol: target. Call ff_symbols with ${JSON.stringify({ symbol: value, view: 'references' })}.`,
    )
  }
  throw badArguments(
    `target must be <kind>:<value>, such as "file:src/app.ts". Kinds: ${KINDS.join(', ')}.`,
  )
}
