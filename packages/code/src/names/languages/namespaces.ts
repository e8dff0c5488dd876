// Java and C#, in which files do not import files: a type is found by its package or namespace.

import type { FileNames } from '../file-names.ts'
import { type Dialect, firstOf, isBound, type Meaning, type Module } from '../meaning.ts'
import type { Resolver } from '../resolver.ts'
import { type Binding, isShape } from '../scopes.ts'

const each = (nodes: string, pattern: string) =>
  nodes
    .split(' ')
    .map((node) => pattern.replace('$', node))
    .join('\n')

const JAVA_TYPES =
  'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration'
const JAVA = `
[(string_literal) (character_literal) (package_declaration)] @prose
[(block) (constructor_body) (switch_block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (object_creation_expression) (enum_constant)] @block
[(method_declaration) (constructor_declaration) (lambda_expression)] @function
[(class_body) (interface_body) (enum_body) (annotation_type_body)] @class
${each(JAVA_TYPES, '($ name: (_) @type) @declaration @block')}
(superclass (_) @super)
(type_list (_) @super)
(object_creation_expression type: (_) @super (class_body))
(import_declaration (scoped_identifier name: (_) @import) . ";")
(import_declaration (_) @opened . (asterisk))
(method_declaration type: (_) @is name: (_) @func) @declaration
(annotation_type_element_declaration name: (_) @func)
(enum_constant name: (_) @local) @declaration
(type_parameter . (type_identifier) @type)
(field_declaration type: (_) @is declarator: (_ name: (_) @local))
(constant_declaration type: (_) @is declarator: (_ name: (_) @local))
(local_variable_declaration type: (_) @is declarator: (_ name: (_) @local @after value: (_)? @value))
(formal_parameter type: (_) @is name: (_) @local)
(record_declaration parameters: (_ (formal_parameter name: (_) @property)))
(spread_parameter (variable_declarator name: (_) @local))
(catch_formal_parameter name: (_) @local)
(enhanced_for_statement type: (_) @is name: (_) @local value: (_) @item @after)
(resource type: (_) @is name: (_) @local value: (_) @value)
(lambda_expression parameters: [(identifier) @local (inferred_parameters (identifier) @local)])
(instanceof_expression right: (_) @is name: (_) @local @after)
(type_pattern (identifier) @local)
(record_pattern_component (identifier) @local)
(element_value_pair key: (_) @key)
[(labeled_statement . (identifier) @keyword) (break_statement (identifier) @keyword) (continue_statement (identifier) @keyword)]
["record" "yield" "sealed" "permits" "when"] @keyword
`
const CSHARP_TYPES =
  'class_declaration interface_declaration enum_declaration record_declaration struct_declaration delegate_declaration'
const CSHARP = `
[(string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal) (interpolated_string_expression) (preproc_arg)] @prose
(interpolation) @code
[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_section) (switch_expression_arm) (query_expression)] @block
[(method_declaration) (constructor_declaration) (operator_declaration) (indexer_declaration) (local_function_statement) (lambda_expression) (anonymous_method_expression) (accessor_list) (arrow_expression_clause)] @function
${each(CSHARP_TYPES, '($ name: (_) @type) @declaration @block')}
${each('class_declaration interface_declaration record_declaration struct_declaration enum_declaration', '($ body: (_) @class)')}
(base_list [(identifier) (qualified_name) (generic_name)] @super)
(using_directive name: (_) @import (_) @source .)
(method_declaration returns: (_) @is name: (_) @func) @declaration
(local_function_statement type: (_) @is name: (_) @func) @declaration
(property_declaration type: (_) @is name: (_) @local)
(event_declaration name: (_) @local)
(enum_member_declaration name: (_) @local)
(type_parameter name: (_) @type)
(variable_declaration type: (_) @is (variable_declarator name: (_) @local))
(variable_declarator name: (_) @local "=" . (_) @value)
(parameter type: (_)? @is name: (_) @local)
(record_declaration (parameter_list (parameter name: (_) @property)))
(implicit_parameter) @local
(foreach_statement type: (_) @is left: (identifier) @local right: (_) @item)
${each('declaration_expression declaration_pattern catch_declaration', '($ type: (_) @is name: (_) @local)')}
${each('tuple_pattern from_clause parameter_list recursive_pattern', '($ name: (_) @local)')}
(argument name: (_) @key)
["get" "set" "init" "add" "remove" "where" "select" "from" "let" "join" "on" "into" "group" "by" "when" "record" "async" "await" "partial" "required"] @keyword
(initializer_expression (assignment_expression left: (identifier) @key))
(anonymous_object_creation_expression (identifier) @key . "=")
(subpattern . (identifier) @key . ":")
`

