// Refactorings: rename, move and delete. Each is planned whole, put into a change set, and checked
// there. One that adds a problem is refused, and one that has candidates waits for a choice.
import { setTimeout as delay } from 'node:timers/promises'
import { type ChangeSet, editSymbol } from '@forge/changes'
import { some } from '@forge/output-budget'
import { traitsOf } from '@forge/symbols'
import type { Definition } from '../places.ts'
import { Change, type Finding } from '../problems/change.ts'
import { distinct, findProblems } from '../problems/problems.ts'
import type { Project } from '../project.ts'
import type { Leave } from '../servers/servers.ts'
import { refuseClashes } from './clashes.ts'
import { ModuleMove } from './declarations/modules.ts'
import { planDelete } from './delete.ts'
import { moveGoDeclaration } from './imports/go-relocation.ts'
import { folderOfModule } from './imports/rust-modules.ts'
import { Meanings } from './meanings.ts'
import { isIn } from './move.ts'
import { refuseLostImports } from './move-check.ts'
import { destinationOf, planFileMove } from './move-files.ts'
import { folderOf, joined, nameOf } from './paths.ts'
import { pieceOf } from './piece.ts'
import { type Chooser, Plan, type Refactored, refusal, siteOf } from './plan.ts'
import { planRename } from './rename.ts'

export type { Candidate, Choice, Refactored, Site } from './plan.ts'

/** Beside the changed files, the types of so many that depend on them are checked, nearest first. */
const MAX_CHECKED_FILES = 200
const MAX_KIN = 40
/** Looking for lost names parses each changed file again, to confirm what the uses have proved. */
const WIDE_RENAME_FILES = 20
const TYPES_WAIT_MS = 15_000

/** A symbol is `Name`, `Type.member`, or either after `path#`. */
export type Refactoring =
  | {
      action: 'rename' | 'move'
      symbol: string
      to: string
      /** Members that must keep one name with it, though nothing declares so. */
      also?: string[]
    }
  | { action: 'move'; path: string; to: string }
  | { action: 'delete'; symbol: string }

export interface RefactorOptions extends Leave {
  /** Says which candidates to include. Without it, a refactoring that has any is `undecided`. */
  choose?: Chooser | undefined
}

type Lookup = (symbol: string) => Promise<Definition[]>

export async function refactor(
  project: Project,
  lookUp: Lookup,
  changes: ChangeSet,
  request: Refactoring,
  { choose, ...leave }: RefactorOptions,
): Promise<Refactored & { request: Refactoring; namesakes?: string[] }> {
  const definition = 'symbol' in request ? await definitionOf(lookUp, request.symbol) : undefined
  const graph = await project.graphs.current({
    languagesOf: definition && [definition.file],
    signal: leave.signal,
  })
  const plan = new Plan(changes, new Meanings(project, graph, leave))
  const afterwards = await (definition
    ? planSymbol(plan, changes, request, definition, lookUp)
    : planPath(plan, changes, request, lookUp))
  leave.signal?.throwIfAborted()
  const result = await plan.finish(choose)
  const member =
    request.action === 'rename' && definition && isMember(definition) ? definition : undefined
  if (result.status === 'undecided') {
    return {
      ...result,
      request,
      namesakes: member ? leftOf(plan, await lookUp(member.name), member) : [],
    }
  }
  await afterwards?.()

  if (!definition && !afterwards) {
    await refuseLostImports(plan, changes)
    return { ...result, request }
  }
  const { findings, limitations } = await problemsOf(project, changes, leave, {
    imports: request.action !== 'rename' || changes.files.length <= WIDE_RENAME_FILES,
    // A server cannot be told that a file is gone, so it would see both of its names.
    types: plan.moves.size === 0,
  })
  const added = findings.filter(({ attribution }) => attribution === 'new')
  const sites = added.map(({ file, line, message }) => ({ file, line, text: message }))
  const kin = member && plan.moves.size === 0 ? await kinIn(plan, added, member, lookUp) : []
  if (kin.length > 0 && request.action === 'rename' && (request.also?.length ?? 0) < MAX_KIN) {
    for (const { file, before } of changes.files) if (before) changes.write(file, before)
    // The choice was among other candidates, so they are asked about again.
    return refactor(
      project,
      lookUp,
      changes,
      { ...request, also: [...(request.also ?? []), ...kin] },
      leave,
    )
  }
  if (added.length > 0) throw refusal('ADDS_PROBLEM', 'It would break:', sites)
  const unproved = limitations
    .filter((text) => !text.includes(' farthest of '))
    .map((text) => `Not proved: ${text}`)
  return { ...result, request, notes: [...plan.notes, ...unproved] }
}

