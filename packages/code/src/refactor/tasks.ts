// From a request to the one thing that it means, and to the planner for that.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { type ChangeSet, editSymbol } from '@forge/changes'
import type { Graph } from '@forge/graph'
import { some } from '@forge/output-budget'
import { type Definition, definitionAt, type Word } from '../places.ts'
import type { Project } from '../project.ts'
import type { Doubts } from './checks/problems.ts'
import { moveWithHelpers } from './declarations/helpers.ts'
import { planDelete } from './delete.ts'
import { folderOfModule } from './imports/rust-modules.ts'
import { isIn } from './move.ts'
import { destinationOf, planFileMove } from './move-files.ts'
import { folderOf, joined, nameOf } from './paths.ts'
import { isMember, type Plan, refusal } from './plan.ts'
import { refuseClashes } from './rename/clashes.ts'
import { doubtsAbout } from './rename/doubts.ts'
import { offerTag } from './rename/go-tags.ts'
import { membersAt } from './rename/kin.ts'
import { planRename } from './rename/rename.ts'
import { offerWrappers } from './rename/wrappers.ts'

/** A symbol is `Name`, `Type.member`, or either after `path#`. */
export type Refactoring =
  | {
      action: 'rename' | 'move'
      symbol: string
      to: string
      /** Members that must keep one name with it, as `namesakes` gives them. */
      also?: string[]
      /** Strings that the compiler holds to its name. */
      keys?: Word[]
    }
  | { action: 'move'; path: string; to: string }
  | { action: 'delete'; symbol: string }

export type Lookup = (symbol: string) => Promise<Definition[]>

/** What is left to do once the plan is in the change set. It may narrow the checks. */
type Afterwards = () => Promise<Doubts | undefined>

export interface Identity {
  /** The same for two requests that mean the same. */
  key: string
  /** What others call the thing before the change: a name, or a path. */
  word?: string
  /** The folder that moves. */
  folder?: string
}

interface Task extends Identity {
  graph: Graph
  /** The key of the request that would take this one back. */
  opposite: string
  /** The member that is renamed. */
  member?: Definition
  plan(plan: Plan): Promise<Afterwards | undefined>
}

