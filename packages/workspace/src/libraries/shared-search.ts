// A `Search` whose queries go to the shared index, for calls that run in their own process.

import type { Scope, Search } from '@forge/search'
import type { Caller } from '../core/caller.ts'
import { resolveForRead } from '../core/paths.ts'
import { ask } from '../core/sharing.ts'
import type { Workspace } from '../core/workspace.ts'

/** The methods that take and give plain data. Any other runs on this process's own `Search`. */
const QUERIES = new Set<unknown>([
  'list',
  'glob',
  'grep',
  'count',
  'filesContaining',
  'find',
  'fuzzyGrep',
  'ignored',
  'changesSince',
  'eventsSince',
])

export interface Query {
  method: string
  args: unknown[]
}

type Options = Scope & { signal?: AbortSignal }
type Methods = Record<string | symbol, (...args: unknown[]) => unknown>

export function sharedSearch(workspace: Workspace, own: Search): Search {
  let usedOwn = false

  async function query(method: string, args: unknown[]): Promise<unknown> {
    const signal = args.find(isOptions)?.signal
    const plain = args.map((arg) => (isOptions(arg) ? { ...arg, signal: undefined } : arg))
    const answer = await ask(workspace, { name: 'search', data: { method, args: plain } }, signal)
    if (answer?.value === undefined) {
      usedOwn = true
      return (own as unknown as Methods)[method]?.(...args)
    }
    // The shared process is back, so a second index would only take memory.
    if (usedOwn) own.rescan()
    usedOwn = false
    return answer.value
  }

  return new Proxy(own, {
    get(_, name) {
      if (QUERIES.has(name)) return (...args: unknown[]) => query(name as string, args)
      if (name === 'isWarming' && !usedOwn) return false
      const member = (own as unknown as Methods)[name]
      return typeof member === 'function' ? member.bind(own) : member
    },
  })
}

/** The other end. A place outside the workspace is left to the asker, who may have been granted it. */
export function answerQuery(context: Caller, search: Search, { method, args }: Query) {
  const places = args
    .filter(isOptions)
    .flatMap(({ path = '.', paths = [] }) => [
      path,
      ...paths.map((place) => (typeof place === 'string' ? place : (place.path ?? '.'))),
    ])
  if (!QUERIES.has(method) || !places.every((path) => isReadable(context, path))) return undefined
  const { signal } = context
  const cancellable = args.map((arg) => (isOptions(arg) ? { ...arg, signal } : arg))
  return (search as unknown as Methods)[method]?.(...cancellable)
}

function isReadable(context: Caller, path: string): boolean {
  try {
    return resolveForRead(context, path).inside
  } catch {
    return false
  }
}

function isOptions(arg: unknown): arg is Options {
  return typeof arg === 'object' && arg !== null && !Array.isArray(arg)
}
