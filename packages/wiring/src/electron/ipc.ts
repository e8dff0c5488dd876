import type { Evaluator, Flow } from './evaluator.ts'
import { byPlace, type Call, type Parameter, type Place, placeOf } from './expression.ts'
import type { Scripts } from './scripts.ts'
import type { ElectronValue } from './value.ts'

export type IpcRole = 'register' | 'call' | 'subscribe' | 'push'

export interface IpcSite extends Place {
  role: IpcRole
  /** Electron's method, also where the site calls a wrapper of it. */
  method: string
  /** How the channel was found. `param` and `dynamic` sites have none. */
  via: 'literal' | 'const' | 'wrapper' | 'param' | 'dynamic'
  channel?: string
}

/** A call of one of Electron's methods. */
export interface ElectronCall {
  call: Call
  target: ElectronValue
}

export interface TracedSite {
  site: IpcSite
  call: Call
}

const ROLES = new Map<string, IpcRole>([
  ['ipcMain.handle', 'register'],
  ['ipcMain.handleOnce', 'register'],
  ['ipcMain.on', 'register'],
  ['ipcMain.once', 'register'],
  ['ipcMain.addListener', 'register'],
  ['ipcRenderer.invoke', 'call'],
  ['ipcRenderer.send', 'call'],
  ['ipcRenderer.sendSync', 'call'],
  ['ipcRenderer.postMessage', 'call'],
  ['ipcRenderer.on', 'subscribe'],
  ['ipcRenderer.once', 'subscribe'],
  ['ipcRenderer.addListener', 'subscribe'],
  ['webContents.send', 'push'],
  ['webContents.sendToFrame', 'push'],
  ['webContents.postMessage', 'push'],
  ['event.reply', 'push'],
])

/** A call whose argument `index` is a channel. */
interface Carrier {
  call: Call
  index: number
  operation: Pick<IpcSite, 'role' | 'method'>
  isWrapper: boolean
}

/** Finds the channel of each IPC call, following forwarded parameters out to their callers. */
export function traceSites(
  electronCalls: readonly ElectronCall[],
  { scripts, constants, flow }: { scripts: Scripts; constants: Evaluator; flow: Flow },
): TracedSite[] {
  const carriers = electronCalls.flatMap(directCarrier)
  const traced = new Map<string, TracedSite>()
  // The loop also visits the carriers that it appends.
  for (const carrier of carriers) {
    const { call, index, operation } = carrier
    const facts = scripts.facts(call.path)
    if (!facts) continue
    const parameter = forwardedParameter(carrier, constants)
    const callers = parameter ? (flow.callers.get(parameter.of) ?? []) : []
    const isForwarding = parameter && (callers.length > 0 || !parameter.of.isCallback)

    for (const origin of isForwarding
      ? [{ via: 'param' as const }]
      : channelsOf(carrier, constants)) {
      const site: IpcSite = { ...placeOf(facts, call), ...operation, ...origin }
      const key = [call.path, call.at, index, site.role, site.method, site.channel].join('\0')
      if (traced.has(key)) continue
      traced.set(key, { site, call })
      for (const caller of callers) {
        carriers.push({ call: caller, index: parameter?.index ?? 0, operation, isWrapper: true })
      }
    }
  }
  return [...traced.values()].sort((a, b) => byPlace(a.site, b.site) || a.call.at - b.call.at)
}

function directCarrier({ call, target: { object, method = '' } }: ElectronCall): Carrier[] {
  const role = ROLES.get(`${object}.${method}`)
  if (!role) return []
  const index = method === 'sendToFrame' ? 1 : 0
  return [{ call, index, operation: { role, method }, isWrapper: false }]
}

function forwardedParameter({ call, index }: Carrier, constants: Evaluator): Parameter | undefined {
  const argument = call.args[index]
  return argument && constants.evaluate(argument).find((value) => value.kind === 'parameter')
}

function channelsOf(carrier: Carrier, constants: Evaluator): Pick<IpcSite, 'via' | 'channel'>[] {
  const argument = carrier.call.args[carrier.index]
  const direct = argument?.kind === 'text' ? 'literal' : 'const'
  const via = carrier.isWrapper ? 'wrapper' : direct
  return constants.texts(argument)?.map((channel) => ({ via, channel })) ?? [{ via: 'dynamic' }]
}

/** Whether a registration receives a call: `invoke` needs `handle`, and the others need `on`. */
export function serves(handler: IpcSite, caller: IpcSite): boolean {
  return handler.method.startsWith('handle') === (caller.method === 'invoke')
}
