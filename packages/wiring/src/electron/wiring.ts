import type { Graph, Issue } from '@forge/graph'
import { append, pacer, unique } from '@forge/graph/scripts'
import { cached } from './cache.ts'
import { type DerivedApi, deriveApis } from './derived-apis.ts'
import { Evaluator, type Flow } from './evaluator.ts'
import { type Exposure, readExposures } from './exposures.ts'
import {
  byPlace,
  type Call,
  type Expression,
  type FunctionValue,
  type Place,
  UNKNOWN,
} from './expression.ts'
import { type ElectronCall, type IpcSite, traceSites } from './ipc.ts'
import { Scripts } from './scripts.ts'
import { Selection } from './selection.ts'
import { type BridgeUse, readUses } from './uses.ts'

/** How an Electron application's processes connect. Every list is in the order of the sources. */
export interface Wiring {
  sites: readonly IpcSite[]
  exposures: readonly Exposure[]
  /** The exposures of each bridge global. A global may count as one without having any. */
  providers: ReadonlyMap<string, readonly Exposure[]>
  uses: readonly BridgeUse[]
  apis: readonly DerivedApi[]
  /** The SHA-256 of each file that was parsed. */
  files: ReadonlyMap<string, string>
  /** Files that were needed and could not be read in full. */
  issues: readonly Issue[]
}

export interface WiringOptions {
  /** Further names that count as bridge globals. */
  globals?: readonly string[]
  /** Where the result outlives the process. */
  cacheDir?: string | undefined
  signal?: AbortSignal | undefined
}

/** The name from Electron's own tutorial counts even where its preload script is out of sight. */
const CONVENTIONAL_GLOBAL = 'electronAPI'

/** Each pass follows values through one more call. Real applications settle in three or four. */
const MAX_PASSES = 8

/** Links the IPC sites, exposures and bridge uses of a graph. Only files near them are parsed. */
export function wiringOf(graph: Graph, options: WiringOptions = {}): Promise<Wiring> {
  const globals = unique([CONVENTIONAL_GLOBAL, ...(options.globals ?? [])]).sort()
  const link = () => new Linker(graph, options.signal).link(globals)
  return cached(graph, { parameters: globals, folder: options.cacheDir }, link)
}

interface Survey extends Flow {
  electronCalls: ElectronCall[]
  /** Grows with all that was found, so an unchanged size means that nothing more will be. */
  size: number
}

class Linker {
  readonly #signal: AbortSignal | undefined
  readonly #scripts: Scripts
  readonly #constants: Evaluator
  readonly #selection: Selection

  constructor(graph: Graph, signal: AbortSignal | undefined) {
    this.#selection = new Selection(graph)
    this.#signal = signal
    this.#scripts = new Scripts(graph)
    this.#constants = new Evaluator(this.#scripts)
  }

  async link(globals: readonly string[]): Promise<Wiring> {
    await this.#selection.addMentions(this.#signal)
    const exposed = new Map(globals.map((name) => [name, []]))
    let survey: Survey = { callers: new Map(), exposed, electronCalls: [], size: -1 }
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      await this.#selection.addConsumers(survey.exposed.keys())
      const before = { size: survey.size, files: this.#selection.files.size }
      survey = await this.#survey(survey, globals)
      for (const { site } of this.#trace(survey)) {
        if (site.via === 'param') this.#selection.addWithImporters(site.path)
      }
      if (survey.size === before.size && this.#selection.files.size === before.files) break
    }
    return this.#describe(survey)
  }

  /** Resolves every call with what the last pass found. */
  async #survey(flow: Flow, globals: readonly string[]): Promise<Survey> {
    const evaluator = new Evaluator(this.#scripts, flow)
    const callers = new Map<FunctionValue, Call[]>()
    const electronCalls: ElectronCall[] = []
    const pause = pacer(this.#signal)
    let size = 0
    for (const path of this.#selection.files) {
      await pause()
      for (const call of this.#scripts.facts(path)?.calls ?? []) {
        for (const target of evaluator.targets(call)) {
          if (target.kind === 'electron') electronCalls.push({ call, target })
          if (target.kind !== 'function') continue
          append(callers, target, call)
          if (!this.#selection.files.has(target.path) && passesWiring(call, evaluator))
            this.#selection.files.add(target.path)
          size++
        }
      }
    }

    const exposed = new Map<string, Expression[]>(globals.map((name) => [name, []]))
    for (const { args } of exposingCalls(electronCalls)) {
      for (const name of evaluator.texts(args[0]) ?? []) append(exposed, name, args[1] ?? UNKNOWN)
    }
    return { callers, exposed, electronCalls, size: size + electronCalls.length + exposed.size }
  }

  #trace(survey: Survey) {
    const tools = { scripts: this.#scripts, constants: this.#constants, flow: survey }
    return traceSites(survey.electronCalls, tools)
  }

  #describe(survey: Survey): Wiring {
    const evaluator = new Evaluator(this.#scripts, survey)
    const facts = (path: string) => this.#scripts.facts(path)
    const read = exposingCalls(survey.electronCalls).map((call) =>
      readExposures(call, { facts, constants: this.#constants, evaluator }),
    )
    const exposures = read.flatMap((entry) => entry.exposures).sort(byPlace)
    const providers = new Map(
      [...survey.exposed.keys()].map((name) => [
        name,
        exposures.filter(({ global }) => global === name),
      ]),
    )
    const traced = this.#trace(survey)
    const sites = traced.map(({ site }) => site)
    const uses = [...this.#selection.files]
      .flatMap((path) => facts(path) ?? [])
      .flatMap((each) => readUses(each, evaluator, providers))
      .sort(byPlace)
    const properties = read.flatMap((entry) => entry.properties)
    const apis = deriveApis(traced, properties, { evaluator, exposingFiles: pathsOf(exposures) })
    const carriers = pathsOf([...sites.filter(({ via }) => via === 'param'), ...uses])
    const issues = this.#selection.relevant(this.#scripts.issues, carriers)
    return { sites, exposures, providers, uses, apis, files: this.#scripts.hashes, issues }
  }
}

function pathsOf(places: readonly Place[]): Set<string> {
  return new Set(places.map(({ path }) => path))
}

function exposingCalls(calls: readonly ElectronCall[]): Call[] {
  return calls
    .filter(
      ({ target }) => target.object === 'contextBridge' && target.method === 'exposeInMainWorld',
    )
    .map(({ call }) => call)
}

function passesWiring(call: Call, evaluator: Evaluator): boolean {
  return call.args.some((argument) =>
    evaluator.evaluate(argument).some(({ kind }) => kind === 'electron' || kind === 'bridge'),
  )
}
