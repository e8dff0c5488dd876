// The part of DSH's interface that the plugin uses. It imports no package of the host, because a
// linked plugin cannot resolve them. What is optional here is missing from some releases or profiles.
import type { IncomingMessage, RequestListener } from 'node:http'
import type { Readable } from 'node:stream'
import type { JsonSchema } from '@forge/tools'

/** In Code Mode, the one tool that the model calls. Its program calls the others. */
export const CODE_MODE_TOOL = 'run_code'

export type Dispose = () => unknown

export type SandboxMode = 'read-only' | 'workspace-write' | 'danger-full-access'

export interface SandboxPolicy {
  mode: SandboxMode
  workspaceRoot: string
}

export interface Session {
  id: string
  header: { cwd?: string; origin?: string; parentSession?: string }
}

export interface Agent {
  id: string
  session: Session
  /** What is registered here applies to this agent alone. */
  ctx: Context
}

interface CallRequest {
  callId: string
  name: string
  /** Not validated. */
  arguments: unknown
  signal: AbortSignal
  agent?: Agent | undefined
  /** Present on a call that a Code Mode program makes. */
  parent?: symbol | undefined
}

export interface Execution extends CallRequest {
  token: symbol
}

export interface Block {
  type: string
  text?: string
}

export type Outcome = { content: Block[]; meta?: unknown } & (
  | { isError: false; value: unknown }
  | { isError: true; error: { message: string; info?: { code: string } } }
)

export interface Tool {
  name: string
  description: string
  parameters: JsonSchema
  output: {
    schema: JsonSchema
    render(args: unknown, value: unknown): Block[]
    presentationMeta?(args: unknown, value: unknown): unknown
  }
  execute(args: unknown, exec: Execution): Promise<unknown>
  isConcurrencySafe?(): boolean
  presentResult?(args: unknown, result: { isError: boolean; meta?: unknown }): unknown
}

export interface FileTarget {
  targetKey: string
  displayPath: string
}

export interface FileSystem {
  resolve(path: string, options?: { cwd: string }): Promise<FileTarget>
  stat(target: FileTarget): Promise<{ version: string; type: string } | undefined>
  processPath(target: FileTarget): string
  processPathFromHostPath?(path: string): string | undefined
  /** The local provider's lock on one file. */
  withLock?<Result>(targetKey: string, work: () => Promise<Result>): Promise<Result>
}

type WriteIntent = { kind: 'createIfAbsent' } | { kind: 'replaceIfVersion'; version: string }

type Observation = { kind: 'present'; version: string } | { kind: 'absent' }

type ApprovalOutcome = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable'

interface ApprovalRequest {
  agent: Agent
  toolName: string
  callId?: string
  reason?: string
  signal?: AbortSignal
}

export interface SlashCommand {
  name: string
  description: string
  input?: { hint: string }
  handler(invocation: {
    agent: Agent
    rawInput: string
    signal: AbortSignal
  }): Promise<{ kind: 'success' | 'error'; text: string }>
}

/** Services that a profile may lack. */
export interface Services {
  agents: { list(): Agent[] }
  approval: { request(request: ApprovalRequest): Promise<ApprovalOutcome> }
  commands: { register(command: SlashCommand): Dispose }
  connection: { requestRejection?(request: IncomingMessage): unknown }
  sandbox: {
    /** Later releases take the signal, and answer with a promise. */
    confine(
      argv: readonly string[],
      policy: SandboxPolicy,
      signal: AbortSignal,
    ): { argv: string[] } | Promise<{ argv: string[] }>
  }
  sandboxPolicy: { resolve(request: { session?: Session | undefined }): SandboxPolicy }
  subprocess: {
    spawn(request: object): {
      stdout: Readable
      stderr: Readable
      done: Promise<{ exitCode: number | null }>
    }
  }
  webServer: { register(route: { kind: 'exact'; path: string; handler: RequestListener }): Dispose }
  workspaceRegistry: { list(): { path: string }[] }
  workingDirectory: { ensure(agent: Agent, signal?: AbortSignal): Promise<string> }
}

type Next<Result> = () => Promise<Result>

type Intent = (target: FileTarget, exec: object | undefined, next: Next<unknown>) => unknown

interface Decision {
  kind: string
  content?: Block[]
}

interface SessionEvent {
  type: string
  data: { turn?: number; source?: { kind: string }; content?: Block[] }
}

interface Events {
  'agent/created'(payload: { agent: Agent }): void
  'agent/disposed'(payload: { agent: Agent }): void
  'agent/pre-step'(payload: { agent: Agent; signal: AbortSignal }, next: Next<unknown>): unknown
  'approval/request'(request: ApprovalRequest, next: Next<ApprovalOutcome>): unknown
  'fs/delete-intent': Intent
  'fs/edit-intent': Intent
  'fs/write-intent': Intent
  'fs/observed'(target: FileTarget, observation: Observation, exec: object | undefined): void
  'session/event'(session: Session, event: SessionEvent): void
  'tools/change'(): void
  'tools/pre-execute'(exec: Execution, next: Next<unknown>): unknown
  'tools/execute'(exec: Execution, next: Next<Outcome>): Promise<Partial<Outcome>>
  'tools/post-execute'(exec: Execution, outcome: Outcome, next: Next<Decision>): Promise<Decision>
  'tools/result'(exec: Execution, outcome: Outcome): void
}

export interface Context {
  /** The profile's folder, as a `file:` URL. */
  baseUrl?: string
  fs: FileSystem
  tools: {
    register(tool: Tool): Dispose
    get(name: string, agent?: Agent): Tool | undefined
    schemas(agent?: Agent): Pick<Tool, 'name' | 'description' | 'parameters'>[]
    execute(request: CallRequest): Promise<Outcome>
    restrict?(filter: { deny: string[] }): Dispose
  }
  systemPrompt: {
    section(section: {
      name: string
      order: number
      text: string | ((assembly: { scope?: Agent }) => string)
    }): Dispose
  }
  logger: { warn(message: string): void }
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  /** Runs `use` once the services exist, which may be never. */
  inject<Name extends keyof Services>(
    names: Name[],
    use: (ctx: Context & Pick<Services, Name>) => void,
  ): unknown
  /** What `start` returns runs when the plugin is unloaded, or when the result is called. */
  effect(start: () => Dispose): Dispose
  on<Name extends keyof Events>(
    name: Name,
    listener: Events[Name],
    options?: { prepend: boolean },
  ): Dispose
  emit(name: 'fs/observed', ...args: Parameters<Events['fs/observed']>): void
  waterfall(
    name: 'fs/write-intent' | 'fs/delete-intent',
    target: FileTarget,
    exec: object,
    fallback: () => undefined,
  ): Promise<WriteIntent | undefined>
}

export function textOf(content: readonly Block[]): string {
  return content.flatMap((block) => block.text ?? []).join('\n')
}
