// JavaScript and TypeScript.

import type { FileNames } from '../file-names.ts'
import { type Dialect, isBound, type Meaning, type Module } from '../meaning.ts'
import { isRequired, type Resolver } from '../resolver.ts'
import type { Binding } from '../scopes.ts'
import { edgesOf } from './imports.ts'

const SHARED = `
[(string) (template_string) (regex) (hash_bang_line)] @prose
(template_substitution) @code
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body) (class_declaration) (class)] @block
[(function_declaration) (generator_function_declaration) (function_expression) (generator_function) (method_definition)] @function
[(arrow_function) (class_static_block)] @lambda
(class_body) @class
(object) @literal

(import_clause (identifier) @import)
(namespace_import (identifier) @import)
(import_specifier name: (_) @import !alias)
(import_specifier name: (_) @source alias: (_) @import)
(export_specifier name: (_) @source alias: (_) @passed)
(export_statement (export_clause (export_specifier name: (_) @passed !alias)) source: (_))
(namespace_export (identifier) @passed)

(function_declaration name: (_) @func) @declaration
(generator_function_declaration name: (_) @func) @declaration
(function_expression name: (_) @local)
(generator_function name: (_) @local)
(class_declaration name: (_) @type) @declaration
(class name: (_) @local)
(method_definition name: (_) @func) @declaration
(pair key: (property_identifier) @local value: (_) @value)
(shorthand_property_identifier) @local
(variable_declarator name: (identifier) @local value: (_)? @value)
(variable_declaration (variable_declarator name: (_) @var))
(for_in_statement kind: _ left: (identifier) @local operator: "of" right: (_) @item)
(for_in_statement kind: _ left: (identifier) @local operator: "in")
(catch_clause parameter: (identifier) @local)
(arrow_function parameter: (_) @local)

(variable_declarator name: (object_pattern) @pattern value: (_) @value)
(shorthand_property_identifier_pattern) @local @destructured
(pair_pattern key: (property_identifier) @key)
(pair_pattern value: (identifier) @local)
(array_pattern (identifier) @local)
(rest_pattern (identifier) @local)
(assignment_pattern left: (identifier) @local)
(assignment_expression left: [(object_pattern) (array_pattern)] @assigned)
(statement_identifier) @keyword
["from" "as" "of" "get" "set" "static" "async" "await" "let" "yield" "using"] @keyword
`
const JSX = `
(jsx_text) @prose
(jsx_attribute (property_identifier) @key)
`
const UNTYPED = `
(formal_parameters (identifier) @local)
(field_definition property: (_) @local value: (_)? @value)
(class_heritage (_) @super)
(assignment_expression left: (member_expression object: (this) property: (_) @field) right: (_) @value)
`
const TYPED = `
(template_literal_type) @prose
(template_type) @code
(predefined_type) @keyword
(tuple_type (_ name: (identifier) @keyword))
["type" "declare" "namespace" "module" "global" "abstract" "readonly" "override" "satisfies" "keyof" "infer" "is" "asserts" "interface" "implements" "require" "accessor"] @keyword
[(abstract_class_declaration) (interface_declaration) (enum_declaration) (type_alias_declaration) (internal_module) (function_type) (constructor_type) (call_signature) (construct_signature) (conditional_type) (index_signature)] @block
[(function_signature) (method_signature) (abstract_method_signature)] @function
[(interface_body) (enum_body) (object_type)] @class
(internal_module body: (_) @namespace)
(ambient_declaration [(statement_block) (module)] @ambient)

(abstract_class_declaration name: (_) @type) @declaration
(interface_declaration name: (_) @type) @declaration
(enum_declaration name: (_) @type) @declaration
(type_alias_declaration name: (_) @type value: (_) @value) @declaration
(internal_module name: (identifier) @module) @declaration
(import_require_clause (identifier) @import)
(type_parameter name: (_) @local)
(mapped_type_clause name: (_) @local)
(index_signature name: (_) @local)
(infer_type . (type_identifier) @local)
(extends_clause value: (_) @super)
(implements_clause (_) @super)
(extends_type_clause type: (_) @super)

(function_declaration name: (_) @func return_type: (_) @is) @declaration
(function_signature name: (_) @func return_type: (_)? @is) @declaration
(method_definition name: (_) @func return_type: (_) @is) @declaration
(method_signature name: (_) @func return_type: (_)? @is) @declaration
(abstract_method_signature name: (_) @func return_type: (_)? @is) @declaration
(variable_declarator name: (identifier) @local type: (_) @is)
(variable_declarator name: (object_pattern) @pattern type: (_) @is value: (_)? @value)
(public_field_definition name: (_) @local type: (_)? @is value: (_)? @value)
(property_signature name: (_) @local type: (_)? @is)
(enum_body name: (_) @local)
(enum_assignment name: (_) @local)
(required_parameter pattern: [(identifier) (this)] @local type: (_)? @is)
(optional_parameter pattern: (identifier) @local type: (_)? @is)
(required_parameter pattern: (object_pattern) @pattern type: (_) @is)
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @property)
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @property)
`