export async function taskOf(
  project: Project,
  lookUp: Lookup,
  changes: ChangeSet,
  request: Refactoring,
  signal: AbortSignal | undefined,
): Promise<Task> {
  if ('path' in request)
    return pathTask(await project.graphs.current({ signal }), lookUp, changes, request)
  const definition = await definitionOf(lookUp, request.symbol)
  const { file, qualifiedName, line } = definition
  const graph = await project.graphs.current({ languagesOf: [file], signal })
  if (request.action === 'delete')
    return { graph, key: 'delete', opposite: '', plan: (plan) => remove(plan, changes, definition) }
  if (request.action === 'move') {
    const to = changes.locate(request.to).file
    return {
      graph,
      key: `${file}#${qualifiedName} ${to}`,
      opposite: `${to}#${qualifiedName} ${file}`,
      plan: (plan) => moveWithHelpers(plan, definition, to),
    }
  }
  const [old, name] = [definition.name.replace(/^#/, ''), request.to.replace(/^#/, '')]
  return {
    graph,
    key: `${file}:${line} ${old} ${name}`,
    word: old,
    opposite: `${placeAfter(definition, name)}:${line} ${name} ${old}`,
    ...(isMember(definition) && { member: definition }),
    async plan(plan) {
      const keys = (request.keys ?? []).map((key) => {
        plan.sheet(key.file).replace(key, name)
        return `${key.file}:${plan.sheet(key.file).lines.lineOf(key.from)}`
      })
      if (keys.length > 0) plan.notes.add(`Renamed in strings, as types demand: ${some(keys, 8)}.`)
      for (const address of request.also ?? [])
        for (const kin of await membersAt(plan, address, definition.name))
          await planRename(plan, kin, name)
      if (request.also?.length) plan.notes.add(`Renamed with it: ${some(request.also, 8)}.`)
      return rename(plan, changes, definition, name)
    },
  }
}

async function pathTask(
  graph: Graph,
  lookUp: Lookup,
  changes: ChangeSet,
  request: { path: string; to: string },
): Promise<Task> {
  const from = joined(changes.locate(request.path).file)
  const stats = statSync(join(graph.root, from), { throwIfNoEntry: false })
  if (!stats) throw refusal('ENOENT', `${from} does not exist.`)
  const written = joined(changes.destinationOf(request.path, request.to).file)
  const to = destinationOf(graph, from, written, /[\\/]$/.test(request.to))
  const [name = '', renamed = ''] = [from, to].map((one) => nameOf(one).replace(/\.java$/, ''))
  const types = isIn('java', from) && name !== renamed ? await lookUp(`${from}#${name}`) : []
  const type = types.find(({ qualifiedName }) => qualifiedName === name)
  return {
    graph,
    key: `${from} ${to}`,
    word: from,
    opposite: `${to} ${from}`,
    ...(stats.isDirectory() && { folder: from }),
    plan(plan) {
      if (!type) return planFileMove(plan, from, to)
      return folderOf(from) === folderOf(to)
        ? rename(plan, changes, type, renamed)
        : moveAndRename(plan, changes, type, to, renamed)
    },
  }
}

/** A Java type goes to its new package, and takes the name of its file there. */
async function moveAndRename(
  plan: Plan,
  changes: ChangeSet,
  type: Definition,
  to: string,
  name: string,
) {
  await planFileMove(plan, type.file, to)
  const choose = await plan.foresee((draft) => planRename(draft, type, name))
  return async () => {
    const check = await plan.follow(async (next) => {
      const names = await next.sheet(to).names()
      const moved = names.symbols.find((one) => one.qualifiedName === type.name)
      if (!moved) throw refusal('UNPROVED', `${type.name} cannot be found in ${to}.`)
      return rename(next, changes, definitionAt(names, moved.nameFrom, type.name), name)
    }, choose)
    await check?.()
    return undefined
  }
}

/** A Java file is named for its type. */
function placeAfter({ file, qualifiedName }: Definition, name: string): string {
  return nameOf(file) === `${qualifiedName}.java` ? joined(folderOf(file), `${name}.java`) : file
}

async function rename(plan: Plan, changes: ChangeSet, definition: Definition, name: string) {
  const { file } = definition
  const module = plan.graph
    .dependencies(file)
    .find(({ kind, at }) => kind === 'mod' && at?.[0] === definition.nameFrom)
  if (module) {
    const place = joined(folderOf(folderOfModule(module.to)), name)
    const to = nameOf(module.to) === 'mod.rs' ? `${place}/mod.rs` : `${place}.rs`
    return planFileMove(plan, module.to, to)
  }
  const renaming = await planRename(plan, definition, name)
  await offerWrappers(plan, renaming)
  await offerTag(plan, definition)
  if (placeAfter(definition, name) !== file) plan.moves.set(file, placeAfter(definition, name))
  return async () => {
    const isTaken = await refuseClashes(plan, changes, renaming)
    return doubtsAbout(plan, changes, renaming, isTaken)
  }
}

async function remove(plan: Plan, changes: ChangeSet, definition: Definition) {
  if (!(await planDelete(plan, definition))) return undefined
  const { file, qualifiedName, line } = definition
  return async () => {
    const sheet = plan.sheet(file)
    const lineEnds = (text: string) => text.split('\n').length - 1
    const removed = sheet.splices
      .filter(({ to }) => to <= definition.nameFrom)
      .reduce(
        (sum, { from, to, text }) => sum + lineEnds(sheet.text.slice(from, to)) - lineEnds(text),
        0,
      )
    const { symbols } = await sheet.names()
    const isOverloaded =
      symbols.filter((one) => one.qualifiedName === qualifiedName && !one.forward).length > 1
    await editSymbol(changes, file, {
      symbol: isOverloaded ? `${qualifiedName}@${line - removed}` : qualifiedName,
      edit: 'delete',
    })
    return undefined
  }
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
