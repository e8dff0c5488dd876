import type { FileNames } from '../file-names.ts'
import { type Dialect, firstOf, isBound, type Meaning, type Module } from '../meaning.ts'
import type { Resolver } from '../resolver.ts'
import { type Binding, isShape, type Scope } from '../scopes.ts'

const PATTERNS =
  'tuple_pattern tuple_struct_pattern slice_pattern ref_pattern mut_pattern reference_pattern captured_pattern or_pattern match_pattern closure_parameters'
const LOWER = '(#match? @local "^[a-z_]")'

const QUERY = `
[(string_literal) (raw_string_literal) (char_literal) (lifetime) (line_comment) (block_comment)] @prose
[(block) (match_arm) (if_expression) (while_expression) (for_expression) (struct_item) (enum_item) (union_item) (trait_item) (impl_item) (mod_item) (type_item) (enum_variant)] @block
[(function_item) (function_signature_item) (closure_expression)] @function
[(field_declaration_list) (enum_variant_list)] @class
(trait_item body: (_) @class)
(impl_item body: (_) @class)
(mod_item body: (_) @namespace)
(impl_item type: (_) @owner)
(impl_item trait: (_) @super)
(trait_item bounds: (_ [(type_identifier) (scoped_type_identifier) (generic_type)] @super))

(use_declaration argument: [(identifier) @import (scoped_identifier name: (_) @import)])
(use_list [(identifier) @import (scoped_identifier name: (_) @import)])
(scoped_use_list path: [(identifier) @import (scoped_identifier name: (_) @import)] list: (_ (self)))
(use_as_clause path: [(identifier) @source (scoped_identifier name: (_) @source)] alias: (_) @import)
(use_wildcard (_) @opened)

(mod_item name: (_) @module) @declaration
(struct_item name: (_) @type) @declaration
(enum_item name: (_) @type) @declaration
(union_item name: (_) @type) @declaration
(trait_item name: (_) @type) @declaration
(enum_variant name: (_) @type) @declaration
(type_item name: (_) @type type: (_) @value) @declaration
(associated_type name: (_) @type)
(function_item name: (_) @func return_type: (_)? @is) @declaration
(function_signature_item name: (_) @func return_type: (_)? @is) @declaration
(const_item name: (_) @local type: (_) @is)
(static_item name: (_) @local type: (_) @is)
(field_declaration name: (_) @local type: (_) @is)
(type_parameter name: (_) @type)
(parameter pattern: (identifier) @local type: (_) @is)
(let_declaration pattern: (identifier) @local type: (_)? @is value: (_)? @value) @after
(let_declaration pattern: (_) @later) @after
(let_condition pattern: (_) @later) @after
(for_expression pattern: (identifier) @local value: (_) @item @after)
${PATTERNS.split(' ')
  .map((node) => `((${node} (identifier) @local) ${LOWER})`)
  .join('\n')}
((field_pattern pattern: (identifier) @local) ${LOWER})
(field_pattern name: (shorthand_field_identifier) @local @destructured)
(field_pattern name: (field_identifier) @key)
(attribute . (identifier) @keyword)
((attribute (identifier) @name arguments: (_) @prose) (#match? @name "^(cfg|allow|warn|deny|doc|inline|repr)$"))
(token_tree (identifier) @token)
["union" "default" "raw"] @keyword
(field_initializer field: (_) @key)
(shorthand_field_initializer (identifier) @key)
`

function moduleOf(
  resolver: Resolver,
  file: FileNames | undefined,
  scope = file?.top,
): Module | undefined {
  return (
    file &&
    scope && {
      member: (name, space) =>
        name === 'self'
          ? moduleOf(resolver, file, scope)
          : resolver.inScope(file, scope, name, space),
      hides: (name, other, { from }) =>
        scope.names.get(name)?.some(isPublic) === false &&
        (other === file
          ? from < scope.from || from >= scope.to
          : !ancestorsOf(resolver, other.path).includes(file.path)),
    }
  )
}

function isPublic({ file: { code, expressions }, at }: Binding): boolean {
  let start = at
  while (code.startsWith('::{', expressions.opening(start) - 2)) start = expressions.opening(start)
  return /\bpub\b[^;{}]*$/.test(expressions.before(start, 300))
}

function parentOf(resolver: Resolver, path: string): string | undefined {
  return resolver.graph.dependants(path).find(({ kind }) => kind.startsWith('mod'))?.from
}

