import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { isBound, type Meaning } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import type { Binding } from '../names/scopes.ts'
import { type Definition, definitionAt } from '../places.ts'
import type { Project } from '../project.ts'
import { definitionOf, positionOf } from './by-server.ts'
import type { UsesOptions } from './uses.ts'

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

const CALL = /(?<![\w$#])[\p{ID_Start}_$#][\p{ID_Continue}$]*(?=(?:\?\.|::)?(?:<[^;=|&()]*>)?\()/gu
const NOT_CALLED =
  /^(?:if|for|while|switch|catch|return|func|function|fn|async|await|sizeof|typeof|super|this|and|or|not|in|import)$/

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
      if (NOT_CALLED.test(name) || file.bindings.has(at) || file.declaredAt(at)) continue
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
  if (traitsOf(file.path)?.modules === 'c') {
    for (const [at, name] of names) {
      const known = found.get(at)
      const isBare = !/(?:\.|->|::)$/.test(file.expressions.before(at))
      if (known !== 'foreign' && isBare)
        found.set(at, (await bodyOf(project, resolver, file, name, known)) ?? known)
    }
  }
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

/** In C, the one definition behind a prototype, or behind a name that no server placed. */
async function bodyOf(
  project: Project,
  resolver: Resolver,
  from: FileNames,
  name: string,
  known: Definition | undefined,
): Promise<Definition | undefined> {
  const isPrototype = (one: Definition) =>
    resolver.file(one.file)?.declaredAt(one.nameFrom)?.forward
  if (known && !isPrototype(known)) return undefined
  const paths = (await project.symbols.definitions(name)).definitions.map(({ file }) => file)
  const bodies: Definition[] = []
  for (const path of new Set(paths.filter((one) => traitsOf(one)?.modules === 'c'))) {
    const file = await resolver.settle(() => resolver.file(path))
    for (const { qualifiedName, forward, signature, nameFrom } of file?.symbols ?? []) {
      const isHidden = file !== from && /\.c\w*$/.test(path) && /^[^(]*\bstatic\b/.test(signature)
      if (file && qualifiedName === name && !forward && !isHidden)
        bodies.push(definitionAt(file, nameFrom, name))
    }
  }
  return bodies.length === 1 ? bodies[0] : undefined
}
