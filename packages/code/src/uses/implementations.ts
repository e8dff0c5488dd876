import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import type { Resolver } from '../names/resolver.ts'
import { type Definition, definitionAt, type Place, type Use } from '../places.ts'
import type { Project } from '../project.ts'
import { definitionOf, positionOf } from './by-server.ts'
import { bodyBelow } from './constructions.ts'
import { Subject } from './subject.ts'
import { findUses, type UsesOptions } from './uses.ts'

export type Implementation = Definition & Pick<Use, 'confidence'>

/** The types below a type, or the members that override a member. */
export async function findImplementations(
  project: Project,
  resolver: Resolver,
  definition: Definition,
  options: UsesOptions,
) {
  const home = await resolver.settle(() => resolver.file(definition.file))
  const found = new Map<string, Implementation>()
  const add = (one: Definition, confidence: Use['confidence']) => {
    const key = `${one.file}#${one.qualifiedName}`
    if (
      key !== `${definition.file}#${definition.qualifiedName}` &&
      found.get(key)?.confidence !== 'certain'
    )
      found.set(key, { ...one, confidence })
  }
  if (!home) return { implementations: [] }
  const subject = await resolver.settle(() => new Subject(resolver, home, definition))
  const fileOf = (place: Place) => resolver.file(place.file) as FileNames

  // Syntax cannot list them where a type need not name its interfaces, or has no dialect.
  if (!home.dialect || (home.dialect.structural && !subject.isMember)) {
    const served = await project.servers.use(home.path, options, (server) => {
      server.show(home.path, home.text)
      return server.locate('implementation', home.path, positionOf(home, definition.nameFrom))
    })
    const targets = 'value' in served ? served.value : []
    for (const one of await Promise.all(targets.map((target) => definitionOf(resolver, target))))
      if (one) add(one, 'certain')
    if ('server' in served && home.dialect)
      return { implementations: [...found.values()], server: served.server }
    const [method] = subject.own[0]?.body?.names.values() ?? []
    const { declarations = [], uses = [] } = method?.[0]
      ? await findUses(project, resolver, definitionAt(home, method[0].at, method[0].name), {
          ...options,
          ask: false,
        })
      : {}
    for (const place of [...declarations, ...uses.filter(({ role }) => role === 'declaration')]) {
      const scope = fileOf(place).bindings.get(place.from)?.scope
      const [type] =
        (scope?.owner &&
          (await resolver.settle(() => resolver.values.shapeOf(fileOf(place), scope)))) ||
        []
      if (type) add(definitionAt(type.file, type.at, type.name), 'candidate')
    }
    if (!home.dialect)
      for (const one of await namedInHeaders(project, resolver, definition, options))
        add(one, 'candidate')
    return {
      implementations: [...found.values()],
      ...('failure' in served ? { noServer: served.failure } : { server: served.server }),
    }
  }

  if (subject.isMember && subject.own[0]?.kind !== 'type') {
    const { declarations, uses, server, noServer } = await findUses(
      project,
      resolver,
      definition,
      options,
    )
    const keys = uses.filter(
      ({ role }) => role === 'declaration' || (role === 'key' && subject.own[0]?.kind === 'func'),
    )
    for (const place of [...declarations, ...keys]) {
      const binding = fileOf(place).bindings.get(place.from)
      const line = binding && (await resolver.settle(() => subject.lineOf(binding).members))
      const isBelow =
        'role' in place ||
        line?.some((member) => subject.own.includes(member)) ||
        (home.dialect.structural && binding?.scope.owner)
      if (isBelow)
        add(
          definitionAt(fileOf(place), place.from, definition.name),
          'role' in place ? (place as Use).confidence : 'certain',
        )
    }
    const isOpen = [...found.values()].some(({ confidence }) => confidence === 'candidate')
    return { implementations: [...found.values()], server, ...(isOpen && { noServer }) }
  }

  const parents = [definition]
  for (const parent of parents) {
    for (const use of (await findUses(project, resolver, parent, { ...options, ask: false }))
      .uses) {
      const file = fileOf(use)
      const body = bodyBelow(file, use)
      if (!body) continue
      const [type] = (await resolver.settle(() => resolver.values.shapeOf(file, body))) ?? []
      const one = type?.name
        ? definitionAt(type.file, type.at, type.name)
        : {
            ...definitionAt(file, use.from, body.owner ? file.slice(body.owner) : '(anonymous)'),
            kind: 'class' as const,
          }
      if (type?.name && !found.has(`${one.file}#${one.qualifiedName}`) && !body.owner)
        parents.push(one)
      add(one, use.confidence)
    }
  }
  return { implementations: [...found.values()] }
}

/** Without a dialect: the types whose header has the name, or the methods of the same name. */
async function namedInHeaders(
  project: Project,
  resolver: Resolver,
  definition: Definition,
  options: UsesOptions,
): Promise<Definition[]> {
  if (definition.kind === 'method') {
    const { definitions } = await project.symbols.definitions(definition.name, options)
    const sameLanguage = definitions.filter(
      ({ file, kind }) =>
        kind === 'method' && traitsOf(file)?.modules === traitsOf(definition.file)?.modules,
    )
    return sameLanguage.map(({ file, name, qualifiedName, kind, startLine }) => ({
      file,
      name,
      qualifiedName,
      kind,
      line: startLine,
      nameFrom: 0,
    }))
  }
  const { uses } = await findUses(project, resolver, definition, { ...options, ask: false })
  return uses.flatMap(({ file: path, from }) => {
    const file = resolver.file(path) as FileNames
    const symbol = file.symbolAt(from)
    const isHeader =
      symbol &&
      /class|struct|interface|enum|object/.test(symbol.kind) &&
      !/[{\n]/.test(file.text.slice(symbol.nameFrom, from))
    return isHeader ? definitionAt(file, symbol.nameFrom, symbol.name) : []
  })
}
