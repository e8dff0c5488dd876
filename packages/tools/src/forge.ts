// The one door to the tools. A call is a name and plain data; all that differs between callers is
// in its options, so one Forge can serve many of them at once.

import { type Budget, budgetOf, takeFragment, textBytes } from '@forge/output-budget'
import {
  anonymousHost,
  askFor,
  type Host,
  hostOf,
  type Settings,
  type Sharing,
  type Surface,
  takeLate,
  Workspace,
} from '@forge/workspace'
import {
  isReader,
  type Operation,
  type OperationInput,
  type OperationName,
  type OperationValue,
  operations,
  type ToolValue,
  toolsFor,
} from './catalog.ts'
import { parseArguments } from './core/arguments.ts'
import { describeTool, type ToolDescription } from './core/describe.ts'
import { badArguments, explain, ToolError, unlessSandboxed } from './core/error.ts'
import type { Remedies } from './core/remedies.ts'
import type { ToolContext, ToolDefinition, ToolResult } from './core/tool.ts'

export interface CallOptions {
  host?: Host | undefined
  signal?: AbortSignal | undefined
  /** Bytes of text for this call, in place of the setting. */
  budget?: number | undefined
  /** A person reads the result, not a model: it is whole, with no budget and no time limit. */
  person?: boolean | undefined
  /** The tools on offer to this call, in place of the setting. */
  surface?: Surface | undefined
  /** Spares `ff_find` the sizes, times and Git states of its files. */
  pathsOnly?: boolean | undefined
  showDiffs?: ToolContext['showDiffs']
  onProgress?: ToolContext['onProgress']
}

/** Its `CallOptions` hold for each call that does not give them. */
export interface ForgeOptions extends CallOptions {
  root: string
  settings: Settings
  /** Further tools to offer, after Forge's own. */
  extraTools?: readonly ToolDefinition[]
  /** Has another process do the reading, so that many programs share one set of indexes. */
  sharing?: Sharing | undefined
}

export type CallResult<Value = unknown> =
  ({ isError: false } & ToolResult<Value>) | { isError: true; code: string; text: string }

/** The tools that `settings` offer, for a host that lists them before it knows a workspace. */
export function describeTools(settings: Settings): ToolDescription[] {
  return toolsFor(settings).map(describeTool)
}

/** Forge's tools over one workspace. Nothing is opened or indexed before a call needs it. */
export class Forge {
  readonly workspace: Workspace
  readonly #options: ForgeOptions
  readonly #tools: Map<Surface, readonly ToolDefinition[]>

  /** A Forge with a `parent` works on that one's workspace: see `with`. */
  constructor(options: ForgeOptions, parent?: Forge) {
    this.workspace =
      parent?.workspace ?? new Workspace(options.root, options.settings, options.sharing)
    this.#options = options
    this.#tools = parent ? parent.#tools : new Map()
  }

