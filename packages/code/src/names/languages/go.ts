import { posix } from 'node:path'
import type { FileNames } from '../file-names.ts'
import { type Dialect, firstOf, isBound, type Meaning } from '../meaning.ts'
import type { Resolver } from '../resolver.ts'

const QUERY = `
[(interpreted_string_literal) (raw_string_literal) (rune_literal) (label_name) (package_clause)] @prose
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case) (type_case) (default_case) (communication_case) (type_spec)] @block
[(function_declaration) (method_declaration) (func_literal) (function_type) (method_elem)] @function
[(struct_type) (interface_type)] @class

(function_declaration name: (_) @func) @declaration
(method_declaration receiver: (_ (parameter_declaration type: (_) @owner)) name: (_) @func) @declaration
(method_elem name: (_) @func) @declaration
(_ name: (_) @func parameters: (_) result: [(type_identifier) (pointer_type) (qualified_type) (slice_type) (generic_type)] @is)
(_ name: (_) @func parameters: (_) result: (parameter_list . (parameter_declaration type: (_) @is)))
(type_spec name: (_) @type type: (_) @is) @declaration
(type_alias name: (_) @type type: (_) @value)
(field_declaration name: (_) @local type: (_) @is)
(field_declaration !name type: (_) @embedded)
(interface_type (type_elem . (_) @embedded .))
(type_parameter_declaration name: (_) @local)
(parameter_declaration name: (_) @local type: (_) @is @after)
(variadic_parameter_declaration name: (_) @local)
(const_spec name: (_) @local) @after
(var_spec name: (_) @local) @after
(var_spec name: (_) @local type: (_) @is)
(var_spec . name: (_) @local !type value: (_ . (_) @value))
(short_var_declaration left: (_ (identifier) @local)) @after
(short_var_declaration left: (_ . (identifier) @local) right: (_ . (_) @value))
(range_clause left: (_ (identifier) @local) ":=") @after
(range_clause left: (_ (_) (identifier) @local) ":=" right: (_) @item)
(receive_statement left: (_ (identifier) @local) ":=") @after
(type_switch_statement alias: (_ (identifier) @local) value: (_) @after)
(keyed_element . (literal_element (identifier) @key))
`

/** The files of each folder. */
function foldersOf(resolver: Resolver): Map<string, string[]> {
  const group = () =>
    Map.groupBy(
      resolver.graph.sources.filter((path) => path.endsWith('.go')),
      (path) => posix.dirname(path),
    )
  return resolver.once(resolver, 'go folders', group) ?? new Map()
}

const declaredBy = (resolver: Resolver, path: string) => resolver.graph.facts(path)?.declares ?? []

function packageOf(resolver: Resolver, path: string): string[] {
  const [name] = declaredBy(resolver, path)
  const siblings = foldersOf(resolver).get(posix.dirname(path)) ?? []
  const isBuilt = (file: string) => declaredBy(resolver, file)[1] !== 'never'
  if (!isBuilt(path)) return [path]
  return siblings.filter((file) => declaredBy(resolver, file)[0] === name && isBuilt(file))
}

/** Files for different platforms may each declare it. They are one symbol. */
function declaredIn(resolver: Resolver, paths: readonly string[], name: string): Meaning {
  const files = paths
    .filter((path) => declaredBy(resolver, path).includes(name, 2))
    .map((path) => resolver.file(path))
  if (files.includes(undefined)) return undefined
  const bindings = files.flatMap((file) => file?.top.names.get(name) ?? [])
  return bindings.length > 0 ? bindings : 'missing'
}

function importsOf(resolver: Resolver, file: FileNames) {
  const { graph } = resolver
  const list = () => {
    const edges = Map.groupBy(graph.dependencies(file.path), ({ spec }) => spec)
    const references = graph.facts(file.path)?.references.filter(({ kind }) => kind === 'import')
    return references?.map(({ spec, bindings }) => {
      const first = edges.get(spec)?.[0]?.to
      const guess = spec.replace(/\/v\d+$|\.v\d+$/, '').replace(/.*[/-]/, '')
      const local = bindings?.[0]?.local ?? (first ? declaredBy(resolver, first)[0] : guess)
      const isForeign = graph
        .unresolved(file.path)
        .some((one) => one.spec === spec && one.reason === 'external_package')
      // Its own tests may add to a package for the tests beside it.
      const paths =
        first &&
        packageOf(resolver, first).filter(
          (path) => !path.endsWith('_test.go') || posix.dirname(path) === posix.dirname(file.path),
        )
      const member = (name: string): Meaning =>
        paths ? declaredIn(resolver, paths, name) : isForeign ? 'foreign' : undefined
      return { local, member }
    })
  }
  return resolver.once(file, 'imports', list) ?? []
}

export const go: Dialect = {
  query: QUERY,
  beyond(resolver, file, _scope, name) {
    const imports = importsOf(resolver, file)
    const own =
      imports.find(({ local }) => local === name) ??
      declaredIn(resolver, packageOf(resolver, file.path), name)
    return own === 'missing'
      ? firstOf(
          imports.filter(({ local }) => local === '.'),
          ({ member }) => member(name),
        )
      : own
  },
  special(resolver, file, name, at) {
    if (file.top.names.get(name)?.some((binding) => binding.at === at)) {
      return name === 'init' || name === '_'
        ? null
        : declaredIn(resolver, packageOf(resolver, file.path), name)
    }
    if (!file.keys.has(at)) return null
    // The key of a map or an array is an expression.
    const open = file.expressions.opening(at)
    const member = resolver.keyAt(file, name, at)
    if (isBound(member) || member === 'foreign') return member
    const isExpression = /\][\w.*]*$/.test(file.expressions.before(open))
    const variable = resolver.lookUp(file, name, at, 'any')
    return isExpression ? variable : undefined
  },
  extending: (resolver, { file }, name) =>
    packageOf(resolver, file.path).filter((path) =>
      resolver
        .once(resolver, `text ${path}`, () => resolver.graph.read(path)?.text)
        ?.includes(`) ${name}`),
    ),
  slices: true,
  structural: true,
}
