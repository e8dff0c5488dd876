import { mismatch } from './channels.ts'
import { offers } from './exposures.ts'
import type { Place } from './expression.ts'
import { type IpcSite, serves } from './ipc.ts'
import { type BridgeUse, distinctUses } from './uses.ts'
import type { Wiring } from './wiring.ts'

/** A caller that nothing answers. */
export interface Finding extends Place {
  kind:
    | 'ipc_endpoint_missing'
    | 'ipc_method_mismatch'
    | 'expose_member_missing'
    | 'expose_global_missing'
  /** The channel, the global, or `global.member`. */
  subject: string
  message: string
  /** `unknown`: the change may be the cause, but something dynamic keeps that from being certain. */
  attribution: 'new' | 'unknown' | 'existing'
}

/** Something that the analysis cannot see through. */
export interface Gap extends Place {
  kind:
    | 'dynamic_channel'
    | 'dynamic_member'
    | 'reassigned_alias'
    | 'several_providers'
    | 'open_object'
  subject?: string
}

export interface Comparison {
  findings: Finding[]
  gaps: Gap[]
}

/** The wiring without and with a change, and the files that the change touched. */
export interface Change {
  before: Wiring
  after: Wiring
  changed: ReadonlySet<string>
}

type Fault = Omit<Finding, 'attribution'> & {
  /** Whether the caller may work after all, for a reason that the analysis cannot see. */
  doubtful: boolean
}

/** The calls that no handler receives. */
export function compareIpc({ before, after, changed }: Change): Comparison {
  const faults = unanswered(after, before)
  const gaps = after.sites
    .filter(({ via, role }) => via === 'dynamic' && (role === 'call' || role === 'register'))
    .map((site) => gapAt(site, 'dynamic_channel'))
  return { findings: attribute(faults, unanswered(before, after), changed), gaps }
}

/** The uses of bridge globals and members that nothing exposes. */
export function compareBridge({ before, after, changed }: Change): Comparison {
  const faults = distinctUses(after.uses).flatMap((use) => unexposed(use, after, before) ?? [])
  const earlier = distinctUses(before.uses).flatMap((use) => unexposed(use, before, before) ?? [])
  return { findings: attribute(faults, earlier, changed), gaps: bridgeGaps(after) }
}

function unanswered(wiring: Wiring, other: Wiring): Fault[] {
  const handlers = handlersByChannel(wiring)
  const others = handlersByChannel(other)
  const dynamic = (handlers.get(undefined) ?? []).filter(({ via }) => via === 'dynamic')
  return wiring.sites.flatMap((call): Fault[] => {
    if (call.role !== 'call' || call.channel === undefined) return []
    const isServedBy = (sites: readonly IpcSite[] = []) => sites.some((site) => serves(site, call))
    const [handler] = handlers.get(call.channel) ?? []
    if (isServedBy(handlers.get(call.channel))) return []
    const problem = handler ? `: ${mismatch(call, handler)}` : ' has no handler'
    return [
      {
        ...placeOnly(call),
        kind: handler ? 'ipc_method_mismatch' : 'ipc_endpoint_missing',
        subject: call.channel,
        message: `${call.method}(${JSON.stringify(call.channel)})${problem}`,
        // A channel that had a handler of its own was not relying on a dynamic one.
        doubtful:
          isServedBy(dynamic) &&
          (!isServedBy(others.get(call.channel)) || gainedDynamic(wiring, other)),
      },
    ]
  })
}

function gainedDynamic(wiring: Wiring, other: Wiring): boolean {
  const count = ({ sites }: Wiring) =>
    sites.filter(({ via, role }) => via === 'dynamic' && role === 'register').length
  return count(wiring) > count(other)
}

function handlersByChannel({ sites }: Wiring): Map<string | undefined, IpcSite[]> {
  return Map.groupBy(
    sites.filter(({ role }) => role === 'register'),
    ({ channel }) => channel,
  )
}

function unexposed(use: BridgeUse, wiring: Wiring, before: Wiring): Fault | undefined {
  const now = availability(use, wiring)
  if (now === 'yes' || now === 'derived') return undefined
  const then = availability(use, before)
  const wasThere = then === 'yes' || then === 'derived'
  const isDoubtful = now === 'maybe' || use.uncertain === true
  // Without a loss to point at, a doubtful use is no evidence of anything.
  if (isDoubtful && !wasThere) return undefined

  const isGlobal = !wiring.providers.get(use.global)?.length
  // Where nothing was ever exposed under the name, its provider is out of sight.
  if (isGlobal && !before.providers.get(use.global)?.length && before.exposures.length === 0)
    return undefined
  const subject = isGlobal ? use.global : `${use.global}.${use.member}`
  return {
    ...placeOnly(use),
    kind: isGlobal ? 'expose_global_missing' : 'expose_member_missing',
    subject,
    message: isDoubtful ? `${subject} may no longer be exposed` : `${subject} is not exposed`,
    doubtful: isDoubtful,
  }
}

/** `derived`: the object is built at run time, but a preload key of that name exists. */
function availability(use: BridgeUse, wiring: Wiring): 'yes' | 'derived' | 'maybe' | 'no' {
  const globals = [use.global, ...(use.fallbacks ?? [])]
  const providers = globals.flatMap((global) => wiring.providers.get(global) ?? [])
  const answers = providers.map((exposure) => offers(exposure, use.keys))
  if (answers.includes('yes')) return 'yes'
  if (answers.includes('maybe')) {
    return wiring.apis.some((api) => !api.global && api.name === use.member) ? 'derived' : 'maybe'
  }
  return providers.length === 0 && wiring.exposures.some(({ global }) => !global) ? 'maybe' : 'no'
}

function bridgeGaps(wiring: Wiring): Gap[] {
  const gaps = distinctUses(wiring.uses).flatMap((use) => {
    if (use.dynamic) return [gapAt(use, 'dynamic_member', use.global)]
    if (use.uncertain) return [gapAt(use, 'reassigned_alias', use.global)]
    const isUnseen = ['maybe', 'derived'].includes(availability(use, wiring))
    return isUnseen ? [gapAt(use, 'open_object', use.global)] : []
  })
  for (const [global, [, second]] of wiring.providers) {
    if (second) gaps.push(gapAt(second, 'several_providers', global))
  }
  return gaps
}

/** Lines move and code moves between changed files, so faults are matched by subject and counted. */
function attribute(faults: Fault[], earlier: Fault[], changed: ReadonlySet<string>): Finding[] {
  const keyOf = ({ path, subject }: Fault) => `${changed.has(path) ? '' : path}\0${subject}`
  const known = Map.groupBy(earlier, keyOf)
  return faults.map((fault) => {
    const { doubtful, ...finding } = fault
    if (known.get(keyOf(fault))?.pop()) return { ...finding, attribution: 'existing' }
    return { ...finding, attribution: doubtful ? 'unknown' : 'new' }
  })
}

function gapAt(place: Place, kind: Gap['kind'], subject?: string): Gap {
  return { ...placeOnly(place), kind, ...(subject && { subject }) }
}

function placeOnly({ path, line, within }: Place): Place {
  return within ? { path, line, within } : { path, line }
}