  /** The same workspace, caches and order of writes, for a caller with other defaults. */
  with(defaults: CallOptions): Forge {
    return new Forge({ ...this.#options, ...defaults }, this)
  }

  listTools(): ToolDescription[] {
    return this.#toolsOn(this.context().surface).map(describeTool)
  }

  /** `args` is an object or its JSON text. Never rejects: a failure is a result that names the remedy. */
  call<Name extends string>(
    name: Name,
    args: unknown,
    options?: CallOptions,
  ): Promise<CallResult<ToolValue<Name>>>
  async call(name: string, args: unknown, options: CallOptions = {}): Promise<CallResult> {
    const context = this.context(options)
    const tools = this.#toolsOn(context.surface)
    const tool = tools.find((candidate) => candidate.name === name)
    const touchesHistory = tool?.readsHistory || tool?.access === 'write'
    if (touchesHistory && context.host.catchesUp) {
      // If it fails, the call meets the same cause and says so, or can do without.
      await this.perform('catchUp', { wait: tool.readsHistory ? 'through' : 'briefly' }, options)
    }
    if (tool?.access === 'write') context.host = await hostOf(context)
    const { person, surface, pathsOnly, budget } = context
    const asked = { person, surface, pathsOnly, budget: budget.text }
    const asking = tool && isReader(name) ? askFor(context, 'call', [name, args], asked) : undefined
    // If it was cancelled there, it is found to be so here.
    const answer = asking && (await asking.catch(() => undefined))
    if (answer) return answer.value as CallResult
    return settled(context, tool?.remedies, () => {
      if (tool)
        return this.#run(tool, parseArguments(tool, args), context).then((result) =>
          withLate(result, tool, context),
        )
      const names = tools.map((each) => each.name).join(', ')
      throw badArguments(`There is no tool ${JSON.stringify(name)}. Use one of: ${names}.`)
    })
  }

  /** One of a host's own operations, such as a checkpoint. Like `call`, it never rejects. */
  async perform<Name extends OperationName>(
    name: Name,
    input: OperationInput<Name>,
    options: CallOptions = {},
  ): Promise<CallResult<OperationValue<Name>>> {
    const context = this.context(options)
    return settled(context, undefined, () => this.#run(operations[name], input, context))
  }

  /** What a handler is given, for a host that has handlers of its own. */
  context(options: CallOptions = {}): ToolContext {
    const { settings } = this.workspace
    this.workspace.calledAt = performance.now()
    const option = <Key extends keyof CallOptions>(key: Key) => options[key] ?? this.#options[key]
    const person = option('person') ?? false
    return {
      workspace: this.workspace,
      host: option('host') ?? anonymousHost,
      budget: budgetOf(option('budget') ?? (person ? Number.POSITIVE_INFINITY : settings.budget)),
      signal: option('signal') ?? new AbortController().signal,
      person,
      surface: option('surface') ?? settings.surface,
      pathsOnly: option('pathsOnly') ?? false,
      showDiffs: option('showDiffs'),
      onProgress: option('onProgress'),
    }
  }

  /** Runs `work` after every writing call that came before it, and before any that comes later. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.workspace.writes(work)
  }

  /** Lets a write in progress finish, then releases every watcher, worker, process and database. */
  dispose(): Promise<void> {
    return this.exclusively(() => this.workspace.dispose())
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose()
  }

  #toolsOn(surface: Surface): readonly ToolDefinition[] {
    const { extraTools = [] } = this.#options
    const tools = this.#tools.get(surface) ?? [
      ...toolsFor({ ...this.workspace.settings, surface }),
      ...extraTools,
    ]
    this.#tools.set(surface, tools)
    return tools
  }

  #run<Input, Value>(operation: Operation<Input, Value>, input: Input, context: ToolContext) {
    const run = async () => {
      context.signal.throwIfAborted()
      return (await operation.load())(input, context)
    }
    return operation.access === 'read' ? run() : this.exclusively(run)
  }
}

/** What a person's reading command prints may go into a pipe, so nothing is added to that. */
function withLate(
  result: ToolResult,
  { access }: ToolDefinition,
  context: ToolContext,
): ToolResult {
  if (context.person && access === 'read') return result
  const late = takeLate(context.workspace, context.host.actor)
  return late === undefined ? result : { ...result, text: `${late}\n${result.text}` }
}

async function settled<Value>(
  { signal, budget, workspace }: ToolContext,
  remedies: Remedies | undefined,
  work: () => Promise<ToolResult<Value>>,
): Promise<CallResult<Value>> {
  try {
    const result = await work()
    return { isError: false, ...result, text: withinBudget(result.text, budget) }
  } catch (error) {
    const { code, message } = isCancellation(error, signal)
      ? new ToolError('CANCELLED', 'The call was cancelled.')
      : unlessSandboxed(explain(error, remedies), workspace.settings.dataDir)
    return { isError: true, code, text: withinBudget(message, budget) }
  }
}

function isCancellation(error: unknown, signal: AbortSignal): boolean {
  if (!signal.aborted) return false
  return error === signal.reason || (error instanceof Error && error.name === 'AbortError')
}

/** Handlers page within the budget. This catches text that cannot be paged, such as a huge error. */
function withinBudget(text: string, budget: Budget): string {
  if (textBytes(text) <= budget.text) return text
  // The last line is where a cursor or a remedy stands.
  const lastLine = text.slice(text.lastIndexOf('\n') + 1)
  const ending = `\n… cut to fit ${budget.text} bytes\n${textBytes(lastLine) <= 400 ? lastLine : ''}`
  return takeFragment(text, 0, budget.page).text + ending.trimEnd()
}