async function problemsOf(
  project: Project,
  changes: ChangeSet,
  leave: Leave,
  wanted: Record<'imports' | 'types', boolean>,
) {
  const stop = new AbortController()
  const signal = leave.signal ? AbortSignal.any([leave.signal, stop.signal]) : stop.signal
  const change = new Change(project, changes.files, false, signal)
  const check = (name: 'imports' | 'types') =>
    findProblems(change, {
      ...leave,
      signal,
      checks: wanted[name] ? [name] : [],
      maxFiles: MAX_CHECKED_FILES,
    })
  const late = {
    findings: [],
    limitations: [`types, as their check took over ${TYPES_WAIT_MS / 1000} s`],
  }
  const types = Promise.race([check('types'), delay(TYPES_WAIT_MS, late, { signal })])
  const results = await Promise.all([check('imports'), types]).finally(() => stop.abort())
  return {
    findings: distinct(results.flatMap((result): Finding[] => result.findings)),
    limitations: results.flatMap((result) => result.limitations),
  }
}

/** These two return what is left to do once the plan is in the change set. */
async function planPath(plan: Plan, changes: ChangeSet, request: Refactoring, lookUp: Lookup) {
  const { path = '', to: written = '' } = 'path' in request ? request : {}
  const from = joined(changes.locate(path).file)
  const to = destinationOf(plan, from, joined(changes.locate(written).file), /[\\/]$/.test(written))
  const [name = '', renamed = ''] = [from, to].map((one) => nameOf(one).replace(/\.java$/, ''))
  const types = isIn('java', from) && name !== renamed ? await lookUp(`${from}#${name}`) : []
  const type = types.find(({ qualifiedName }) => qualifiedName === name)
  if (type && folderOf(from) !== folderOf(to)) {
    throw refusal(
      'UNPROVED',
      `A Java file is named for its type. Move it as ${nameOf(from)}, then rename ${name}.`,
    )
  }
  return type ? rename(plan, changes, type, renamed) : planFileMove(plan, from, to)
}

