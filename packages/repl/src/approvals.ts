import pLimit from 'p-limit'
import type { Output } from './output.ts'
import type { Answer, Request } from './runtime.ts'

export type ApprovalMode = 'auto' | 'ask'

/** Who made a call. Only what the person typed is trusted by default. */
export type Caller = 'person' | 'replay' | 'agent'

/** Reads one answer. Resolves to `undefined` when the person cancels or `signal` aborts. */
export type Prompt = (label: string, signal: AbortSignal) => Promise<string | undefined>

const GRANTED: Answer = { granted: true }
const DENIED: Answer = { granted: false }

/** A command of plain words: nothing in it can start a second command or redirect output. */
const PLAIN_COMMAND = /^[^;&|<>`$(){}\\\r\n]*$/
/** Programs that run nothing and write nothing, whatever their arguments. */
const HARMLESS = /^(?:cat|echo|grep|head|ls|printf|pwd|sleep|tail|wc)(?= )/

export class Approvals {
  /** `undefined` until the person chooses: typed calls are then granted, and replayed ones ask. */
  chosen: ApprovalMode | undefined
  readonly #prefixes: string[] = []
  readonly #output: Output
  readonly #prompt: Prompt | undefined
  readonly #inTurn = pLimit(1)

  constructor(chosen: ApprovalMode | undefined, output: Output, prompt: Prompt | undefined) {
    this.chosen = chosen
    this.#output = output
    this.#prompt = prompt
  }

  get mode(): ApprovalMode {
    return this.chosen ?? 'auto'
  }

  async decide(request: Request, caller: Caller, signal: AbortSignal): Promise<Answer> {
    if (!this.#mustAsk(request, caller)) {
      if (request.kind !== 'question') return GRANTED
      return { granted: true, text: request.options[0]?.label ?? '' }
    }
    const prompt = this.#prompt
    if (!prompt) {
      return { granted: false, text: 'there is no terminal to ask on; --approve auto allows it' }
    }
    // An agent's request may arrive while another waits for its answer.
    return this.#inTurn(() => this.#ask(request, caller, prompt, signal))
  }

  #mustAsk(request: Request, caller: Caller): boolean {
    if (this.chosen === 'auto') return false
    if (request.kind === 'command' && !request.unsandboxed && this.#allows(request.subject)) {
      return false
    }
    if (request.kind === 'input') return caller !== 'person'
    if (this.chosen === 'ask' || caller === 'agent') return true
    return request.kind === 'command' && caller === 'replay'
  }

  #allows(command: string): boolean {
    const extends_ = (prefix: string) =>
      command.startsWith(`${prefix} `) && PLAIN_COMMAND.test(command)
    return this.#prefixes.some((prefix) => command === prefix || extends_(prefix))
  }

  async #ask(request: Request, caller: Caller, prompt: Prompt, signal: AbortSignal) {
    if (request.kind === 'question') return this.#askQuestion(request, prompt, signal)
    const { kind, subject, reason, unsandboxed } = request
    const who = { person: 'This call', replay: 'The trace', agent: 'The agent' }[caller]
    const wish = {
      command: unsandboxed ? 'run OUTSIDE THE SANDBOX' : 'run',
      input: 'send a running process',
      permissions: 'have the permissions',
    }[kind]
    this.#output.line(['yellow', `${who} wants to ${wish}:`])
    for (const line of subject.trimEnd().split('\n')) this.#output.line('  ', ['bold', line])
    if (reason) this.#output.note(`  reason: ${reason.replace(/\s+/g, ' ')}`)

    const prefix = kind === 'command' && !unsandboxed ? prefixOf(subject) : undefined
    const always = prefix === subject ? 'this command' : `"${prefix} …"`
    const choices = prefix ? `y = once, a = always allow ${always}` : 'y = once'
    this.#output.note(`  ${choices}, anything else denies`)
    const reply = (await prompt(`Allow? [y/${prefix ? 'a/' : ''}N] `, signal))?.trim().toLowerCase()
    if (prefix && (reply === 'a' || reply === 'always')) this.#prefixes.push(prefix)
    else if (reply !== 'y' && reply !== 'yes') return DENIED
    return GRANTED
  }

  async #askQuestion(
    { subject, options }: Request & { kind: 'question' },
    prompt: Prompt,
    signal: AbortSignal,
  ): Promise<Answer> {
    this.#output.line(['yellow', subject])
    this.#output.table(
      options.map(({ label, description }, index) => [`${index + 1}`, label, description ?? '']),
    )
    const reply = (await prompt(options.length > 0 ? 'Answer [1] ' : 'Answer: ', signal))?.trim()
    if (reply === undefined) return DENIED
    return { granted: true, text: options[Number(reply || 1) - 1]?.label ?? reply }
  }
}

function prefixOf(command: string): string {
  return (PLAIN_COMMAND.test(command) && HARMLESS.exec(command)?.[0]) || command
}
