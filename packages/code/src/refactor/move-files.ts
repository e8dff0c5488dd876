// Moves a file or a folder, with the imports into it and out of it. It needs only the graph.
import { readdirSync, statSync } from 'node:fs'
import { extname, join } from 'node:path'
import type { Graph } from '@forge/graph'
import { traitsOf } from '@forge/symbols'
import { declarationsOf } from '../twins.ts'
import { mendGo } from './imports/go.ts'
import { mendIncludes } from './imports/includes.ts'
import { addJavaTwins, mendJava } from './imports/java.ts'
import { listDangling, mendManifests } from './imports/manifests.ts'
import { mendPython } from './imports/python.ts'
import { addRustModule, mendRust } from './imports/rust.ts'
import { mendScripts } from './imports/script.ts'
import { Move } from './move.ts'
import { folderOf, isWithin, joined, nameOf } from './paths.ts'
import { type Plan, refusal } from './plan.ts'

const WITH_RULES = ['javascript', 'python', 'go', 'java', 'rust', 'c']

/** As with `mv`, a destination that is a folder, or ends in `/`, takes the source into it. */
export function destinationOf(
  graph: Graph,
  from: string,
  to: string,
  isIntoFolder: boolean,
): string {
  const isFolder =
    isIntoFolder || [...graph.files].some((file) => file !== to && isWithin(to, file))
  return isFolder ? joined(to, nameOf(from)) : to
}

export async function planFileMove(plan: Plan, from: string, to: string): Promise<undefined> {
  const { graph } = plan
  if (isWithin(from, to))
    throw refusal(
      'BAD_ARGUMENTS',
      `${from || 'The root'} cannot move to ${to}, which is itself or inside it.`,
    )

  const move = new Move(plan)
  if (statSync(join(graph.root, from)).isDirectory()) {
    if ([...graph.files].some((file) => isWithin(to, file)))
      throw refusal('EEXIST', `${to} exists. Choose another path.`)
    move.addFolder(from, to)
    addJavaTwins(move, from, to)
  } else {
    move.addFile(from, to)
    const [beside, place] = [from, to].map(declarationsOf)
    if (beside && place && graph.files.has(beside) && extname(from) === extname(to))
      move.addFile(beside, place)
  }
  addRustModule(move, from, to)
  for (const [folder, place] of move.folders) addUnlisted(move, folder, place)
  if (plan.moves.size === 0) throw refusal('BAD_ARGUMENTS', `${from} holds no files.`)
  await refuseBlind(move, from)

  await mendScripts(move)
  await mendPython(move)
  await mendGo(move)
  await mendJava(move)
  await mendRust(move)
  mendIncludes(move)
  mendManifests(move)
  await listDangling(move)
}

/** Ignored files go with their folder. Ignored folders can be made again, and may be huge. */
function addUnlisted(move: Move, from: string, to: string): void {
  const { graph, moves, notes } = move.plan
  const listed = new Set([from])
  for (const file of moves.keys()) {
    for (let folder = folderOf(file); isWithin(from, folder); folder = folderOf(folder))
      listed.add(folder)
  }
  const left: string[] = []
  for (const folder of listed) {
    for (const entry of readdirSync(join(graph.root, folder), { withFileTypes: true })) {
      const path = joined(folder, entry.name)
      if (listed.has(path) || moves.has(path) || entry.name === '__pycache__') continue
      if (entry.isFile()) move.addFile(path, to + path.slice(from.length))
      else if (!entry.isDirectory() || readdirSync(join(graph.root, path)).length > 0)
        left.push(path)
    }
  }
  if (left.length > 0)
    notes.add(
      `Left in place, as links or ignored folders: ${left.slice(0, 5).join(', ')}${left.length > 5 ? ', …' : ''}.`,
    )
}

/** A file that the graph could not read may import what moves. */
async function refuseBlind({ plan }: Move, from: string): Promise<void> {
  const { graph, moves } = plan
  const systems = new Set(Array.from(moves.keys(), (file) => traitsOf(file)?.modules))
  const unruled = [...moves.keys()].find((file) => {
    const traits = traitsOf(file)
    return (
      traits &&
      traits.queries.length > 0 &&
      !traits.markup &&
      !WITH_RULES.includes(traits.modules ?? '')
    )
  })
  if (unruled)
    plan.notes.add(
      `Not proved: Forge has no rules for the imports of ${unruled}. Check what names it.`,
    )
  if (graph.coverage.truncated)
    throw refusal('UNPROVED', 'The workspace has more source files than the graph holds.')

  const unread = graph.issues.filter(
    ({ path, reason }) =>
      reason !== 'partial_parse' &&
      !reason.startsWith('metadata') &&
      systems.has(traitsOf(path)?.modules),
  )
  if (unread.length === 0) return
  const naming = new Set(await graph.containing(nameOf(from).replace(/\..*/, '')))
  const blind = unread.find(({ path }) => traitsOf(path) && (moves.has(path) || naming.has(path)))
  if (blind)
    throw refusal(
      'UNPROVED',
      `${blind.path} may be affected, and its imports are unknown: ${blind.message}.`,
    )
}
