import { basename } from 'node:path'
import { AgentWatch } from './agent-watch.ts'
import { callAsTyped, help, mention } from './commands/calls.ts'
import { type Command, type ConsoleState, findCommand, wrongUsage } from './commands/command.ts'
import { COMMANDS } from './commands/index.ts'
import { type Completion, complete } from './completion.ts'
import { messageOf, UsageError } from './errors.ts'
import { unquote, wordsOf } from './input/words.ts'
import { ProcessLink } from './process-link.ts'
import type { Replay } from './replay.ts'
import type { Session } from './session.ts'

const LEAVE_PROCESS = /^[/:](?:exec )?detach$/

/** Turns lines into calls and commands. It does not know where the lines come from. */
export class Console implements ConsoleState {
  readonly commands = COMMANDS
  readonly session: Session
  readonly replay: Replay | undefined
  readonly watch: AgentWatch
  readonly link: ProcessLink
  readonly clearScreen: () => void
  hasQuit = false
  /** Whether a line could not be run. A tool's failure is a result and does not count. */
  hadBadLine = false

  constructor(session: Session, replay: Replay | undefined, clearScreen: () => void) {
    this.session = session
    this.replay = replay
    this.clearScreen = clearScreen
    this.watch = new AgentWatch(session)
    this.link = new ProcessLink(session)
  }

  quit(): void {
    this.hasQuit = true
  }

  prompt(): string {
    const { output, runtime, approvals } = this.session
    if (this.link.id !== undefined) {
      return output.format(
        ['yellow', `[${this.link.id}] `],
        this.link.openLine.replace(/.*\r/s, ''),
      )
    }
    return output.format(
      ['cyan', basename(runtime.root) || runtime.root],
      approvals.mode === 'auto' ? ['green', ' A'] : ['yellow', ' K'],
      this.replay ? ['dim', ` ${this.replay.progress}`] : '',
      this.watch.status ? ['yellow', ` ${this.watch.status}`] : '',
      ['bold', ' > '],
    )
  }

  complete(text: string): Completion {
    return complete(text, {
      root: this.session.runtime.root,
      tools: this.session.tools,
      commands: this.commands,
      choicesFor: (command, before) => command.choices?.(before, this) ?? [],
    })
  }

  /** Never rejects: a mistake is printed, and the console goes on. */
  async execute(line: string, signal: AbortSignal): Promise<void> {
    try {
      if (this.link.id === undefined) await this.#dispatch(line.trim(), signal)
      else if (LEAVE_PROCESS.test(line.trim())) this.link.detach()
      else await this.link.send(`${line}\n`, signal)
    } catch (error) {
      this.hadBadLine = true
      this.session.output.error(messageOf(error))
    }
  }

  async #dispatch(line: string, signal: AbortSignal): Promise<void> {
    const [first] = wordsOf(line)
    if (!first) return
    const rest = line.slice(first.start + first.raw.length)
    if (/^[/:@]$/.test(first.raw) && rest === '') return this.#run(help, '', signal)
    if (first.raw.startsWith('@')) return this.#run(mention, first.raw.slice(1) + rest, signal)
    if (this.session.tools.has(first.raw)) return callAsTyped(this.session, line, signal)

    const command = findCommand(this.commands, first.raw)
    if (command) return this.#run(command, rest, signal)
    // With arguments it can only be meant as a call, whose result says that the tool is unknown.
    if (/^\w/.test(first.raw) && /^\s+(?:--|\{)/.test(rest)) {
      return callAsTyped(this.session, line, signal)
    }
    throw this.#unknown(first.raw)
  }

  #run(command: Command, text: string, signal: AbortSignal): void | Promise<void> {
    if (!command.usage && wordsOf(text).length > 0) throw wrongUsage(command)
    return command.run(this, {
      text,
      signal,
      get words() {
        return wordsOf(text).map(({ raw }) => unquote(raw))
      },
    })
  }

  #unknown(word: string): UsageError {
    const near = [word, `/${word}`, word.slice(0, 3)].flatMap((each) => this.complete(each).choices)
    const remedy = near[0] ? `Did you mean ${near[0].text}?` : '/help and /tools list them.'
    return new UsageError(`Unknown command or tool ${JSON.stringify(word)}. ${remedy}`)
  }
}