/** Through these, a script reaches what other scripts declare. */
const GLOBAL_OBJECTS = /^(?:globalThis|global|self|module)$/

function exported(resolver: Resolver, path: string, name: string): Meaning {
  const origin = resolver.graph.origin(path, name)
  if (origin.kind === 'unknown') return undefined
  if (origin.kind === 'missing') return 'missing'
  if (origin.confidence !== 'certain') return undefined
  if (origin.kind === 'module') return moduleOf(resolver, origin.path)
  const file = resolver.file(origin.path)
  if (!file) return undefined
  const { local = name, line } = origin.export
  const declared = file.top.names.get(local)
  if (declared && (origin.export.local || resolver.graph.facts(file.path)?.esm))
    return resolver.follow(declared)
  // `exports.name = function () {}` binds nothing.
  const at = file
    .occurrences(origin.export.name)
    .find((offset) => file.lines.lineOf(offset) === line)
  if (at === undefined) return undefined
  const binding: Binding = {
    file,
    name: origin.export.name,
    at,
    kind: 'value',
    scope: file.top,
    visibleFrom: 0,
  }
  return resolver.once(file, `export ${at}`, () => [file.bindings.get(at) ?? binding])
}

function moduleOf(resolver: Resolver, path: string): Module {
  return { member: (name) => exported(resolver, path, name) }
}

function imported(resolver: Resolver, binding: Binding): Meaning {
  const { graph } = resolver
  const { file, name, at, source, scope } = binding
  if (!scope.names.get(name)?.includes(binding)) {
    const passes = /^[^}]*\}\s*from\b/.test(file.code.slice(at, at + 20_000)) || !source
    return passes
      ? exported(resolver, file.path, name)
      : resolver.lookUp(file, file.slice(source), at, 'any')
  }
  const { edges, imported: wanted, otherwise } = edgesOf(graph, binding, (local) => local === name)
  const [edge] = edges
  if (!edge || !wanted) return otherwise
  if (edge.evidence.confidence !== 'certain') return undefined
  const isCommon = !graph.facts(edge.to)?.esm
  if (wanted !== '*' && !(isCommon && wanted === 'default'))
    return exported(resolver, edge.to, wanted)
  const whole = isCommon ? exported(resolver, edge.to, 'default') : undefined
  return isBound(whole) ? whole : moduleOf(resolver, edge.to)
}

/** Whether the brackets around `at` are what a CommonJS module exports. */
export function isExportList(file: FileNames, at: number): boolean {
  return /\bmodule\.exports\s*=$/.test(file.expressions.before(file.expressions.opening(at)))
}

const script = {
  imported,
  beyond(resolver, file, scope, name) {
    if (scope !== file.top) return 'missing'
    if (name === 'exports') return moduleOf(resolver, file.path)
    return Object.hasOwn(globalThis, name) && !GLOBAL_OBJECTS.test(name) ? 'foreign' : 'missing'
  },
  special(resolver, file, name, at) {
    const before = file.expressions.before(at)
    const isDefault = name === 'default' && /\bexport$/.test(before)
    if (isDefault || /\bmodule\.exports\.$/.test(before)) return exported(resolver, file.path, name)
    // `<name>` in lower case is an element of HTML.
    if (
      /^[a-z]/.test(name) &&
      /(?:^|[^\w$)\]])<\/?$|<\/$/.test(file.code.slice(Math.max(0, at - 3), at)) &&
      file.code[at + name.length] !== '.'
    )
      return 'foreign'
    if (!file.keys.has(at)) return null
    const alias = /^\s*:\s*/.exec(file.code.slice(at + name.length, at + name.length + 40))
    const local = alias && file.bindings.get(at + name.length + alias[0].length)
    return local && isRequired(resolver.graph, local) ? resolver.follow([local]) : null
  },
  selves: { this: 'instance', super: 'parent' },
  generics: {
    same: ['Readonly', 'Required', 'Partial', 'NonNullable'],
    list: ['Array', 'ReadonlyArray', 'Set', 'ReadonlySet', 'Iterable'],
    pending: ['Promise'],
  },
  sealedTypes: [
    'string',
    'number',
    'boolean',
    'Map',
    'ReadonlyMap',
    'WeakMap',
    'WeakSet',
    'RegExp',
    'Date',
    'URL',
  ],
  universal:
    /^(?:toString|valueOf|constructor|hasOwnProperty|prototype|name|length|call|apply|bind)$/,
} satisfies Omit<Dialect, 'query'>

export const javascript: Dialect = { ...script, query: SHARED + UNTYPED + JSX }
export const typescript: Dialect = { ...script, query: SHARED + TYPED }
export const tsx: Dialect = { ...script, query: SHARED + TYPED + JSX }
