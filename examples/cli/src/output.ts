import { WriteStream } from 'node:tty'
import { styleText } from 'node:util'
import { BAD_ARGUMENTS, explain } from '@forge/tools'
import { type Caller, caller } from './caller.ts'

/** Nothing found, or refused. */
export const EXIT_NEGATIVE = 1
export const EXIT_USAGE = 2

const USAGE_CODES = [BAD_ARGUMENTS, 'BAD_PATTERN', 'BAD_GLOB']

/** Control characters but tab and line ends. A lone CR could overwrite a line, so it counts. */
const CONTROLS = /[^\P{Cc}\t\n\r]|\r(?!\n|$)/gu

/** Keeps file text from sending escape codes to a terminal. A pipe gets the exact text. */
export function inert(text: string, isForTerminal = caller().isTerminal): string {
  if (!isForTerminal) return text
  return text.replace(
    CONTROLS,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )
}

/** Colours users' text when standard output is a terminal that wants colour. */
export function paint(format: Parameters<typeof styleText>[0], text: string): string {
  return wantsColour() ? styleText(format, inert(text), { validateStream: false }) : inert(text)
}

const colourWishes = new WeakMap<Caller, boolean>()

/** A flag's word, which goes before the terminal's and the environment's. */
export function chooseColour(isWanted: boolean): void {
  colourWishes.set(caller(), isWanted)
}

function wantsColour(): boolean {
  const current = caller()
  const { isTerminal, env } = current
  const chosen = colourWishes.get(current)
  if (chosen !== undefined) return chosen
  if (!isTerminal && !env.FORCE_COLOR) return false
  const wish = WriteStream.prototype.getColorDepth(env) > 2
  colourWishes.set(current, wish)
  return wish
}

/** Prints text that has been through `inert` or `paint`, ending its last line. */
export function print(text: string): void {
  if (text !== '') caller().write(text.endsWith('\n') ? text : `${text}\n`)
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, caller().isTerminal ? 2 : undefined))
}

export function printError(message: string): void {
  caller().writeError(`forge: ${inert(message, caller().isErrorTerminal)}\n`)
}

export function failWith(code: string, message: string): void {
  printError(message)
  caller().exitCode = USAGE_CODES.includes(code) ? EXIT_USAGE : EXIT_NEGATIVE
}

/** Reports anything thrown as one message, with no stack trace. */
export function fail(error: unknown): void {
  const { code, message } = explain(error)
  failWith(code, message)
}
