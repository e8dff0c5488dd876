// A constructor is used without its name: by calling its class, a class that inherits it, or `super`.
import type { FileNames } from '../names/file-names.ts'
import { isBound } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import type { Binding, Scope } from '../names/scopes.ts'
import { byPlace, type Definition, definitionAt, placeOf, type Use } from '../places.ts'
import type { Project } from '../project.ts'
import { findUses, type Uses, type UsesOptions } from './uses.ts'

/** As `findUses`, which gives only the places that spell the name. */
export async function findAllUses(
  project: Project,
  resolver: Resolver,
  definition: Definition,
  options: UsesOptions,
): Promise<Uses> {
  const { name, nameFrom } = definition
  const home = await resolver.settle(() => resolver.file(definition.file))
  const owner = home?.bindings.get(nameFrom)?.scope.declaration
  const spelled = await findUses(project, resolver, definition, options)
  if (!/^(?:constructor|__init__)$/.test(name) || !owner?.name) return spelled

  // `error.constructor` is the class, and calls nothing.
  const uses = name === 'constructor' ? [] : spelled.uses
  const gaps = new Set(spelled.gaps)
  const classes = new Set([owner])
  for (const type of classes) {
    const own = definitionAt(type.file, type.at, type.name)
    const found = await findUses(project, resolver, own, options)
    for (const gap of found.gaps) gaps.add(gap)
    for (const use of found.uses) {
      const file = resolver.file(use.file) as FileNames
      const child = childAt(file, use)
      if (!child) {
        if (use.role === 'call') uses.push(use)
      } else if (await inherits(resolver, child, name, owner)) classes.add(child)
      else if (name === 'constructor') uses.push(...superCalls(file, child, use))
    }
  }
  return { ...spelled, uses: uses.sort(byPlace), gaps: [...gaps].sort() }
}

/** The body of the type that has this use as a parent. */
export function bodyBelow(file: FileNames, use: Use): Scope | undefined {
  const { body } = file.scopeAt(use.from)
  const isParent = body?.supers?.some(
    ({ from, to }) =>
      from <= use.from && use.to <= to && !/[<[(]/.test(file.code.slice(from, use.from)),
  )
  return isParent ? body : undefined
}

function childAt(file: FileNames, use: Use): Binding | undefined {
  const header = file.code.slice(file.scopeAt(use.from).from, use.from)
  return /\bimplements\b/.test(header) ? undefined : bodyBelow(file, use)?.declaration
}

async function inherits(resolver: Resolver, child: Binding, name: string, owner: Binding) {
  const found = await resolver.settle(() => resolver.inShape([child], name, 'any'))
  return child.name !== '' && isBound(found) && found[0]?.scope === owner.body
}

function superCalls(file: FileNames, { body }: Binding, { confidence }: Use): Use[] {
  const isOwn = (at: number) => {
    let scope: Scope | undefined = file.scopeAt(at)
    while (scope && scope.kind !== 'class') scope = scope.parent
    return scope === body
  }
  return [...file.code.matchAll(/(?<![\w$.])super\s*\(/g)]
    .filter(({ index }) => isOwn(index))
    .map(({ index }) => ({
      ...placeOf(file, index, 'super'),
      name: 'super',
      role: 'call',
      confidence,
    }))
}
