// Copies or moves a symbol, or a range of lines, to a place in the same file or another.

import type { Step } from '@forge/edit-engine'
import { hasSymbols, SymbolsError } from '@forge/symbols'
import type { ChangeSet } from '../change-set.ts'
import { badRequest, ChangeError, missingFile } from '../error.ts'
import { linesInStrings, parse } from '../parsed.ts'
import { applyLineSteps } from '../text-edit.ts'
import type { TextFile } from '../text-file.ts'
import { type Block, indentAt, indentedTo, marginOf } from './indent.ts'
import { insertionOf, removalOf } from './spacing.ts'
import { isFilled, trustedSpan } from './span.ts'

export interface Transfer {
  path: string
  /** Lines count from 1, inclusive. */
  code: { symbol: string; withComment?: boolean | undefined } | { start: number; end: number }
  destination: string
  /** A symbol or a line of the destination. After line 0 is the top, which creates the file. */
  anchor: { side: 'before' | 'after'; at: string | number }
  /** Takes the code out of `path`. */
  move?: boolean
  /** Leaves the indentation as it is. */
  verbatim?: boolean
}

export interface Transferred {
  /** The symbol's qualified name, or the range of lines. */
  name: string
  /** The line of the destination, as it was, that the code went after. */
  after: number
}

interface Cutting extends Block {
  name: string
  start: number
  end: number
  removal(): Step
}

interface Landing {
  after: number
  indent: string
  /** The text to insert for these lines. */
  spaced(lines: readonly string[]): string
}

export async function transferCode(changes: ChangeSet, transfer: Transfer): Promise<Transferred> {
  const source = await changes.read(transfer.path)
  if (source.bytes === null) throw missingFile(source.file)
  const target = await changes.read(transfer.destination)
  const cutting = await cut(changes, source, transfer.code)
  const leavesTarget = source === target && transfer.move === true
  const { after, indent, spaced } = await land(
    changes,
    target,
    transfer.anchor,
    cutting,
    leavesTarget,
  )
  const { name, start, end } = cutting
  if (source === target && after >= start && after < end) {
    throw badRequest(
      `The anchor is inside the block, lines ${start}-${end}. Choose one outside it.`,
    )
  }

  const lines = transfer.verbatim ? cutting.lines : aligned(changes, target, cutting, indent)
  const steps = new Map<TextFile, Step[]>([[target, [{ after, text: spaced(lines) }]]])
  if (transfer.move) {
    const removal = cutting.removal()
    // An anchor among the blank lines that would go keeps them.
    const holdsAnchor =
      leavesTarget && 'start' in removal && after >= removal.start && after < (removal.end ?? 0)
    steps.set(source, [
      ...(steps.get(source) ?? []),
      holdsAnchor ? { op: 'delete', start, end } : removal,
    ])
  }
  for (const [file, own] of steps) {
    let { text } = applyLineSteps(file, own)
    // A new file has no line ends of its own to follow.
    if (file.text === '') text = text.replaceAll('\n', /\r\n?|\n/.exec(source.text)?.[0] ?? '\n')
    changes.setText(file, text, { mustParse: true })
  }
  return { name, after }
}

async function cut(changes: ChangeSet, source: TextFile, code: Transfer['code']): Promise<Cutting> {
  if ('symbol' in code) {
    const parsed = await parse(changes, source)
    const span = trustedSpan(parsed, code.symbol, code.withComment ?? true)
    const { start, end, opensLine } = span
    // A comment or separator at the end of the last line travels with the code.
    const rest = opensLine && span.closesLine ? span.suffix : ''
    const lines = `${opensLine ? span.prefix : span.indent}${span.text}${rest}`.split('\n')
    const inString = linesInStrings(parsed, start, lines.length)
    const removal = () => removalOf(parsed, span)
    return { name: span.symbol.qualifiedName, start, end, lines, inString, removal }
  }
  const { start, end } = code
  const lines = linesOf(source, end).slice(start - 1, end)
  const parsed = hasSymbols(source.file) && (await parse(changes, source).catch(unlessUnparsable))
  const inString = parsed ? linesInStrings(parsed, start, lines.length) : new Set<number>()
  const removal = (): Step => ({ op: 'delete', start, end })
  return { name: `lines ${start}-${end}`, start, end, lines, inString, removal }
}

function unlessUnparsable(error: unknown): undefined {
  if (!(error instanceof SymbolsError)) throw error
}

async function land(
  changes: ChangeSet,
  target: TextFile,
  { side, at }: Transfer['anchor'],
  cutting: Cutting,
  leavesTarget: boolean,
): Promise<Landing> {
  if (typeof at === 'number') {
    const after = side === 'after' ? at : at - 1
    const staying = linesOf(target, after).map((line, index) =>
      leavesTarget && index + 1 >= cutting.start && index < cutting.end ? '' : line,
    )
    const indent = indentAt(staying, { after, isBefore: side === 'before' }, cutting.lines)
    return { after, indent, spaced: (lines) => `${lines.join('\n')}\n` }
  }
  if (target.bytes === null) throw missingFile(target.file)
  const parsed = await parse(changes, target)
  const span = trustedSpan(parsed, at, true)
  if (!span.opensLine || !span.closesLine) {
    throw new ChangeError('SHARED_LINE', `${at} in ${target.file} shares a line with other code.`)
  }
  return {
    after: side === 'after' ? span.end : span.start - 1,
    indent: span.indent,
    spaced: (lines) => insertionOf(parsed, span, side, lines).step.text,
  }
}

function aligned(changes: ChangeSet, { file }: TextFile, block: Block, indent: string) {
  const { lines } = block
  const margin = marginOf(block)
  if (margin === indent || !lines.some(isFilled) || lines.some((line) => line.startsWith('\t'))) {
    return lines
  }
  const width = indent.includes('\t') ? `${indent.length} tab(s)` : `${indent.length} spaces`
  const message = `Its indentation changed from ${margin.length} spaces to ${width}.`
  changes.findings.push({ kind: 'note', file, message })
  return indentedTo(block, indent)
}

/** Throws if there are fewer than `least`. */
function linesOf({ file, view }: TextFile, least: number): string[] {
  const lines = view === '' ? [] : view.replace(/\n$/, '').split('\n')
  if (least <= lines.length) return lines
  const cause = `Line ${least} is past the end of ${file}, which has ${lines.length}.`
  throw new ChangeError('OUT_OF_RANGE', cause)
}