async function planSymbol(
  plan: Plan,
  changes: ChangeSet,
  request: Refactoring,
  definition: Definition,
  lookUp: Lookup,
) {
  if (request.action === 'rename') {
    const name = request.to.replace(/^#/, '')
    for (const symbol of request.also ?? [])
      await planRename(plan, await definitionOf(lookUp, symbol), name)
    if (request.also) plan.notes.add(`Renamed with it: ${some(request.also, 8)}.`)
    return rename(plan, changes, definition, name)
  }
  if (request.action === 'move')
    return moveDeclaration(plan, definition, changes.locate(request.to).file)
  if (!(await planDelete(plan, definition))) return undefined
  const { file, qualifiedName, line } = definition
  return async () => {
    const removed =
      plan.sheet(file).text.split('\n').length - (await changes.read(file)).view.split('\n').length
    const { symbols } = await plan.sheet(file).names()
    const isOverloaded =
      symbols.filter((one) => one.qualifiedName === qualifiedName && !one.forward).length > 1
    await editSymbol(changes, file, {
      symbol: isOverloaded ? `${qualifiedName}@${line - removed}` : qualifiedName,
      edit: 'delete',
    })
  }
}

async function rename(plan: Plan, changes: ChangeSet, definition: Definition, name: string) {
  const { file } = definition
  const module = plan.graph
    .dependencies(file)
    .find(({ kind, at }) => kind === 'mod' && at?.[0] === definition.nameFrom)
  if (module) {
    const place = joined(folderOf(folderOfModule(module.to)), name)
    return planFileMove(
      plan,
      module.to,
      nameOf(module.to) === 'mod.rs' ? `${place}/mod.rs` : `${place}.rs`,
    )
  }
  const certain = await planRename(plan, definition, name)
  if (nameOf(file) === `${definition.qualifiedName}.java`)
    plan.moves.set(file, joined(folderOf(file), `${name}.java`))
  return () => refuseClashes(plan, changes, definition, name, certain)
}

async function moveDeclaration(plan: Plan, definition: Definition, to: string): Promise<undefined> {
  const { file, qualifiedName } = definition
  const modules = traitsOf(file)?.modules ?? ''
  if (
    !['javascript', 'python', 'go'].includes(modules) ||
    [file, to].some((path) => traitsOf(path)?.markup)
  ) {
    throw refusal(
      'UNPROVED',
      'Forge moves declarations in JavaScript, TypeScript, Python and Go. Elsewhere, move the file.',
    )
  }
  if (to === file || !isIn(modules, to))
    throw refusal('BAD_ARGUMENTS', `to must be another file in the language of ${file}.`)
  const piece = await pieceOf(plan, definition)
  const isMethod = modules === 'go' && definition.kind === 'method'
  const inner = piece.symbols.find(
    ({ level, shared, from }) =>
      (level > 1 && !isMethod) || shared || piece.sheet.lines.lineStart(from) !== from,
  )
  if (inner) {
    throw refusal('UNPROVED', `${qualifiedName} is no top-level declaration of its own.`, [
      siteOf(piece.sheet, inner.nameFrom),
    ])
  }
  if (modules === 'go') await moveGoDeclaration(plan, piece, to)
  else await new ModuleMove(plan, piece, to).run()
}

async function definitionOf(lookUp: Lookup, symbol: string): Promise<Definition> {
  const found = await lookUp(symbol)
  const [only] = found
  if (!only) throw refusal('SYMBOL_NOT_FOUND', `No symbol is called ${symbol}.`)
  if (found.length === 1) return only
  const isRepeated = (one: Definition) =>
    found.some(
      (other) =>
        other !== one && other.file === one.file && other.qualifiedName === one.qualifiedName,
    )
  const sites = found.map((one) => ({
    ...one,
    text: `${one.file}#${one.qualifiedName}${isRepeated(one) ? `@${one.line}` : ''}`,
  }))
  throw refusal('AMBIGUOUS_SYMBOL', `${symbol} names ${found.length} symbols. Give one of:`, sites)
}

const addressOf = ({ file, qualifiedName, line }: Definition) => `${file}#${qualifiedName}@${line}`
const isMember = ({ kind }: Definition) => kind === 'method' || kind === 'field'

/** The members of the same name that the plan leaves as they are. */
function leftOf(
  plan: Plan,
  members: readonly (Definition | undefined)[],
  own: Definition,
): string[] {
  const isLeft = ({ file, nameFrom: from }: Definition) =>
    isIn(traitsOf(own.file)?.modules ?? '', file) &&
    !plan.sheet(file).isChanged({ from, to: from + own.name.length })
  return [
    ...new Set(
      members.flatMap((one) => (one && isMember(one) && isLeft(one) ? addressOf(one) : [])),
    ),
  ]
}

/** Where types match by their members, an error names the other type that has this one. */
async function kinIn(
  plan: Plan,
  findings: readonly Finding[],
  own: Definition,
  lookUp: Lookup,
): Promise<string[]> {
  const messages = findings
    .map(({ message }) => message)
    .filter((message) => message.includes(own.name))
  const words = new Set(
    messages.flatMap(
      (message) => message.match(/(?<=['*]|type |implement |\w\.)[A-Za-z_]\w*/g) ?? [],
    ),
  )
  const types = await Promise.all([...words].slice(0, MAX_KIN).map(lookUp))
  return leftOf(
    plan,
    await Promise.all(types.flat().map((type) => plan.code.memberOf(type, own.name))),
    own,
  )
}
