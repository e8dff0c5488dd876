// Reads a script with `oxc-parser`: when the addon is absent, or has declined it.
import type { ModuleRecord } from '@forge/symbols'
import { type ParseResult, Visitor } from 'oxc-parser'
import { lineFinder } from '../../text.ts'
import type { FileFacts, Reference } from '../../types.ts'
import { moved } from '../place.ts'
import { factsOf } from './facts.ts'
import type { ParsedScript } from './findings.ts'
import { parseLazily, parseScript } from './parse.ts'
import { placeOfLiteral } from './position.ts'
import type { Syntax } from './syntax.ts'
import { readersFor } from './tree.ts'

/** Comments, which are skipped, and the statements that can be saved from a broken file. */
const SALVAGE =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|(^[ \t]*(?:import|export)\b(?:[\w$\s,{}*]{0,2000}?\bfrom)?\s*['"][^'"\r\n]+['"]|\b(?:require|import)\s*\(\s*['"][^'"\r\n]+['"]\s*\))/gm

export function extract(text: string, syntax: Syntax): FileFacts {
  const lineAt = lineFinder(text)
  return parseLazily(text, syntax, (result) => {
    const facts = read(result, text, syntax, lineAt)
    const errorAt = firstError(result)
    if (errorAt === undefined) return facts
    if (result.program.body.length === 0) {
      const paths = facts.references.filter(({ kind }) => kind === 'reference')
      facts.references = [...paths, ...salvage(text, lineAt)]
    }
    return { ...facts, errorLine: lineAt(errorAt) }
  })
}

function read(result: ParseResult, text: string, syntax: Syntax, lineAt: ParsedScript['lineAt']) {
  const { program, comments, module } = result
  const importCalls = Array.from(
    module.dynamicImports,
    ({ start, end, moduleRequest }) =>
      [start, moduleRequest.start, moduleRequest.end, end] as const,
  )
  const script = { text, lineAt, program, comments, importCalls }
  return factsOf(recordOf(result, script), script, syntax.includes('ts'), (found) => {
    const { program } = parseScript(text, syntax)
    new Visitor(readersFor({ ...script, program }, found)).visit(program)
  })
}

/** Copies oxc's entries into the rows that the addon gives. */
function recordOf({ module }: ParseResult, { text, lineAt }: ParsedScript): ModuleRecord {
  const imports: ModuleRecord[1] = Array.from(module.staticImports, (statement) => [
    statement.moduleRequest.value,
    lineAt(statement.start),
    [...statement.entries].flatMap((entry) => [
      nameOf(entry.importName) ?? '*',
      entry.localName.value,
    ]),
    placeOfLiteral(statement.moduleRequest, statement),
  ])
  const exports = [...module.staticExports].flatMap((statement) =>
    Array.from(statement.entries, (entry): ModuleRecord[2][number] => [
      entry.start,
      nameOf(entry.exportName) ?? '*',
      lineAt(entry.exportName.start ?? entry.start),
      nameOf(entry.localName) ?? null,
      entry.moduleRequest && [
        entry.moduleRequest.value,
        nameOf(entry.importName) ?? '*',
        lineAt(statement.start),
        placeOfLiteral(entry.moduleRequest, statement),
        text.slice(entry.start, entry.end),
      ],
    ]),
  )
  return [module.hasModuleSyntax, imports, exports]
}

/**
 * The name in an entry of the record. Decoded lazily it is a `value`, a bare span for `default`, or
 * a word for "none"; decoded at once it is a `name`, with no position for "none".
 */
function nameOf(part: {
  name: string | null
  value?: string
  start: number | null
}): string | undefined {
  return part.name ?? part.value ?? (typeof part.start === 'number' ? 'default' : undefined)
}

function firstError({ errors }: ParseResult): number | undefined {
  for (const { severity, message, labels } of errors) {
    // CommonJS allows it, and which kind of module a file is cannot be seen from the file.
    const topLevelReturn = message.includes("'return' statement")
    if (severity === 'Error' && !topLevelReturn) return labels[0]?.start ?? 0
  }
  return undefined
}

/** oxc gives up at most syntax errors. The imports are then parsed one by one, without the rest. */
function salvage(text: string, lineAt: ParsedScript['lineAt']): Reference[] {
  return [...text.matchAll(SALVAGE)].flatMap(({ 1: statement, index }) => {
    if (!statement) return []
    const at = (offset: number) => lineAt(index + offset)
    const { references } = read(parseScript(statement, 'ts'), statement, 'js', at)
    return references.map((reference) => moved(reference, (offset) => index + offset))
  })
}
