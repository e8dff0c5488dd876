import { append } from '../collections.ts'
import {
  ambiguous,
  candidate,
  EXTERNAL,
  type Language,
  type Outcome,
  type Project,
  type Site,
} from '../language.ts'
import { folderOf, nearest } from '../paths.ts'
import type { Reference } from '../types.ts'
import { outwards } from './code.ts'
import { placeOf, spanIn } from './place.ts'
import {
  blocksOf,
  firstOfEach,
  type Parsed,
  runQuery,
  scopeFinder,
  withoutSpaces,
} from './query.ts'
import { declaration, qualify, TypeIndex } from './type-index.ts'

const TYPES = ['class', 'struct', 'interface', 'enum', 'record', 'delegate']
const NAME = '[(identifier) (qualified_name)]'
const QUERY = `
(using_directive) @using
(namespace_declaration name: (_) @namespace body: (_) @namespace.body)
(file_scoped_namespace_declaration name: (_) @file_namespace)
${TYPES.map((kind) => `(${kind}_declaration name: (identifier) @type) @type.body`).join('\n')}
(type_parameter name: (identifier) @shadow)
(_ type: ${NAME} @use)
(method_declaration returns: ${NAME} @use)
(base_list ${NAME} @use)
(type_argument_list ${NAME} @use)
(generic_name (identifier) @use)
(as_expression right: ${NAME} @use)
(constant_pattern (identifier) @use)
(member_access_expression expression: (identifier) @use)
(attribute name: ${NAME} @attribute)
`
const USING = /^(global\s+)?using\s+(?:static\s+|unsafe\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([\w.]+)/
/** No namespace can be called this, so global usings travel in `declares` beside the types. */
const GLOBAL_USING = '<global>'

export const csharp: Language = {
  async extract(file, parser) {
    const parsed = await runQuery(file, parser, QUERY)
    const outermost = withoutSpaces(parsed.all('file_namespace')[0]?.text ?? '')
    const blockNamespacesAt = scopeFinder(blocksOf(parsed.matches, 'namespace'))
    const namespaceAt = (offset: number) => qualify(outermost, ...blockNamespacesAt(offset))
    const types = blocksOf(parsed.matches, 'type')
    const typesAt = scopeFinder(types)

    const declares = types.map(({ from }) =>
      declaration(namespaceAt(from), qualify(...typesAt(from))),
    )
    const usings = parsed.all('using').flatMap((using): Reference[] => {
      const { text, line, from } = using
      const [head = '', global, local, spec] = USING.exec(text) ?? []
      if (!spec) return []
      if (global && !local) declares.push(declaration(GLOBAL_USING, spec))
      const at = placeOf(spanIn({ text: head, from }, spec), using)
      const reference = { spec, line, kind: 'using', at, scope: namespaceAt(from) }
      return [local ? { ...reference, bindings: [{ imported: '*', local }] } : reference]
    })
    const shadowed = new Set([
      ...types.map(({ name }) => name),
      ...parsed.all('shadow').map(({ text }) => text),
      ...usings.map(({ bindings }) => bindings?.[0]?.local),
    ])
    const names = typeNames(parsed, namespaceAt).filter(
      ({ spec }) => !shadowed.has(spec.split('.')[0]),
    )
    return parsed.facts([...usings, ...firstOfEach(names)], declares)
  },

  resolver(project) {
    const index = new TypeIndex(project)
    const globalUsingsOf = globalUsings(project)
    return (reference, site) => {
      if (reference.kind !== 'using')
        return resolveType(reference, site, index, globalUsingsOf(site.path))
      const mentions = site.facts.references.flatMap(spellingsOf)
      const places = outwards(reference.scope).map((namespace) =>
        qualify(namespace, reference.spec),
      )
      return places.map((place) => index.opened(place, mentions)).find(Boolean) ?? EXTERNAL
    }
  },
}

/** Their `scope` is the namespace that they stand in. */
function typeNames(parsed: Parsed, namespaceAt: (offset: number) => string): Reference[] {
  const uses = [...parsed.all('use'), ...parsed.all('attribute')].sort((a, b) => a.from - b.from)
  return uses.flatMap(({ name, text, line, from }) => {
    const spec = withoutSpaces(text).replace(/^global::|<.*/g, '')
    const kind = name === 'attribute' ? 'attribute' : 'type'
    return /^[A-Z]/.test(spec) ? [{ spec, line, kind, scope: namespaceAt(from) }] : []
  })
}

function spellingsOf({ kind, spec }: Reference): string[] {
  return kind === 'attribute' ? [`${spec}Attribute`, spec] : [spec]
}

/** A global using holds throughout its project, which is the folder of the nearest `.csproj`. */
function globalUsings(project: Project): (path: string) => readonly string[] {
  const homes = new Map(project.named(/\.csproj$/).map((path) => [folderOf(path), path]))
  const byProject = new Map<string | undefined, string[]>()
  for (const [path, declared] of project.declarations) {
    for (const [namespace, name = ''] of declared.map((entry) => entry.split(' '))) {
      if (namespace === GLOBAL_USING) append(byProject, nearest(homes, path), name)
    }
  }
  return (path) => byProject.get(nearest(homes, path)) ?? []
}

/** The enclosing namespaces come first, then the usings. A partial type leads to all its files. */
function resolveType(
  reference: Reference,
  { facts }: Site,
  index: TypeIndex,
  global: readonly string[],
): Outcome | undefined {
  const filesIn = (namespace: string) =>
    spellingsOf(reference).flatMap((name) => index.filesOfLeading(namespace, name))
  const enclosing = outwards(reference.scope)
    .map(filesIn)
    .find((files) => files.length > 0)
  if (enclosing) return enclosing.map((path) => candidate(path, 'enclosing_namespace'))

  const usings = facts.references.filter(({ kind, bindings }) => kind === 'using' && !bindings)
  const written = usings.flatMap(({ spec, scope }) =>
    outwards(scope).map((outer) => qualify(outer, spec)),
  )
  const offers = [...new Set([...written, ...global])]
    .map(filesIn)
    .filter((files) => files.length > 0)
  return offers.length > 1
    ? ambiguous(offers.flat())
    : offers[0]?.map((path) => candidate(path, 'using'))
}
