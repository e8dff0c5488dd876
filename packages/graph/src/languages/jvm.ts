// Kotlin and Scala. They share Java's packages, so their facts have the shape of Java's.
import type { Language } from '../language.ts'
import { nameOf } from '../paths.ts'
import type { Reference } from '../types.ts'
import { isType, readCode } from './code.ts'
import { withoutSpaces } from './query.ts'
import { declaration, qualify } from './type-index.ts'

const PACKAGE = /(?<=^[ \t]*)package[ \t]+(?:object[ \t]+)?(?<spec>[\w.`]+)/dgm
const IMPORT =
  /(?<=^[ \t]*|;[ \t]*)import[ \t]+(?<spec>[\w`]+(?:\.(?:[\w`]+|\*|\{[^{}]*\}))*)(?:[ \t]+as[ \t]+(?<alias>\w+))?/dgm
/** A type, with its package if that is written; or a function, which may stand in no class. */
const MENTION =
  /(?<![\w.])(?:[a-z]\w*\.)*[A-Z]\w*|(?<!\w)[a-z]\w*(?=\s*(?:<[^()\n]*>)?[({])|(?<=::)\w+/g
const KEYWORD =
  /^(?:if|for|while|when|catch|try|else|do|finally|init|get|set|constructor|this|super|match)$/

export const extractJvm: Language['extract'] = async (file, parser) => {
  const code = await readCode(file, parser)
  const clauses = code.statements(PACKAGE, 'package').map(([{ spec }]) => spec.replaceAll('`', ''))
  const home = qualify(...clauses)
  const imports = code
    .statements(IMPORT, 'import')
    .flatMap(([one, { alias }]) => importsOf(one, alias))
  // In Scala, each of several package clauses opens its package.
  const opened = clauses
    .slice(1)
    .map((_, at) => ({ spec: `${qualify(...clauses.slice(0, at + 1))}.*`, line: 1, kind: 'opens' }))

  const offered = code.symbols.filter(
    (one) => (one.level === 1 || isType(one)) && !/\bprivate (?!\[)/.test(one.signature),
  )
  const names = offered.map(({ qualifiedName }) => qualifiedName)
  const inObjects = code.symbols.filter(
    ({ level, qualifiedName }) => level === 2 && qualifiedName.startsWith(`${clauses.at(-1)}.`),
  )
  names.push(...inObjects.map(({ name }) => name))
  // To Java, a Kotlin file's functions are those of a class that is named after it.
  const stem = /^(\w+)\.kt$/.exec(nameOf(file.path))?.[1]
  if (stem && offered.some((one) => !isType(one))) {
    names.push(
      /@file:JvmName\("(\w+)"/.exec(code.text)?.[1] ??
        `${stem[0]?.toUpperCase()}${stem.slice(1)}Kt`,
    )
  }
  const own = new Set(code.symbols.filter(isType).map(({ name }) => name))
  const mentions = code
    .mentions(MENTION, () => home)
    .filter(({ spec }) => !own.has(spec) && !KEYWORD.test(spec))
  return code.facts(
    [...imports, ...opened, ...mentions],
    names.map((name) => declaration(home, name)),
  )
}

/** Scala's `a.{B, C => D, _}` is three imports. */
function importsOf(written: Reference, alias: string | undefined): Reference[] {
  const [, prefix = '', list = ''] =
    /^(.*?)\.?(\{.*\}|[^.]*)$/s.exec(written.spec.replaceAll('`', '')) ?? []
  return list
    .replace(/[{}]/g, '')
    .split(',')
    .flatMap((selector): Reference[] => {
      const [imported = '', local = alias ?? imported] = selector
        .split(/=>|\sas\s/)
        .map(withoutSpaces)
      if (/^(?:[*_]$|given)/.test(imported)) return [{ ...written, spec: `${prefix}.*` }]
      if (imported === '' || local === '_') return []
      return [{ ...written, spec: qualify(prefix, imported), bindings: [{ imported, local }] }]
    })
}
