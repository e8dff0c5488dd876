// The uses that a change left without their declaration, where no import spells the name out: Go's
// `pkg.Name`, a Java class in the same package, a method on a receiver of a known type.

import { hasAutoImports } from '@forge/graph'
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { startsModule } from '../names/languages/python.ts'
import { becomesMember } from '../names/macros.ts'
import { isBound } from '../names/meaning.ts'
import { isRequired, type Resolver } from '../names/resolver.ts'
import type { Binding } from '../names/scopes.ts'
import type { Change, Finding } from './change.ts'
import { lostFunctions } from './lost-functions.ts'

/** Python falls back on these when a module loses its own. */
const BUILT_IN =
  /^(?:open|input|format|filter|map|id|hash|min|max|sum|print|type|range|all|any|next|len|copy|close|new)$/

export async function lostNames(change: Change): Promise<Finding[]> {
  const graphs = await change.graphs()
  const [before, after] = [graphs.before, graphs.after].map((graph) =>
    change.project.resolverOn(graph),
  ) as [Resolver, Resolver]
  const findings: Finding[] = []
  for (const [name, lost] of await lostIn([...graphs.changed], before, after)) {
    const systems = new Set(lost.map(({ file }) => traitsOf(file.path)?.modules))
    const holders = (await after.graph.containing(name)).filter(
      (path) => systems.has(traitsOf(path)?.modules) && after.mentions(path, name),
    )
    const inFile = async (path: string) => {
      const [old, now] = await Promise.all(
        [before, after].map((side) => side.settle(() => side.file(path))),
      )
      if (!now?.dialect || !old || now.flaws.length > old.flaws.length) return
      for (const at of now.occurrences(name)) {
        const finding =
          now.isCode(at) && (await brokenAt({ before, after, old, now }, name, at, lost))
        if (finding) findings.push(finding)
      }
    }
    change.signal.throwIfAborted()
    await Promise.all(holders.map(inFile))
  }
  for (const path of graphs.changed) {
    const [old, now] = await versionsOf(path, before, after)
    findings.push(...(await unimported(path, before, after)))
    findings.push(...(await lostFunctions(old, now, after)))
  }
  return findings.sort(
    (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line,
  )
}

/** The first use of each name whose import is gone. */
async function unimported(path: string, before: Resolver, after: Resolver): Promise<Finding[]> {
  const system = traitsOf(path)?.modules
  if (traitsOf(path)?.markup || (system !== 'javascript' && system !== 'python')) return []
  const [old, now] = await versionsOf(path, before, after)
  if (!old || !now || now.flaws.length > old.flaws.length) return []
  const findings: Finding[] = []
  for (const [name, [binding]] of old.top.names) {
    if (!binding || now.top.names.has(name)) continue
    if (binding.kind !== 'import' && !isRequired(before.graph, binding)) continue
    const meant = await before.settle(() => before.follow([binding]))
    const isFree = (at: number) =>
      now.isCode(at) &&
      now.expressions.endingAt(at + name.length)?.kind === 'name' &&
      !now.bindings.has(at) &&
      !now.keys.has(at) &&
      !startsModule(now, at) &&
      after.lookUp(now, name, at, 'any') === 'missing'
    const at = await after.settle(() => now.occurrences(name).find(isFree))
    if (at === undefined || hasAutoImports(after.graph, path)) continue
    // What a library offered, the runtime may have too.
    const isGlobal = system === 'python' ? BUILT_IN.test(name) : name in globalThis
    if (isGlobal && typeof meant !== 'object') continue
    findings.push({
      kind: 'import_export_missing',
      file: path,
      line: now.lines.lineOf(at),
      attribution: typeof meant === 'object' && !isGlobal ? 'new' : 'unknown',
      message: `${name} is no longer imported`,
    })
  }
  return findings
}

function versionsOf(path: string, ...sides: Resolver[]) {
  return Promise.all(
    sides.map((side) =>
      side.graph.files.has(path) ? side.settle(() => side.file(path)) : undefined,
    ),
  )
}

/** By name, the declarations that other code could see and that are no longer where they were. */
async function lostIn(
  paths: readonly string[],
  before: Resolver,
  after: Resolver,
): Promise<Map<string, Binding[]>> {
  const inFile = async (path: string) => {
    const [old, now] = await versionsOf(path, before, after)
    // What a syntax error hides is not gone.
    if (!old || (now && now.flaws.length > old.flaws.length)) return []
    const keysOf = (side: Resolver, file: FileNames) => {
      const home =
        traitsOf(path)?.modules === 'go'
          ? side.graph.facts(path)?.declares?.[0]
          : file.dialect?.classScope === 'members'
            ? side.graph.facts(path)?.declares?.[0]?.split(' ')[0]
            : ''
      const visible = [...file.top.names.values(), ...file.members.values()]
        .flat()
        .filter(({ scope }) => scope.kind !== 'literal')
      return visible.map((binding) => {
        const { owner, declaration } = binding.scope
        // A field may stay where the method of its name is gone.
        const space = file.dialect?.fits && binding.kind === 'func' ? '()' : ''
        return {
          binding,
          key: `${home} ${owner ? file.slice(owner).replace('*', '') : (declaration?.name ?? '')} ${binding.name}${space}`,
        }
      })
    }
    const kept = new Set(now && keysOf(after, now).map(({ key }) => key))
    const gone = new Set(
      keysOf(before, old)
        .filter(({ key, binding }) => !kept.has(key) && binding.kind !== 'import')
        .map(({ binding }) => binding),
    )
    // Where a type is gone, that says it all.
    return [...gone].filter(({ scope }) => !scope.declaration || !gone.has(scope.declaration))
  }
  return Map.groupBy((await Promise.all(paths.map(inFile))).flat(), ({ name }) => name)
}

interface Sides {
  before: Resolver
  after: Resolver
  old: FileNames
  now: FileNames
}

async function brokenAt(
  { before, after, old, now }: Sides,
  name: string,
  at: number,
  lost: readonly Binding[],
): Promise<Finding | undefined> {
  const meaning = await after.settle(() => after.at(now, name, at))
  if (meaning !== 'missing' && meaning !== undefined) return undefined
  const line = now.lines.lineOf(at)
  const restOf = ({ text, lines }: FileNames, offset: number) =>
    text.slice(offset, lines.lineEnd(offset)).trimEnd()
  const isSameLine = (offset: number) =>
    restOf(old, offset) === restOf(now, at) &&
    old.lines.textOf(old.lines.lineOf(offset)).trim() === now.lines.textOf(line).trim()
  let was: Binding | undefined
  for (const offset of old === now
    ? [at]
    : old.occurrences(name).filter((one) => old.isCode(one) && isSameLine(one))) {
    const earlier = await before.settle(() => before.at(old, name, offset))
    was ??= isBound(earlier) ? lost.find((binding) => earlier.includes(binding)) : undefined
  }
  // An import that is broken is reported once, not at each use of what it binds.
  const isImported =
    now.top.names.get(name)?.some(({ kind }) => kind === 'import') && now.code[at - 1] !== '.'
  if (!was || (isImported && !(now.bindings.has(at) && now.dialect?.classScope === 'members')))
    return undefined
  const mayBeMember =
    traitsOf(now.path)?.modules === 'rust' &&
    (await after.settle(() => becomesMember(after, now, name, at)))
  const isSure = meaning === 'missing' && !BUILT_IN.test(name) && !mayBeMember
  const owner = was.scope.declaration?.name || was.file.path
  return {
    kind: 'import_export_missing',
    file: now.path,
    line,
    attribution: isSure ? 'new' : 'unknown',
    message: `${owner} ${isSure ? 'no longer has' : 'may no longer have'} ${name}`,
  }
}
