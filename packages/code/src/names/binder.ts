// Puts each name that a file's captures declare into the scope that it belongs to.
import type { Span } from '@forge/source'
import { type Captured, type Captures, type Coverage, coverage, KINDS } from './captures.ts'
import type { FileNames } from './file-names.ts'
import { type Binding, isShape, type Scope } from './scopes.ts'

export function bindAll(file: FileNames, { spans, matches }: Captured): void {
  attach(file, spans)
  const hoists = coverage(spans.var)
  const isAssigned = coverage(spans.assigned)
  const declared = matches.filter((captures) => KINDS.some((kind) => captures[kind]))
  // A pattern that knows the declaring node tells the scope, so it goes first.
  declared.sort((a, b) => Number(!a.declaration) - Number(!b.declaration))
  for (const captures of declared) bind(file, captures, hoists, isAssigned)
  for (const { from } of spans.property ?? []) promote(file, from)
  for (const { later, after } of matches) {
    if (!later || !after) continue
    const first = file.scopeAt(later.from)
    for (const [word] of file.slice(later).matchAll(/\w+/g)) {
      const binding = first.names.get(word)?.find(({ at }) => later.from <= at && at < later.to)
      if (binding) binding.visibleFrom = after.to
    }
  }
}

function attach(file: FileNames, spans: Captured['spans']): void {
  for (const span of [...(spans.super ?? []), ...(spans.embedded ?? [])]) {
    let around = file.scopeAt(span.from)
    while (around.from >= span.from && around.to <= span.to && around.parent) around = around.parent
    const body = around.kind === 'class' ? around : around.body
    if (body) body.supers = [...(body.supers ?? []), span]
  }
  for (const span of spans.owner ?? []) {
    const around = file.scopeAt(span.from)
    if (around.body) around.body.owner = span
  }
  for (const span of spans.outside ?? []) file.scopeAt(span.from - 1).outside ??= span
  for (const span of spans.opened ?? []) {
    const scope = file.scopeAt(span.from)
    scope.opened = [...(scope.opened ?? []), span]
  }
}

/** A parameter that declares a member too is one binding in both scopes. */
function promote(file: FileNames, at: number): void {
  const binding = file.bindings.get(at)
  const body = binding?.scope.body ?? binding?.scope.parent
  if (!binding || body?.kind !== 'class' || binding.scope === body) return
  binding.scope = body
  insert(body.names, binding)
  insert(file.members, binding)
}

function bind(file: FileNames, captures: Captures, hoists: Coverage, isAssigned: Coverage): void {
  const role = KINDS.find((kind) => captures[kind]) as (typeof KINDS)[number]
  const { from: at, to } = captures[role] as Span
  const { declaration, is, value, item, source, after, owner } = captures
  if (isAssigned(at)) return
  const kind =
    role === 'passed'
      ? 'import'
      : /local|hoisted|field/.test(role) && role !== 'nonlocal'
        ? 'value'
        : role
  const known = file.bindings.get(at)
  if (known) {
    // Several patterns may each tell a part.
    if (kind === 'func') known.kind = kind
    known.is ??= is
    known.value ??= value
    known.item ??= item
    if (after) known.visibleFrom = after.to
    return
  }

  let scope = file.scopeAt(at)
  let body: Scope | undefined
  while (
    declaration &&
    scope.kind !== 'class' &&
    scope.parent &&
    scope.from >= declaration.from &&
    scope.to <= declaration.to
  ) {
    body ??= scope.body
    scope = scope.parent
  }
  if (role === 'hoisted' || hoists(at) || (file.dialect?.hoists && role !== 'local')) {
    while (scope.kind === 'block' && scope.parent) scope = scope.parent
  }
  if (role === 'field') while (scope.kind !== 'class' && scope.parent) scope = scope.parent
  if (role === 'field' && scope.kind !== 'class') return
  // Go writes a method apart from its type.
  if (owner) scope = { kind: 'class', from: at, to, parent: scope, names: new Map(), owner }

  const name = file.text.slice(at, to)
  const visibleFrom = role === 'field' ? Infinity : (after?.to ?? 0)
  const binding = {
    file,
    name,
    at,
    kind,
    scope,
    visibleFrom,
    is,
    value,
    item,
    source,
    body,
  } as Binding
  file.bindings.set(at, binding)
  if (source && source.from < at) file.bindings.set(source.from, binding)
  if (body) body.declaration = binding
  if (role === 'passed') return
  insert(scope.names, binding)
  if (isShape(scope)) insert(file.members, binding)
}

/** Matches come as their nodes end, so the order of the text is restored here. */
function insert(names: Map<string, Binding[]>, binding: Binding): void {
  const list = names.get(binding.name)
  if (!list) names.set(binding.name, [binding])
  else list.splice(list.findLastIndex(({ at }) => at < binding.at) + 1, 0, binding)
}