const join = (...parts: string[]) => parts.filter(Boolean).join('.')

/** The files of each top-level type by its full name, and every namespace that leads to one. */
function indexOf(resolver: Resolver, extension: string) {
  const build = () => {
    const types = new Map<string, string[]>()
    const namespaces = new Set<string>()
    const globalUsings = new Set<string>()
    for (const path of resolver.graph.sources.filter((one) => one.endsWith(extension))) {
      for (const entry of new Set(resolver.graph.facts(path)?.declares)) {
        const [namespace = '', name = ''] = entry.split(' ')
        if (namespace === '<global>') globalUsings.add(name)
        if (namespace === '<global>' || name.includes('.')) continue
        types.set(join(namespace, name), [...(types.get(join(namespace, name)) ?? []), path])
        for (const outer of outwards(namespace)) namespaces.add(outer)
      }
    }
    return { types, namespaces, globalUsings }
  }
  return resolver.once(resolver, `types ${extension}`, build) as ReturnType<typeof build>
}

/** `A.B` gives `A.B`, `A` and the global namespace. */
function outwards(namespace: string): string[] {
  const parts = namespace.split('.').filter(Boolean)
  return [...parts.map((_, dropped) => join(...parts.slice(0, parts.length - dropped))), '']
}

function namespaceOf(resolver: Resolver, from: FileNames, namespace: string): Module {
  const extension = from.path.slice(from.path.lastIndexOf('.'))
  const { types, namespaces } = indexOf(resolver, extension)
  return {
    member(name) {
      const full = join(namespace, name)
      const paths = types.get(full)
      if (!paths) return namespaces.has(full) ? namespaceOf(resolver, from, full) : 'missing'
      const found = paths.flatMap(
        (path) =>
          resolver
            .file(path)
            ?.top.names.get(name)
            ?.filter(({ kind }) => kind === 'type') ?? [],
      )
      // Two modules of a build may each have a type of that name, and C# one for each arity.
      const isOne =
        found.length === 1 ||
        found.every(({ file, at }) => /\bpartial\s+\w+$/.test(file.expressions.before(at)))
      return found.length > 0 && isOne ? found : undefined
    },
  }
}

const namespacesIn = (resolver: Resolver, { path }: FileNames) => [
  ...new Set(
    resolver.graph
      .facts(path)
      ?.declares?.map((entry) => entry.split(' ')[0] as string)
      .filter((name) => name !== '<global>'),
  ),
]

/** What a dotted name means from the global namespace. What we do not hold is foreign. */
function byFullName(resolver: Resolver, file: FileNames, full: string): Meaning {
  let meaning: Meaning = namespaceOf(resolver, file, '')
  for (const name of full.split('.')) {
    if (typeof meaning !== 'object') break
    meaning = isBound(meaning)
      ? resolver.inShape(meaning, name, 'any')
      : meaning.member(name, 'any')
  }
  return meaning
}

function inOpened(
  resolver: Resolver,
  file: FileNames,
  full: string,
  name: string,
  space: Parameters<Module['member']>[1],
): Meaning {
  const opened = byFullName(resolver, file, full)
  if (typeof opened !== 'object') return opened
  return isBound(opened)
    ? resolver.inShape(opened, name, space)
    : /^[A-Z]/.test(name)
      ? opened.member(name, space)
      : 'missing'
}

const fullNameBefore = (file: FileNames, end: number) =>
  /[\w.]+$/.exec(file.code.slice(Math.max(0, end - 400), end))?.[0] ?? ''

