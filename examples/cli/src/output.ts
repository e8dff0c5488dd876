import { styleText } from 'node:util'
import { BAD_ARGUMENTS, explain } from '@forge/tools'
import { isTerminal, writeOut } from './standard-output.ts'

/** Nothing found, or refused. */
export const EXIT_NEGATIVE = 1
export const EXIT_USAGE = 2

const USAGE_CODES = [BAD_ARGUMENTS, 'BAD_PATTERN', 'BAD_GLOB']

/** Control characters but tab and line ends. A lone CR could overwrite a line, so it counts. */
const CONTROLS = /[^\P{Cc}\t\n\r]|\r(?!\n|$)/gu

/** Keeps file text from sending escape codes to a terminal. A pipe gets the exact text. */
export function inert(text: string, isForTerminal = isTerminal): string {
  if (!isForTerminal) return text
  return text.replace(
    CONTROLS,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )
}

/** Colours users' text when standard output is a terminal that wants colour. */
export function paint(format: Parameters<typeof styleText>[0], text: string): string {
  return isTerminal || process.env.FORCE_COLOR ? styleText(format, inert(text)) : text
}

/** Prints text that has been through `inert` or `paint`, ending its last line. */
export function print(text: string): void {
  if (text !== '') writeOut(text.endsWith('\n') ? text : `${text}\n`)
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, isTerminal ? 2 : undefined))
}

export function printError(message: string): void {
  process.stderr.write(`forge: ${inert(message, process.stderr.isTTY === true)}\n`)
}

export function failWith(code: string, message: string): void {
  printError(message)
  process.exitCode = USAGE_CODES.includes(code) ? EXIT_USAGE : EXIT_NEGATIVE
}

/** Reports anything thrown as one message, with no stack trace. */
export function fail(error: unknown): void {
  const { code, message } = explain(error)
  failWith(code, message)
}
