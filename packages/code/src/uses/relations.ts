// What follows from uses: whom a function calls, what implements a type or a method, and which
// tests reach a symbol.
import { kindOf } from '@forge/source'
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { isBound, type Meaning } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import type { Binding } from '../names/scopes.ts'
import { type Definition, definitionAt, type Place, placeOf, type Use } from '../places.ts'
import type { Project } from '../project.ts'
import { definitionOf, positionOf } from './by-server.ts'
import { Subject } from './subject.ts'
import { findUses, type UsesOptions } from './uses.ts'

export interface Callees {
  /** In the order of their first call. `lines` are those of the calls. */
  callees: (Definition & { lines: number[] })[]
  /** Called names that are defined outside the workspace. */
  foreign: string[]
  /** Called names that could not be resolved. */
  unknown: string[]
  server?: string
  noServer?: string
}

export type Implementation = Definition & Pick<Use, 'confidence'>

export interface Test extends Place, Pick<Use, 'confidence'> {
  /** The title or function of the test. */
  title: string | undefined
  /** The symbols between the test and the subject, nearest the test first. */
  through: string[]
}

const CALL = /(?<![\w$#])[\p{ID_Start}_$#][\p{ID_Continue}$]*(?=(?:\?\.|::)?(?:<[^;=|&()]*>)?\()/gu
const NOT_CALLED =
  /^(?:if|for|while|switch|catch|return|func|function|fn|async|await|sizeof|typeof|super|this|and|or|not|in|import)$/
const TEST_TITLE = /\b(?:it|test|t\.Run)(?:\.\w+)*\s*(?:\([^()]*\))?\($/
const TEST_DEPTH = 3
/** Following more symbols than this from one step to the next says little, and takes long. */
const MAX_FOLLOWED = 25

export async function findCallees(
  project: Project,
  resolver: Resolver,
  definition: Definition,
  options: UsesOptions,
): Promise<Callees> {
  const file = await resolver.settle(() => resolver.file(definition.file))
  const { qualifiedName } = definition
  const spans = file?.symbols.filter((symbol) => symbol.qualifiedName === qualifiedName) ?? []
  const found = new Map<number, Definition | 'foreign' | undefined>()
  const names = new Map<number, string>()
  if (!file) return { callees: [], foreign: [], unknown: [] }
  for (const { from, to } of spans) {
    for (const { 0: name, index } of file.code.slice(from, to).matchAll(CALL)) {
      const at = from + index
      if (
        NOT_CALLED.test(name) ||
        file.bindings.has(at) ||
        file.symbols.some(({ nameFrom }) => nameFrom === at)
      )
        continue
      const meaning: Meaning = await resolver.settle((): Meaning => resolver.at(file, name, at))
      const first: Binding | undefined = isBound(meaning) ? meaning[0] : undefined
      // A parameter or a local may hold any function.
      if (first?.file === file && from <= first.at && first.at < to && first.kind === 'value')
        continue
      const isBuiltIn =
        meaning === 'foreign' || (meaning === 'missing' && file.code[at - 1] !== '.')
      names.set(at, name)
      found.set(
        at,
        first ? definitionAt(first.file, first.at, first.name) : isBuiltIn ? 'foreign' : undefined,
      )
    }
  }

  const open = [...found.keys()].filter((at) => !found.get(at))
  const ask = () =>
    project.servers.use(file.path, options, async (server) => {
      server.show(file.path, file.text)
      for (const at of open) {
        const [target] = await server.locate('definition', file.path, positionOf(file, at))
        if (target) found.set(at, (await definitionOf(resolver, target)) ?? 'foreign')
      }
    })
  const served = open.length > 0 ? await ask() : undefined
  const named = (what: 'foreign' | undefined) => [
    ...new Set([...found].filter(([, one]) => one === what).map(([at]) => names.get(at) as string)),
  ]
  const ours = [...found].flatMap(([at, one]) => (typeof one === 'object' ? { at, one } : []))
  return {
    callees: [...Map.groupBy(ours, ({ one }) => `${one.file}#${one.qualifiedName}`).values()].map(
      (calls) => ({
        ...(calls[0]?.one as Definition),
        lines: [...new Set(calls.map(({ at }) => file.lines.lineOf(at)))],
      }),
    ),
    foreign: named('foreign'),
    unknown: named(undefined),
    ...(served && ('server' in served ? { server: served.server } : { noServer: served.failure })),
  }
}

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
    return { implementations: [...found.values()], server, noServer }
  }

  const parents = [definition]
  for (const parent of parents) {
    for (const use of (await findUses(project, resolver, parent, { ...options, ask: false }))
      .uses) {
      const file = fileOf(use)
      const around = file.scopeAt(use.from)
      const body = around.body
      const isParent = body?.supers?.some(
        ({ from, to }) =>
          from <= use.from && use.to <= to && !/[<[(]/.test(file.code.slice(from, use.from)),
      )
      const [type] =
        (isParent && body && (await resolver.settle(() => resolver.values.shapeOf(file, body)))) ||
        []
      if (!isParent) continue
      const one = type?.name
        ? definitionAt(type.file, type.at, type.name)
        : {
            ...definitionAt(file, use.from, body?.owner ? file.slice(body.owner) : '(anonymous)'),
            kind: 'class' as const,
          }
      if (type?.name && !found.has(`${one.file}#${one.qualifiedName}`) && !body?.owner)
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

/** Tests that use the symbol come first, then those that use what uses it. */
export async function findTests(
  project: Project,
  resolver: Resolver,
  definition: Definition,
  options: UsesOptions,
) {
  const tests = new Map<string, Test>()
  const seen = new Set([`${definition.file}#${definition.qualifiedName}`])
  let level = [{ definition, through: [] as string[] }]
  let isCut = false
  let basis: { server?: string | undefined; noServer?: string | undefined } = {}
  for (let depth = 0; depth < TEST_DEPTH && level.length > 0; depth++) {
    isCut ||= level.length > MAX_FOLLOWED
    const next: typeof level = []
    for (const { definition: reached, through } of level.slice(0, MAX_FOLLOWED)) {
      const { uses, server, noServer } = await findUses(project, resolver, reached, options)
      if (depth === 0) basis = { server, noServer }
      for (const use of uses) {
        if (
          /import|export|declaration/.test(use.role) ||
          (depth > 0 && use.confidence !== 'certain')
        )
          continue
        const file = resolver.file(use.file) as FileNames
        const outer = file.symbols.findLast(
          ({ from, to, local }) => !local && from <= use.from && use.from < to,
        )
        const test = testAround(file, use.from)
        if (test || (kindOf(use.file) === 'test' && !outer)) {
          const key = `${use.file}:${test?.at ?? 0}`
          const place = placeOf(file, use.from, use.name)
          if (!tests.has(key))
            tests.set(key, { ...place, title: test?.title, through, confidence: use.confidence })
        } else if (
          outer &&
          use.confidence === 'certain' &&
          !seen.has(`${use.file}#${outer.qualifiedName}`)
        ) {
          seen.add(`${use.file}#${outer.qualifiedName}`)
          next.push({
            definition: definitionAt(file, outer.nameFrom, outer.name),
            through: [outer.qualifiedName, ...through],
          })
        }
      }
    }
    level = next
  }
  const rank = ({ through, confidence }: Test) =>
    through.length * 2 + Number(confidence !== 'certain')
  return { tests: [...tests.values()].sort((a, b) => rank(a) - rank(b)), isCut, ...basis }
}

function testAround(file: FileNames, at: number): { at: number; title: string } | undefined {
  const { expressions, text } = file
  const isTestFile = kindOf(file.path) === 'test'
  for (
    let open = isTestFile ? expressions.opening(at) : -1;
    open >= 0;
    open = expressions.opening(open)
  ) {
    const title =
      TEST_TITLE.test(expressions.before(open + 1, 200)) &&
      /^\s*(['"`])((?:\\.|(?!\1).)*)\1/.exec(text.slice(open + 1, open + 300))
    if (title) return { at: open, title: title[2] as string }
  }
  const symbol = file.symbols.findLast(
    ({ from, to, kind, local }) => from <= at && at < to && !local && /function|method/.test(kind),
  )
  if (!symbol) return undefined
  const isMarked = /#\[[\w:]*test\b|@\w*Test\b|\[(?:Fact|Theory|Test\w*)\b/.test(
    text.slice(symbol.from, symbol.nameFrom),
  )
  const isNamed = isTestFile && /^(?:[Tt]est|Benchmark|Fuzz|Example|set[Uu]p)/.test(symbol.name)
  return isMarked || isNamed ? { at: symbol.from, title: symbol.qualifiedName } : undefined
}
