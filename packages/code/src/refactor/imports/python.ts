// Python after a module or a package moves: what is refused, which folders are packages, and which
// files are mended.
import { isIn, type Move } from '../move.ts'
import { folderOf, isWithin, joined, nameOf } from '../paths.ts'
import { refusal } from '../plan.ts'
import { refuseCircle } from './python-cycles.ts'
import { askAboutStrings } from './python-mentions.ts'
import { moduleOf } from './python-modules.ts'
import { ModuleNames } from './python-names.ts'
import { mendPlaces } from './python-places.ts'
import { refuseHookedImports } from './python-reflection.ts'

export async function mendPython(move: Move): Promise<void> {
  const { plan } = move
  const moved = move.movedIn('python')
  const [first] = moved
  if (first === undefined) return
  const [folder] = move.folders
  const [from, to] = folder ?? [moduleOf(first), moduleOf(plan.placeOf(first))]
  if (
    !folder &&
    first.endsWith('__init__.py') &&
    [...plan.graph.files].some(
      (file) => isWithin(from, file) && !moved.includes(file) && isIn('python', file),
    )
  ) {
    throw refusal(
      'UNPROVED',
      `${first} makes its folder a package. Move the folder, or move its declarations one by one.`,
    )
  }
  if (
    from !== to &&
    [`${to}.py`, `${to}/__init__.py`].some(
      (file) => plan.graph.files.has(file) && !move.isMoved(file),
    )
  ) {
    throw refusal('CLASH', `There is a module ${to} already. Choose another name.`)
  }
  if (from !== to) refuseHiding(move, to)
  await refuseCircle(move, moved, to)
  for (const file of moved) await mendPlaces(move, file)
  await refuseHookedImports(plan, from)
  keepPackages(move, from, to)
  const modules = new ModuleNames(move, from, to)
  const naming = await plan.graph.containing(nameOf(from))
  const files = new Set([
    ...move.affectedIn('python'),
    ...naming.filter((file) => plan.graph.modulesOf(file) === 'python'),
  ])
  await Promise.all(Array.from(files, (file) => modules.mend(plan.sheet(file))))
  await askAboutStrings(move, { from, to }, modules.roots, naming)
}

/** A module `json` on the search path would be found instead of the standard one. */
function refuseHiding({ plan }: Move, to: string): void {
  const { graph } = plan
  const [folder, name] = [folderOf(to), nameOf(to)]
  const sources = graph.sources.filter((file) => isIn('python', file))
  const isSearched =
    folder === '' ||
    sources.some((file) =>
      graph
        .dependencies(file)
        .some(
          (edge) =>
            !edge.spec.startsWith('.') &&
            moduleOf(edge.to) === joined(folder, edge.spec.replaceAll('.', '/')),
        ),
    )
  if (!isSearched) return
  for (const file of sources) {
    const hidden = graph.unresolved(file).find(({ spec }) => spec.split('.')[0] === name)
    if (hidden)
      throw refusal(
        'CLASH',
        `${to} would hide the ${name} that ${file}:${hidden.line} imports. Choose another name.`,
      )
  }
}

/** A new folder inside a package becomes a package, and one that is left bare stops being one. */
function keepPackages(move: Move, from: string, to: string): void {
  const { plan, filesAfter } = move
  const missing: string[] = []
  const isNew = (folder: string) => ![...plan.graph.files].some((file) => isWithin(folder, file))
  let above = folderOf(to)
  for (; above !== '' && isNew(above); above = folderOf(above)) missing.push(`${above}/__init__.py`)
  for (const file of filesAfter.has(joined(above, '__init__.py')) ? missing : []) {
    plan.create(file)
    filesAfter.add(file)
  }
  for (
    let folder = folderOf(from);
    filesAfter.has(`${folderOf(folder)}/__init__.py`);
    folder = folderOf(folder)
  ) {
    const file = `${folder}/__init__.py`
    const isAlone = [...filesAfter].every((other) => other === file || !isWithin(folder, other))
    const isImported = plan.graph
      .dependants(file)
      .some(({ bindings }) => bindings?.some(({ imported }) => imported !== nameOf(from)))
    if (!isAlone || isImported || plan.graph.read(file)?.bytes.length !== 0) break
    plan.removals.add(file)
    filesAfter.delete(file)
  }
}
