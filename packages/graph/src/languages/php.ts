// PHP. A class is found by its full name, as an autoloader would find it, and a file by its path.
import {
  candidate,
  certain,
  EXTERNAL,
  type Language,
  MISSING,
  OUTSIDE,
  type Outcome,
  type Site,
} from '../language.ts'
import { ancestorsOf, folderOf, isOutside, joinPath } from '../paths.ts'
import type { Reference } from '../types.ts'
import { readCode } from './code.ts'
import { declaration, qualify, TypeIndex } from './type-index.ts'

const NAMESPACE = /\bnamespace\s+(?<spec>[\w\\]+)\s*[;{]/dg
const USE =
  /(?<=(?:^|[;{}]|<\?php)[ \t]*)use\s+(?:(?:function|const)\s+)?(?<spec>[\w\\][\w\\\s,{}]*?)\s*;/dgm
const INCLUDE =
  /(?<![\w$>:])(?:require|include)(?:_once)?\b\s*\(?\s*(?:(?<base>(?:dirname\(\s*)*__(?:DIR|FILE)__(?:\s*(?:,\s*\d\s*)?\))*)?\s*\.?\s*(?<quote>['"])(?<spec>[^'"$\r\n]+)\k<quote>\s*\)?(?=\s*[;),?])|(?<computed>[^;\r\n]+))/dgi
/** A class or a constant, or a function that is called. */
const MENTION = /(?<![\w$\\]|->|::)(?:\\?(?:\w+\\)+\w+|\\?[A-Z]\w*|\\?[a-z_]\w*(?=\s*\())/g

/** PHP compares names without letter case. */
const keyOf = (name: string) => name.replace(/^\\/, '').replaceAll('\\', '.').toLowerCase()

export const php: Language = {
  async extract(file, parser) {
    const code = await readCode(file, parser)
    const namespaces = code.statements(NAMESPACE, 'namespace').map(([one]) => one)
    const namespaceAt = (offset: number) =>
      keyOf(namespaces.findLast(({ at }) => (at?.[0] ?? 0) < offset)?.spec ?? '')
    const types = code.symbols.filter(({ kind }) => /class|interface|trait|enum/.test(kind))
    const isMember = (offset: number) => types.some(({ from, to }) => from < offset && offset < to)

    // In a class, `use` takes in a trait, whose name resolves as any other mention does.
    const [imports, traits] = [[], []] as [Reference[], Reference[]]
    for (const [{ at, ...use }] of code.statements(USE, 'import')) {
      if (!at || !isMember(at[0])) imports.push(...importsOf({ ...use, ...(at && { at }) }))
      else
        for (const spec of use.spec.split(/\s*,\s*/))
          traits.push({ ...use, spec, kind: 'type', scope: namespaceAt(at[0]) })
    }
    const includes = code
      .statements(INCLUDE, 'require')
      .map(([one, { base }]) => (base ? { ...one, scope: stepsUp(base) } : one))
    const declares = code.symbols
      .filter(({ kind, from }) => kind !== 'module' && !isMember(from))
      .map(({ name, from }) => declaration(namespaceAt(from), keyOf(name)))
    return code.facts(
      [...imports, ...traits, ...includes, ...code.mentions(MENTION, namespaceAt)],
      declares,
    )
  },

  resolver(project) {
    const index = new TypeIndex(project)
    const named = (name: string, basis: string) => {
      const paths = index.filesOf(name)
      const rate = paths.length === 1 && basis === 'qualified_name' ? certain : candidate
      return paths.length > 0 ? paths.map((path) => rate(path, basis)) : undefined
    }
    return (reference, site) => {
      const { kind, spec, scope = '' } = reference
      if (kind === 'require') return resolveInclude(reference, site)
      const name = keyOf(spec)
      if (kind === 'import')
        return named(name, 'qualified_name') ?? (index.opened(name, []) ? undefined : EXTERNAL)
      if (spec.startsWith('\\')) return named(name, 'qualified_name')
      const [head, ...rest] = name.split('.')
      const imported = site.facts.references.find(
        ({ bindings }) => bindings?.[0]?.local?.toLowerCase() === head,
      )
      // An import of the name itself has the edge.
      if (imported)
        return rest.length > 0
          ? named(qualify(keyOf(imported.spec), ...rest), 'qualified_name')
          : undefined
      return named(qualify(scope, name), 'same_namespace') ?? named(name, 'global_name')
    }
  },
}

/** `use A\{B, C as D}` and `use A, B` are two imports each. */
function importsOf(written: Reference): Reference[] {
  const [, prefix = '', list = ''] = /^(?:([^{]*)\{)?([^}]*)/.exec(written.spec) ?? []
  return list.split(',').flatMap((clause) => {
    const [name = '', alias] = clause
      .trim()
      .replace(/^(?:function|const)\s+/, '')
      .split(/\s+as\s+/i)
    const imported = name.slice(name.lastIndexOf('\\') + 1)
    return name
      ? {
          ...written,
          spec: prefix.trim() + name,
          bindings: [{ imported, local: alias ?? imported }],
        }
      : []
  })
}

/** The folder that `dirname(__DIR__, 2)` and the like stand for, from that of the file. */
function stepsUp(base: string): string {
  const levels = [...base.matchAll(/(\d?)\s*\)/g)].reduce(
    (sum, [, count]) => sum + Number(count || 1),
    0,
  )
  return `.${'/..'.repeat(Math.max(0, levels - Number(/FILE/i.test(base))))}`
}

/** Without `__DIR__`, a path counts from the running script, which may lie in any folder above. */
function resolveInclude({ spec, scope }: Reference, site: Site): Outcome {
  const own = joinPath(folderOf(site.path), scope ?? '', spec)
  if (/(?:^|\/)vendor\//.test(own)) return EXTERNAL
  if (isOutside(own)) return OUTSIDE
  if (site.exists(own)) return [certain(own, 'relative')]
  const others = scope ? [] : [...ancestorsOf(site.path)].map((folder) => joinPath(folder, spec))
  const found = others.find((path) => !isOutside(path) && site.exists(path))
  return found === undefined ? MISSING : [candidate(found, 'folder_above')]
}