const shared = {
  classScope: 'members',
  imported(resolver, { file, at, name, source }) {
    const full = source ? file.slice(source) : fullNameBefore(file, at + name.length)
    const meaning = byFullName(resolver, file, full)
    const isOurs = typeof byFullName(resolver, file, full.replace(/\.\w+$/, '')) === 'object'
    return meaning === 'missing' && !isOurs ? 'foreign' : meaning
  },
} satisfies Partial<Dialect>

export const java: Dialect = {
  ...shared,
  query: JAVA,
  beyond(resolver, file, scope, name, space) {
    const [home = ''] = namespacesIn(resolver, file)
    const own = space === 'call' ? 'missing' : namespaceOf(resolver, file, home).member(name, space)
    if (own === undefined || isBound(own)) return own
    const opened = firstOf(scope.opened ?? [], (span) =>
      inOpened(resolver, file, file.slice(span), name, space),
    )
    return opened === 'missing' && space !== 'call'
      ? namespaceOf(resolver, file, '').member(name, space)
      : opened
  },
  special(resolver, file, name, at) {
    if (
      /^\s*import\s/.test(file.code.slice(file.lines.lineStart(at), at)) &&
      !file.bindings.has(at)
    ) {
      return byFullName(resolver, file, fullNameBefore(file, at + name.length))
    }
    // A label may be a constant of whatever enum is switched on.
    return /\bcase(\s+\w+\s*,)*$/.test(file.expressions.before(at, 200)) ? undefined : null
  },
  fits: ({ kind, at, scope }, space) =>
    (kind === 'func') === (space === 'call') ||
    (kind === 'type' && /call/.test(space)) ||
    // A record's component is a field and its accessor.
    (kind === 'value' && scope.kind === 'class' && at < scope.from),
  selves: { this: 'instance', super: 'parent' },
  typeNames: /^[A-Z]\w*[a-z]/,
  generics: { list: ['List', 'Set', 'Collection', 'Iterable', 'ArrayList'] },
  universal:
    /^(?:toString|equals|hashCode|getClass|clone|values|valueOf|name|ordinal|[gs]et[A-Z].*|is[A-Z].*|builder)$/,
}

export const csharp: Dialect = {
  ...shared,
  query: CSHARP,
  beyond(resolver, file, _scope, name, space) {
    const homes = namespacesIn(resolver, file)
    if (homes.length > 1) return undefined
    const outer = outwards(homes[0] ?? '')
    const own = firstOf(outer, (namespace) =>
      namespaceOf(resolver, file, namespace).member(name, space),
    )
    if (own !== 'missing') return own
    const usings = resolver.graph
      .facts(file.path)
      ?.references.filter(({ kind, bindings }) => kind === 'using' && !bindings)
    const opened = [
      ...(usings ?? []).map(({ spec }) => spec),
      ...indexOf(resolver, '.cs').globalUsings,
    ]
    const found = [...new Set(opened)]
      .map((full) =>
        firstOf(outer, (namespace) => inOpened(resolver, file, join(namespace, full), name, space)),
      )
      .filter((meaning) => meaning !== 'missing')
    return found.length > 1
      ? undefined
      : found.length === 0
        ? 'missing'
        : isBound(found[0])
          ? found[0]
          : undefined
  },
  special(resolver, file, name, at) {
    if (file.bindings.has(at) || file.keys.has(at) || /\.$/.test(file.expressions.before(at)))
      return null
    // In `Color Color`, a mention of the name may mean either.
    const member = resolver.lookUp(file, name, at, 'value')
    const isTwofold =
      isBound(member) &&
      member.some(
        ({ file: home, is, kind }) =>
          kind === 'value' && is && home.slice(is).replace('?', '') === name,
      )
    return isTwofold && !/^[=;,)]/.test(file.expressions.after(at + name.length)) ? undefined : null
  },
  parts(resolver, type): Binding[] {
    const [home = ''] = namespacesIn(resolver, type.file)
    const all = isShape(type.scope)
      ? undefined
      : namespaceOf(resolver, type.file, home).member(type.name, 'type')
    return isBound(all) && all.includes(type) ? all : [type]
  },
  fits: () => true,
  selves: { this: 'instance', base: 'parent' },
  generics: {
    list: ['List', 'IList', 'IEnumerable', 'IReadOnlyList'],
    pending: ['Task', 'ValueTask'],
  },
  // An extension method may bring any name.
  universal: /./,
}
