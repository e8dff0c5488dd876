// A host's own edit fails, or damages the indentation, when the model has misquoted white space. The
// edit engine works out what was meant, and the call is reworded to quote the file exactly. The host
// still asks for approval, and still does the writing.
import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { applyEdit, parseBeginPatch, type Step } from '@forge/edit-engine'
import { decode, PlainText } from '@forge/source'
import type { ToolContext } from '@forge/tools/kit'
import { resolveForRead } from '@forge/workspace'
import { type Fields, stringOf } from '../fields.ts'
import { editToolOf, type HookHost, type Replacement } from './dialects.ts'

const MAX_FILE_BYTES = 8 * 2 ** 20
const MAX_TOLD_CHARACTERS = 4000
const SECTION_START = /^(?=\*\*\* (?:(?:Add|Delete|Update) File:|End Patch))/m

export interface EditCall {
  host: HookHost
  tool: string
  input: Fields
  cwd: string
}

/** The fields to change in a call that is about to run, if it misquotes the file. */
export function mended(context: ToolContext, call: EditCall): Fields | undefined {
  const tool = editToolOf(call.host, call.tool)
  if (tool?.patch) {
    const patch = stringOf(call.input[tool.patch]) ?? ''
    const sections = patch.split(SECTION_START)
    const exact = sections
      .map((section) => exactSection(context, call.cwd, section) ?? section)
      .join('')
    return exact === patch ? undefined : { [tool.patch]: exact }
  }
  const attempt = attempted(context, call)
  if (attempt?.result.status !== 'applied') return undefined
  return tool?.reworded?.([exactReplacement(attempt.text, attempt.result.text)])
}

/** For the model, after its edit has found nothing: the text that is really there. */
export function whatIsThere(context: ToolContext, call: EditCall): string | undefined {
  const attempt = attempted(context, call)
  if (attempt === undefined) return undefined
  const { file, text, result } = attempt
  if (result.status !== 'applied') {
    return `Forge: ${file}: ${result.message.replace(/\bfind\b/, 'the old text')}`
  }
  const fields = editToolOf(call.host, call.tool)?.reworded?.([exactReplacement(text, result.text)])
  const quoted = JSON.stringify(fields)
  return quoted.length > MAX_TOLD_CHARACTERS
    ? `Forge: ${file} has that text with other white space. ff_edit forgives that.`
    : `Forge: ${file} has that text with other white space. Repeat the edit with ${quoted}`
}

function attempted(context: ToolContext, { host, tool, input, cwd }: EditCall) {
  const editTool = editToolOf(host, tool)
  const [file] = editTool?.files(input) ?? []
  const steps = editTool?.replacements?.(input) ?? []
  if (file === undefined || steps.length === 0) return undefined
  const raw = textOf(context, resolve(cwd, file))
  if (raw === undefined) return undefined
  // These hosts match with LF, and put a file's own line ends back.
  const { text } = new PlainText(raw)
  if (steps.every(({ find }) => text.includes(find.replaceAll('\r\n', '\n')))) return undefined
  const result = applyEdit(text, steps)
  return result.status === 'applied' && result.text === text ? undefined : { file, text, result }
}

function exactSection(context: ToolContext, cwd: string, section: string): string | undefined {
  if (!section.startsWith('*** Update File:')) return undefined
  const file = parsedSection(section)
  const text = file?.path ? textOf(context, resolve(cwd, file.path)) : undefined
  if (file?.kind !== 'update' || text === undefined || text.includes('\r')) return undefined
  const lines = `\n${text}\n`
  const quotes = (step: Step) =>
    !('find' in step) || !step.find || lines.includes(`\n${step.find.replace(/\n$/, '')}\n`)
  if (file.steps.every(quotes)) return undefined
  const result = applyEdit(text, file.steps)
  if (result.status !== 'applied' || result.text === text) return undefined

  const { find, replaceWith } = exactReplacement(text, result.text)
  const marked = (mark: string, part: string) => mark + part.replaceAll('\n', `\n${mark}`)
  const heading = /^\*\*\* Update File:.*\n(?:\*\*\* Move to:.*\n)?/.exec(section)?.[0]
  return `${heading}@@\n${marked('-', find)}\n${marked('+', replaceWith)}\n`
}

function parsedSection(section: string) {
  try {
    const files = parseBeginPatch(`*** Begin Patch\n${section}*** End Patch`)
    // Rewording it would lose a second file, under a heading that is not in the usual form.
    return files.length === 1 ? files[0] : undefined
  } catch {
    // The host words its own syntax errors.
    return undefined
  }
}

/** Whole lines that occur once in `before` and hold all that differs, and at least one on each side. */
export function exactReplacement(before: string, after: string): Replacement {
  const [old, fresh] = [before, after].map((text) => text.split('\n')) as [string[], string[]]
  const shorter = Math.min(old.length, fresh.length)
  let head = 0
  while (head < shorter && old[head] === fresh[head]) head++
  let tail = 0
  while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++
  // What follows the last line end is no line.
  const leastTail = before.endsWith('\n') && tail > 0 ? 1 : 0

  for (let more = 1; ; more *= 2) {
    const part = (lines: string[]) => lines.slice(head, lines.length - tail)
    const find = part(old).join('\n')
    const isUnique = find.trim() !== '' && before.indexOf(find) === before.lastIndexOf(find)
    const isAll = head === 0 && tail === leastTail
    if (isAll || (isUnique && part(fresh).length > 0))
      return { find, replaceWith: part(fresh).join('\n') }
    head = Math.max(0, head - more)
    tail = Math.max(leastTail, tail - more)
  }
}

function textOf(context: ToolContext, path: string): string | undefined {
  try {
    const { real } = resolveForRead(context, path)
    const stats = statSync(real)
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? decode(readFileSync(real)) : undefined
  } catch {
    // Missing, or outside the workspace: the host has the word.
    return undefined
  }
}
