// From a parsed script to its facts, whichever parser read it.
import type { ModuleRecord } from '@forge/symbols'
import type { FileFacts } from '../../types.ts'
import { moved, placeOf, spanIn } from '../place.ts'
import type { Findings, ParsedScript } from './findings.ts'
import { importCallsOf, importTypesOf } from './import-calls.ts'
import { readModuleRecord } from './module-record.ts'
import { isCode, isComment, placeOfLiteral } from './position.ts'
import { TOOL_WORDS, toolReferencesOf } from './tool-forms.ts'
import { skimTree, TREE_WORDS } from './tree.ts'

const WINDOW_OPTIONS = /webPreferences|BrowserWindow|BrowserView|WebContentsView/g
/** Whatever the module record leaves out holds one of these. The addon runs this regex too. */
export const CLUES = new RegExp(
  `${TREE_WORDS.source}|${TOOL_WORDS.source}|import\\s*\\(|declare module|export =|<reference|preload|${WINDOW_OPTIONS.source}`,
  'g',
)
const HEADER = /^(?:\s*(?:\/\/.*|#!.*|\/\*[\s\S]*?\*\/)){0,200}/
const REFERENCE_PATH = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"']+)["']/gm

/**
 * `script` may be left out if it has no clue and no `import()`. `readWholeTree` is called when a
 * clue lies where `skimTree` cannot reach.
 */
export function factsOf(
  record: ModuleRecord,
  script: ParsedScript | undefined,
  isTyped: boolean,
  readWholeTree: (found: Findings) => void,
): FileFacts {
  const found = readModuleRecord(record)
  const recorded = found.references.length
  let [esm] = record
  let mentionsPreload = false
  if (script) {
    const clues = [...new Set(script.text.match(CLUES))].join()
    const has = (pattern: RegExp, counts: typeof isCode) =>
      [...script.text.matchAll(pattern)].some(({ index }) => counts(script, index))
    const isSaid = (script: ParsedScript, offset: number) => !isComment(script, offset)

    const types = isTyped && clues.includes('import') ? importTypesOf(script) : []
    found.references = found.references.concat(importCallsOf(script), types)
    if (clues.search(TOOL_WORDS) !== -1)
      found.references = found.references.concat(toolReferencesOf(script, isTyped))
    if (clues.includes('declare module')) readModuleDeclarations(script, esm, found)
    if (/require|export/.test(clues) && !skimTree(script, found)) readWholeTree(found)
    if (clues.includes('<reference')) readReferencePaths(script, found)
    if (clues.includes('export =') && has(/export =/g, isCode)) esm = false
    if (clues.includes('preload'))
      mentionsPreload = has(/preload/g, isSaid) && has(WINDOW_OPTIONS, isSaid)
    const { toScript } = script
    if (toScript) {
      found.references = found.references.map((one, at) =>
        at < recorded ? one : moved(one, toScript),
      )
    }
  }

  const facts: FileFacts = { references: found.references.sort((a, b) => a.line - b.line) }
  if (found.exports.length > 0) facts.exports = found.exports
  if (esm) facts.esm = true
  if (found.declares.length > 0) facts.declares = found.declares
  if (mentionsPreload) facts.mentionsPreload = true
  return facts
}

/** `declare module 'x'` declares x in a script, and augments it in a module. */
function readModuleDeclarations(script: ParsedScript, isModule: boolean, found: Findings): void {
  for (const statement of script.program.body) {
    if (!statement.type.endsWith('ModuleDeclaration') || !('id' in statement)) continue
    const { id } = statement
    if (!id || !('value' in id) || typeof id.value !== 'string') continue
    const line = script.lineAt(statement.start)
    const at = placeOfLiteral(id, statement)
    if (isModule) found.references.push({ spec: id.value, line, kind: 'augment', at })
    else found.declares.push(id.value)
  }
}

function readReferencePaths({ text, lineAt }: ParsedScript, { references }: Findings): void {
  const header = HEADER.exec(text)?.[0] ?? ''
  for (const { 0: directive, 1: path = '', index } of header.matchAll(REFERENCE_PATH)) {
    const spec = path.startsWith('.') ? path : `./${path}`
    const whole = { text: directive, from: index, to: index + directive.length }
    const at = placeOf(spanIn(whole, path), whole)
    references.push({ spec, line: lineAt(index), kind: 'reference', at })
  }
}
