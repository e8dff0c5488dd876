// Swift. The files of a module see each other, so an edge is a name that one declares and another uses.
import { candidate, EXTERNAL, type Language } from '../language.ts'
import { isType, readCode } from './code.ts'
import { declaration, qualify, TypeIndex } from './type-index.ts'

const IMPORT =
  /(?<=^[ \t]*)(?:@\w+(?:\([^)]*\))?\s+|(?:public|package|internal|private)[ \t]+)*import[ \t]+(?:(?:struct|class|enum|protocol|typealias|func|var|let)[ \t]+)?(?<spec>\w+)[\w.]*/dgm
/** A type, or a function that is called. It may be one that an extension adds. */
const MENTION = /(?<![\w$])(?:_?[A-Z]\w*|[a-z]\w*(?=\(| \{))/g
/** Stands for the targets of an Xcode project, which only its project file tells apart. */
const PROJECT = '<project>'

/** By the layout of a Swift package. */
function moduleOf(path: string): string {
  return /.*(?:^|\/)(?:Sources|Tests)\/([^/]+)\//.exec(path)?.[1]?.replace(/\W/g, '_') ?? PROJECT
}

export const swift: Language = {
  async extract(file, parser) {
    const code = await readCode(file, parser)
    const imports = code.statements(IMPORT, 'import').map(([one]) => one)
    const extended = new Set(
      code.symbols.filter(({ kind }) => kind === 'impl').map(({ name }) => name),
    )
    const offered = code.symbols.filter((one) => {
      const isAdded = one.level === 2 && extended.has(one.qualifiedName.split('.')[0] as string)
      const isVisible =
        !/\b(?:file)?private (?!\()/.test(one.signature) && !/^(?:init|subscript)$/.test(one.name)
      return (
        one.kind !== 'impl' && (one.level === 1 || (isAdded && one.kind !== 'field')) && isVisible
      )
    })
    const own = new Set(code.symbols.filter(isType).map(({ name }) => name))
    return code.facts(
      [...imports, ...code.mentions(MENTION).filter(({ spec }) => !own.has(spec))],
      offered.map(({ name }) => declaration(moduleOf(file.path), name)),
    )
  },

  resolver(project) {
    const index = new TypeIndex(project)
    return ({ kind, spec }, { path, facts }) => {
      if (kind === 'import') return index.opened(spec, []) ? undefined : EXTERNAL
      const imported = facts.references.filter((other) => other.kind === 'import')
      const own = index.filesOf(qualify(moduleOf(path), spec))
      const paths =
        own.length > 0 ? own : imported.flatMap((one) => index.filesOf(qualify(one.spec, spec)))
      const basis = own.length > 0 ? 'same_module' : 'imported_module'
      return paths.length > 0 ? paths.map((to) => candidate(to, basis)) : undefined
    }
  },
}
