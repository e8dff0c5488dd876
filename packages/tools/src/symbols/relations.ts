// The views `callees`, `implementations` and `tests`, each of one definition.

import type { Code, Definition, UsesOptions } from '@forge/code'
import { counted, some } from '@forge/output-budget'
import { symbolsOf } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import { joined, pageLine, pageOf } from './items.ts'
import { type LookupArguments, missAdvice } from './lookup.ts'
import { addressOf, basisNote, meantBy, tooMany } from './meant.ts'

interface Listing {
  noun: string
  rows: { item: object; text: string; file?: string }[]
  notes: (string | false | undefined)[]
}

type View = (code: Code, definition: Definition, options: UsesOptions) => Promise<Listing>

const mark = (confidence: string) => (confidence === 'candidate' ? '?' : '')

const VIEWS = {
  async callees(code, definition, options) {
    const { callees, foreign, unknown, ...basis } = await code.callees(definition, options)
    return {
      noun: 'callee',
      rows: callees.map(({ nameFrom: _, ...item }) => ({
        item,
        text: `${item.file}:${item.line} ${item.qualifiedName} (called at ${some(item.lines.map(String), 5)})`,
      })),
      notes: [
        foreign.length > 0 && `Outside the workspace: ${some(foreign, 20)}.`,
        unknown.length > 0 &&
          joined(' ', `Could not tell: ${some(unknown, 20)}.`, basisNote(basis)),
      ],
    }
  },
  async implementations(code, definition, options) {
    const { implementations, ...basis } = await code.implementations(definition, options)
    return {
      noun: 'implementation',
      rows: implementations.map(({ nameFrom: _, ...item }) => ({
        item,
        text: `${item.file}:${item.line}${mark(item.confidence)} ${item.qualifiedName}`,
      })),
      notes: [basisNote(basis)],
    }
  },
  async tests(code, definition, options) {
    const { tests, isCut, ...basis } = await code.tests(definition, options)
    return {
      noun: 'test',
      rows: tests.map(({ file, line, title, through, confidence }) => ({
        item: { file, line, title, through, confidence },
        file,
        text: joined(
          ' ',
          `  ${line}${mark(confidence)}`,
          title ?? '(outside any test)',
          through.length > 0 && `(through ${through.join(' > ')})`,
        ),
      })),
      notes: [isCut && 'It has too many callers for all to be followed.', basisNote(basis)],
    }
  },
} satisfies Record<string, View>

export async function relations(
  view: keyof typeof VIEWS,
  args: LookupArguments,
  context: ToolContext,
) {
  const { code, definitions, options } = await meantBy(args, context)
  const named = definitions.filter((one) =>
    [one.qualifiedName, addressOf(one)].includes(args.symbol),
  )
  // A field may share the name of its accessor.
  const exact = named.filter(({ kind }) => named.length === 1 || kind !== 'field')
  const [definition] = exact.length === 1 ? exact : definitions
  const refusal = exact.length !== 1 && tooMany(args, definitions, 1)
  if (refusal) return refusal
  if (!definition) {
    const { advice } = await missAdvice(
      await symbolsOf(context.workspace),
      args.symbol.replace(/^.*\.\w+#/, ''),
      { signal: context.signal },
    )
    const note = `No definition of ${args.symbol} found. ${advice}`
    return { value: { view, items: [], total: 0, note }, text: note, negative: true }
  }

  const { noun, rows, notes }: Listing = await VIEWS[view](code, definition, options)
  const items = rows.map(({ item }) => item)
  const page = pageOf(items, args, context, {
    query: [view, args.symbol, args.path, args.glob],
    content: items,
  })
  const lines = rows
    .slice(page.offset, page.offset + page.items.length)
    .flatMap(({ file, text }, index, shown) =>
      file && file !== shown[index - 1]?.file ? [file, text] : text,
    )
  const note = joined(' ', ...notes)
  return {
    value: {
      view,
      items: page.items,
      total: page.total,
      definitions: [addressOf(definition)],
      ...(page.nextCursor && { nextCursor: page.nextCursor }),
      ...(note && { note }),
    },
    text: joined(
      '\n',
      `${counted(rows.length, noun)} of ${addressOf(definition)}`,
      ...lines,
      note,
      pageLine(page),
    ),
    negative: rows.length === 0,
  }
}
