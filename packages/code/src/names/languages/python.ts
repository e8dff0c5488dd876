import { posix } from 'node:path'
import type { FileNames } from '../file-names.ts'
import { type Dialect, firstOf, type Meaning, type Module } from '../meaning.ts'
import type { Resolver } from '../resolver.ts'
import type { Binding } from '../scopes.ts'
import { edgesOf } from './imports.ts'

const QUERY = `
(string) @prose
(interpolation) @code
(type) @annotation
((call function: (_) @callee arguments: (_ . (string) @annotation)) (#match? @callee "^(t|typing)[.]cast$|^cast$"))
((call function: (_) @callee arguments: (_ (keyword_argument value: (string) @annotation))) (#match? @callee "TypeVar$"))
((subscript value: (_) @generic subscript: (string) @annotation) (#match? @generic "^(t[.]|typing[.])?(Optional|Union|Type|List|Sequence|Iterable|Iterator)$"))
((_ left: (identifier) @all right: [(list) (tuple)] @annotation) (#eq? @all "__all__"))
(function_definition body: (_) @start) @function
(lambda body: (_) @start) @lambda
[(class_definition) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @block
(_ body: (_) . (comment)* . (for_in_clause right: (_) @outside))
(class_definition body: (_) @class)
(class_definition superclasses: (_ [(identifier) (attribute) (subscript) (call)] @super))

(import_statement name: (dotted_name . (identifier) @import))
(import_from_statement name: (dotted_name (identifier) @import))
(import_statement name: (aliased_import alias: (_) @import))
(import_from_statement name: (aliased_import name: (_) @source alias: (_) @import))
[(global_statement (identifier) @nonlocal) (nonlocal_statement (identifier) @nonlocal)]

(class_definition name: (_) @type) @declaration
(function_definition name: (_) @func return_type: (_)? @is) @declaration
(parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(typed_parameter . (identifier) @local type: (_) @is)
(default_parameter name: (identifier) @local)
(typed_default_parameter name: (identifier) @local type: (_) @is)
(parameters [(list_splat_pattern (identifier) @local) (dictionary_splat_pattern (identifier) @local)])
(typed_parameter [(list_splat_pattern (identifier) @local) (dictionary_splat_pattern (identifier) @local)])
(assignment left: (identifier) @hoisted type: (_)? @is right: (_)? @value) @after
((assignment left: (attribute object: (identifier) @self attribute: (_) @field) type: (_)? @is right: (_)? @value) (#eq? @self "self"))
((pattern_list (attribute object: (identifier) @self attribute: (_) @field)) (#eq? @self "self"))
(augmented_assignment left: (identifier) @hoisted)
(pattern_list (identifier) @local)
(tuple_pattern (identifier) @local)
(for_statement left: (identifier) @hoisted right: (_) @item)
(for_in_clause left: (identifier) @local)
(named_expression name: (_) @hoisted value: (_) @value)
(as_pattern_target (identifier) @hoisted)
(case_pattern (dotted_name . (identifier) @hoisted .))
(keyword_argument name: (_) @key)
(keyword_pattern . (identifier) @key)
(class_pattern (dotted_name) @is "(" @pattern)
["match" "case" "type"] @keyword
`
const FORMS = ['/__init__.py', '.py', '/__init__.pyi', '.pyi']

/** `stem` is the module's path without an extension. */
function moduleAt(resolver: Resolver, stem: string): Module {
  const fileOf = (module: string) =>
    FORMS.map((form) => posix.join('.', module + form)).find((path) =>
      resolver.graph.files.has(path),
    )
  return {
    member(name, space) {
      const path = fileOf(stem)
      const file = path === undefined ? undefined : resolver.file(path)
      const child = posix.join(stem, name)
      // `from . import name` in a package names its submodule, not itself.
      const own = file && resolver.inScope(file, file.top, name, space)
      if (typeof own !== 'object' && fileOf(child)) return moduleAt(resolver, child)
      return file?.top.names.has('__getattr__') && own === 'missing' ? undefined : own
    },
  }
}

/** Whether the name at `at` starts the module of a `from … import`, and so is no variable. */
export function startsModule({ path, code, lines }: FileNames, at: number): boolean {
  return /\.pyi?$/.test(path) && /^\s*from\s+\.*$/.test(code.slice(lines.lineStart(at), at))
}

const stemOf = (path: string) => path.replace(/(?:(?:^|\/)__init__)?\.pyi?$/, '')

function imported(resolver: Resolver, binding: Binding): Meaning {
  const { name, file, at } = binding
  const fits = (local = '') => local === name || local.startsWith(`${name}.`)
  const { edges, imported: wanted, otherwise } = edgesOf(resolver.graph, binding, fits)
  const [edge] = edges
  if (!edge || !wanted) return otherwise
  if (edge.evidence.basis === 'submodule') {
    const own = edges.find(({ bindings }) => bindings?.[0]?.local === name)
    return own && moduleAt(resolver, stemOf(own.to))
  }
  if (wanted !== '*') return moduleAt(resolver, stemOf(edge.to)).member(wanted, 'any')
  // `import a.b.c` binds `a`.
  const isAliased = /\sas$/.test(file.expressions.before(at))
  const up = isAliased ? 0 : edge.spec.split('.').length - 1
  return moduleAt(resolver, posix.join(stemOf(edge.to), '../'.repeat(up), '.').replace(/\/$/, ''))
}

export const python: Dialect = {
  query: QUERY,
  imported,
  beyond(resolver, { path }, _scope, name) {
    const { graph } = resolver
    const stars =
      graph
        .facts(path)
        ?.references.filter(({ bindings }) => bindings?.some(({ local }) => !local)) ?? []
    const opened = firstOf(stars.reverse(), ({ spec }) => {
      const edge = graph.dependencies(path).find((one) => one.spec === spec)
      if (name.startsWith('_')) return 'missing'
      return edge && moduleAt(resolver, stemOf(edge.to)).member(name, 'any')
    })
    return opened === 'missing' && python.sealedTypes?.includes(name) ? 'foreign' : opened
  },
  special(_resolver, file, _name, at) {
    // The parts of a module's name are no uses of what has the same name.
    const line = file.code.slice(file.lines.lineStart(at), at)
    return /^\s*(?:from\s+[\w.]*|import\s+(?:[\w.]+(?:\s+as\s+\w+)?\s*,\s*)*[\w.]*)$/.test(line)
      ? 'foreign'
      : null
  },
  selves: { super: 'parent' },
  generics: {
    same: ['Optional', 'Final', 'ClassVar'],
    list: ['list', 'List', 'set', 'Set', 'Sequence', 'Iterable', 'Iterator'],
  },
  sealedTypes: [
    'str',
    'bytes',
    'int',
    'float',
    'bool',
    'list',
    'set',
    'frozenset',
    'tuple',
    'dict',
  ],
  classScope: 'own',
  hoists: true,
  slices: true,
  universal: /^__\w+__$/,
}