/** The file itself, and those above it up to the crate's root. */
function ancestorsOf(resolver: Resolver, path: string): string[] {
  const seen = new Set([path])
  for (const each of seen) seen.add(parentOf(resolver, each) ?? each)
  return [...seen]
}

const rootOf = (resolver: Resolver, path: string) => ancestorsOf(resolver, path).at(-1) as string

function namespaceAround(scope: Scope | undefined): Scope | undefined {
  return !scope || scope.kind === 'namespace' ? scope : namespaceAround(scope.parent)
}

/** Another crate, by the name that this file's paths give it. */
function crateOf(resolver: Resolver, file: FileNames, name: string): Meaning {
  const { graph } = resolver
  const starts = ({ spec }: { spec: string }) => new RegExp(`^(::)?${name}\\b`).test(spec)
  const edge = graph.dependencies(file.path).find((one) => one.evidence.config && starts(one))
  if (edge) return moduleOf(resolver, resolver.file(rootOf(resolver, edge.to)))
  const isForeign =
    /^(std|core|alloc)$/.test(name) ||
    graph.unresolved(file.path).some((one) => one.reason === 'external_package' && starts(one))
  return isForeign ? { member: () => 'foreign' } : 'missing'
}

export const rust: Dialect = {
  query: QUERY,
  beyond(resolver, file, scope, name, space) {
    if (scope.kind === 'namespace') {
      if (name === 'self') return moduleOf(resolver, file, scope)
      if (name === 'crate') return moduleOf(resolver, resolver.file(rootOf(resolver, file.path)))
      if (name === 'super') {
        if (scope !== file.top) return moduleOf(resolver, file, namespaceAround(scope.parent))
        const parent = parentOf(resolver, file.path)
        const home = parent === undefined ? undefined : resolver.file(parent)
        const edge = resolver.graph
          .dependants(file.path)
          .find(({ from, kind }) => from === parent && kind.startsWith('mod'))
        return moduleOf(
          resolver,
          home,
          namespaceAround(home?.scopeAt(home.lines.endOf(edge?.line ?? 1) - 1)),
        )
      }
      const other = space === 'type' ? crateOf(resolver, file, name) : 'missing'
      if (other !== 'missing') return other
    }
    const opened = (scope.opened ?? []).map(({ to }) => {
      const path = file.expressions.endingAt(to)
      const owner = path && resolver.values.of(file, path, 'type')
      const isHidden =
        typeof owner === 'object' && 'module' in owner && owner.module.hides?.(name, file, scope)
      return isHidden ? 'missing' : resolver.memberOf(owner, name, space, true)
    })
    // Globs that bring the same name compile only if `cfg` leaves one of them.
    const twins = new Set(opened.filter(isBound).flat())
    return twins.size > 0 ? [...twins] : firstOf(opened, (meaning) => meaning)
  },
  special(_resolver, file, name, at) {
    // Macros are in scope by where they stand, and a template is read where it is used.
    const isMacro = /^!(?!=)/.test(file.code.slice(at + name.length, at + name.length + 2))
    return isMacro ? undefined : null
  },
  module(resolver, { file, at }) {
    const line = file.lines.lineOf(at)
    const edges = resolver.graph
      .dependencies(file.path)
      .filter((edge) => edge.line === line && edge.kind.startsWith('mod'))
    return edges.length === 1 && edges[0]
      ? moduleOf(resolver, resolver.file(edges[0].to))
      : undefined
  },
  extending(resolver, type, name) {
    const header = new RegExp(`\\bimpl\\b[^{;]*\\b${type.name}\\b`)
    const holders = () =>
      resolver.containing(type.name).flatMap((path) => {
        const text = path.endsWith('.rs') ? (resolver.graph.read(path)?.text ?? '') : ''
        return header.test(text) ? { path, text } : []
      })
    return (resolver.once(type, 'impls', holders) ?? [])
      .filter(({ text }) => text.includes(name))
      .map(({ path }) => path)
  },
  fits: ({ kind, scope }, space) =>
    kind !== 'module' &&
    (!isShape(scope) || kind === 'type' || (kind === 'func') === (space === 'call')),
  selves: { self: 'instance', Self: 'class' },
  generics: {
    same: ['Box', 'Rc', 'Arc'],
    list: ['Vec', 'VecDeque'],
    pending: ['Option', 'Result'],
  },
  closedModules: true,
  usesPaths: true,
  // A trait that is implemented anywhere may bring any method.
  universal: /./,
}
