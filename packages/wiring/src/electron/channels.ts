import { type IpcSite, serves } from './ipc.ts'
import type { BridgeUse } from './uses.ts'
import type { Wiring } from './wiring.ts'

export interface DeclaredApi {
  name: string
  channel: string | null
  kind: 'query' | 'command' | 'subscription'
  roles: readonly string[]
  domain?: string | undefined
}

/** What a project says about its own bridge, for APIs that are built at run time. */
export interface Declarations {
  apis: readonly DeclaredApi[]
  /** The bridge global of each role. */
  roleGlobals?: Readonly<Record<string, string>> | undefined
}

export type ApiView = { name: string; callers: BridgeUse[] } & (
  | { origin: 'declared'; declaration: DeclaredApi }
  | { origin: 'derived'; globals: string[]; sites: IpcSite[] }
)

export interface ChannelView {
  /** Null for a declared API that has no channel. */
  channel: string | null
  handlers: IpcSite[]
  apis: ApiView[]
  /** Calls and subscriptions that stand behind no derived API. */
  direct: IpcSite[]
  pushes: IpcSite[]
  warnings: string[]
}

const NO_DECLARATIONS: Declarations = { apis: [] }

/** The views for a channel or an API name. `prefer` decides where a name is both. */
export function channelViews(
  wiring: Wiring,
  name: string,
  {
    prefer = 'channel',
    declarations = NO_DECLARATIONS,
  }: { prefer?: 'channel' | 'api'; declarations?: Declarations | undefined } = {},
): ChannelView[] {
  const declared = declarations.apis.filter((api) => api.name === name)
  const derived = wiring.apis.filter((api) => `.${api.global}.${api.name}`.endsWith(`.${name}`))
  const byApi = [...declared, ...derived.map(({ site }) => site)].map(
    ({ channel }) => channel ?? null,
  )
  const isChannel = [...wiring.sites, ...declarations.apis].some(({ channel }) => channel === name)
  const channels = isChannel && (prefer === 'channel' || byApi.length === 0) ? [name] : byApi

  return [...new Set(channels)].map((channel) => {
    const apis = (channel === null ? declared : declarations.apis).filter(
      (api) => api.channel === channel,
    )
    return viewOf(wiring, channel, { ...declarations, apis })
  })
}

/** Every channel and API name, for suggestions. */
export function wiringNames(wiring: Wiring, declarations = NO_DECLARATIONS): string[] {
  const channels = [...wiring.sites, ...declarations.apis].flatMap(({ channel }) => channel ?? [])
  const apis = [...wiring.apis, ...declarations.apis].map(({ name }) => name)
  return [...new Set([...channels, ...apis])]
}

/** The role whose global `use` goes through, if that role lacks the declared API. */
export function roleLacking(use: BridgeUse, declarations = NO_DECLARATIONS): string | undefined {
  const api = declarations.apis.find(({ name }) => name === use.member)
  const rolesOf = (global: string) =>
    Object.entries(declarations.roleGlobals ?? {}).flatMap(([role, name]) =>
      name === global ? [role] : [],
    )
  const roles = [use.global, ...(use.fallbacks ?? [])].flatMap(rolesOf)
  return api && !roles.some((role) => api.roles.includes(role)) ? rolesOf(use.global)[0] : undefined
}

/** `declarations` holds only this channel's APIs. */
function viewOf(wiring: Wiring, channel: string | null, declarations: Declarations): ChannelView {
  const sites = wiring.sites.filter((site) => site.channel === channel)
  const declared = declarations.apis.map(
    (declaration): ApiView => ({
      name: declaration.name,
      origin: 'declared',
      declaration,
      callers: wiring.uses.filter((use) => use.member === declaration.name),
    }),
  )
  const derived = derivedViews(wiring, channel)
  const named = new Set(wiring.apis.map((api) => api.site))
  return {
    channel,
    handlers: withRole(sites, 'register'),
    apis: [...declared, ...derived],
    direct: withRole(sites, 'call', 'subscribe').filter((site) => !named.has(site)),
    pushes: withRole(sites, 'push'),
    warnings: [
      ...(channel === null ? [] : warningsOf(sites, declared)),
      ...roleWarnings(declared, declarations),
    ],
  }
}

function derivedViews(wiring: Wiring, channel: string | null): ApiView[] {
  const apis = wiring.apis.filter((api) => api.site.channel === channel)
  return [...Map.groupBy(apis, (api) => api.name)].map(([name, group]) => {
    const globals = [...new Set(group.flatMap((api) => api.global ?? []))]
    // A key whose global is not known can be behind any whose keys are not all known.
    const mayBeBehind = (global: string) =>
      group.some((api) => api.global === undefined) && !isClosed(wiring, global)
    return {
      name,
      origin: 'derived',
      globals,
      sites: [...new Set(group.map((api) => api.site))],
      callers: wiring.uses.filter(
        (use) => use.member === name && (globals.includes(use.global) || mayBeBehind(use.global)),
      ),
    }
  })
}

function isClosed(wiring: Wiring, global: string): boolean {
  const providers = wiring.providers.get(global) ?? []
  return providers.length > 0 && providers.every((exposure) => exposure.closed)
}

function warningsOf(sites: readonly IpcSite[], declared: readonly ApiView[]): string[] {
  const handlers = withRole(sites, 'register')
  const calls = withRole(sites, 'call')
  const called = declared.flatMap((api) =>
    api.origin === 'declared' && api.callers.length > 0 ? [api.declaration.kind] : [],
  )
  const hasCallers = calls.length > 0 || called.some((kind) => kind !== 'subscription')
  const hasSubscribers = withRole(sites, 'subscribe').length > 0 || called.includes('subscription')
  const unserved = calls.find((call) => !handlers.some((handler) => serves(handler, call)))
  const handles = handlers.filter(({ method }) => method.startsWith('handle')).length

  return [
    hasCallers && handlers.length === 0 && 'callers but no handler',
    !hasCallers && handlers.length > 0 && 'a handler but no callers',
    sites.length === 0 && called.length === 0 && 'declared, but with no handler and no callers',
    unserved && handlers[0] && mismatch(unserved, handlers[0]),
    handles > 1 &&
      `several handle registrations (${handles}); a second one throws unless the first is removed`,
    hasSubscribers &&
      withRole(sites, 'push').length === 0 &&
      'a subscription that nobody pushes to',
  ].filter((warning) => typeof warning === 'string')
}

export function mismatch(call: IpcSite, handler: IpcSite): string {
  const needed = call.method === 'invoke' ? 'handle' : 'on'
  return `${call.method} needs ipcMain.${needed}, but there is only ipcMain.${handler.method}`
}

function roleWarnings(declared: readonly ApiView[], declarations: Declarations): string[] {
  return declared
    .flatMap((api) => api.callers)
    .flatMap((use) => {
      const role = roleLacking(use, declarations)
      const place = `${use.path}:${use.line}`
      return role
        ? [`${place} calls ${use.global}.${use.member}, which the role ${role} lacks`]
        : []
    })
}

function withRole(sites: readonly IpcSite[], ...roles: IpcSite['role'][]): IpcSite[] {
  return sites.filter((site) => roles.includes(site.role))
}
