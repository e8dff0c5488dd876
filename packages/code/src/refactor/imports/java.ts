// Java after a move. A file's package follows its folder. Types that were neighbours now import each
// other, and what only a neighbour could see is offered to be made public.
import { escapeRegex } from '@forge/source'
import { isIn, type Move } from '../move.ts'
import { folderOf, isWithin, joined, nameOf, wayTo } from '../paths.ts'
import { type Plan, refusal } from '../plan.ts'
import { holds, type Sheet, spansOf } from '../sheet.ts'
import { offerOpenings, typesOf } from './java-access.ts'
import { askAboutName, keepResources } from './java-strings.ts'
import { ImportLines } from './lines.ts'

const IMPORT = /^[ \t]*import\s+(static\s+)?([\w.$]+?)(\.\*)?\s*;.*$/gm

function packageOf({ graph }: Plan, file: string): string {
  return (
    graph.facts(file)?.declares?.[0]?.split(' ')[0] ??
    /^\s*package\s+([\w.]+)/m.exec(graph.read(file)?.text ?? '')?.[1] ??
    ''
  )
}

/** The folder that a file's package counts from. */
function rootOf(plan: Plan, file: string): string | undefined {
  const way = packageOf(plan, file).replaceAll('.', '/')
  const folder = folderOf(file)
  return `/${folder}`.endsWith(way && `/${way}`)
    ? joined(folder.slice(0, folder.length - way.length))
    : undefined
}

const qualified = (home: string, name: string) => (home ? `${home}.${name}` : name)

/** A package also has folders under the other source roots, such as its tests. They go along. */
export function addJavaTwins(move: Move, from: string, to: string): void {
  const { plan } = move
  const [file] = move.movedIn('java')
  const root = file === undefined ? undefined : rootOf(plan, file)
  if (root === undefined || root === from || !isWithin(root, from) || !isWithin(root, to)) return
  const [way, newWay] = [wayTo(root, from), wayTo(root, to)]
  for (const other of plan.graph.sources.filter(
    (path) => isIn('java', path) && path.includes(`/${way}/`),
  )) {
    const home = rootOf(plan, other)
    const twin = home === undefined ? from : joined(home, way)
    if (isWithin(twin, other) && !move.isMoved(twin))
      move.addFolder(twin, joined(home ?? '', newWay))
  }
}

export async function mendJava(move: Move): Promise<void> {
  const { plan } = move
  const { graph } = plan
  const moved = move.movedIn('java').filter((file) => nameOf(file) !== 'module-info.java')
  if (moved.length === 0) return
  const sources = graph.sources.filter((file) => isIn('java', file))
  const homes = new Map(moved.map((file) => [file, newPackage(move, file, sources)]))
  const homeOf = (file: string) => homes.get(file) ?? packageOf(plan, file)
  const leaving = moved.filter((file) => homeOf(file) !== packageOf(plan, file))
  if (leaving.length === 0) return

  const byPackage = Map.groupBy(sources, (file) => packageOf(plan, file))
  const types = new Map(
    sources.flatMap((file) =>
      typesOf(plan, file).map((name) => [qualified(packageOf(plan, file), name), file] as const),
    ),
  )
  const emptied = new Map(
    leaving.flatMap((file) =>
      byPackage.get(packageOf(plan, file))?.every((other) => homeOf(other) === homeOf(file))
        ? [[packageOf(plan, file), homeOf(file)] as const]
        : [],
    ),
  )
  const world = { plan, types, emptied, homeOf, byPackage }
  const words = new Set(
    leaving.flatMap((file) =>
      emptied.has(packageOf(plan, file)) ? packageOf(plan, file) : typesOf(plan, file),
    ),
  )
  const naming = new Set(
    (await Promise.all(Array.from(words, (word) => graph.containing(word)))).flat(),
  )
  await Promise.all(
    [...new Set([...leaving, ...naming])]
      .filter((file) => isIn('java', file))
      .map((file) => mendFile(world, plan.sheet(file))),
  )

  const names = new Map<string, string>(emptied)
  const seekers = (await graph.containing('.getResource')).filter((file) => isIn('java', file))
  for (const file of leaving) {
    const old = packageOf(plan, file)
    const takesResources = move.isMoved(folderOf(file)) && !hasResources(move, old)
    for (const type of typesOf(plan, file)) {
      if (!emptied.has(old)) names.set(qualified(old, type), qualified(homeOf(file), type))
      for (const user of takesResources ? [] : seekers)
        if (user === file || (await usesType(plan.sheet(user), type)))
          keepResources(plan, plan.sheet(user), type, old, user === file)
    }
  }
  for (const file of naming)
    for (const [old, name] of names)
      if (old.includes('.')) askAboutName(plan, plan.sheet(file), old, name)
  for (const file of leaving.filter((one) => !emptied.has(packageOf(plan, one)))) {
    const neighbours = (byPackage.get(packageOf(plan, file)) ?? []).filter(
      (other) => homeOf(other) !== homeOf(file),
    )
    await offerOpenings(plan, file, neighbours)
  }
}

/** Whether a folder of the package stays with files that are no sources, as under `src/main/resources`. */
function hasResources(move: Move, home: string): boolean {
  const way = `/${home.replaceAll('.', '/')}/`
  return [...move.plan.graph.files].some(
    (file) => `/${file}`.includes(way) && !isIn('java', file) && !move.isMoved(file),
  )
}

function newPackage(move: Move, file: string, sources: readonly string[]): string {
  const { plan } = move
  const [root, folder] = [rootOf(plan, file), folderOf(move.placeOf(file))]
  if (root === undefined || !move.changesFolder(file)) return packageOf(plan, file)
  const usual = /^.*?src\/\w+\/java(?=\/|$)/.exec(folder)?.[0]
  const roots = [move.placeOf(root), usual, ...new Set(sources.map((other) => rootOf(plan, other)))]
  const home = roots.find((one) => one !== undefined && isWithin(one, folder))
  const parts = home === undefined ? ['-'] : wayTo(home, folder).split('/').filter(Boolean)
  if (parts.every((part) => /^[\p{L}_$][\p{L}\d_$]*$/u.test(part))) return parts.join('.')
  throw refusal('UNREACHABLE', `${folder} is no folder of a Java package below a source root.`)
}

interface World {
  plan: Plan
  /** The file of each top-level type, by its old full name. */
  types: ReadonlyMap<string, string>
  /** The packages that move whole, old and new. */
  emptied: ReadonlyMap<string, string>
  byPackage: ReadonlyMap<string, string[]>
  homeOf(file: string): string
}

async function mendFile(
  { plan, types, emptied, homeOf, byPackage }: World,
  sheet: Sheet,
): Promise<void> {
  const code = await sheet.code()
  const [own, home] = [packageOf(plan, sheet.file), homeOf(sheet.file)]
  /** A dotted name after the move: that of a type, of something in a type, or of a package. */
  const renamed = (name: string) => {
    const parts = name.split('.')
    for (let length = 2; length <= parts.length; length++) {
      const file = types.get(parts.slice(0, length).join('.'))
      if (file) return qualified(homeOf(file), parts.slice(length - 1).join('.'))
    }
    return emptied.get(name) ?? name
  }

  const found = Array.from(
    code.matchAll(IMPORT),
    ({ 0: line, 1: isStatic, 2: name = '', 3: star, index }) => ({
      from: index,
      to: index + line.length,
      name,
      star,
      isStatic,
      key: keyOf(name, isStatic, star),
    }),
  )
  const imports = new ImportLines(sheet, found)
  const { lines } = imports
  for (const [index, { name, star, isStatic }] of found.entries()) {
    const line = lines[index]
    const now = renamed(name)
    if (!line) continue
    const isNeighbour =
      !isStatic && !star && types.has(name) && homeOf(types.get(name) ?? '') === home
    if (isNeighbour && packageOf(plan, types.get(name) ?? '') !== own) imports.remove(line)
    else
      Object.assign(line, {
        key: keyOf(now, isStatic, star),
        text: line.text.replace(name, () => now),
      })
  }

  const clause = own
    ? new RegExp(String.raw`(?<=^[^*/\n]*|\*/ *)\bpackage\s+(${escapeRegex(own)})\s*;`, 'dm').exec(
        sheet.text,
      )
    : null
  const [from = 0, to = 0] = clause?.indices?.[1] ?? []
  const clauseEnd = clause ? clause.index + clause[0].length : 0
  if (clause && home) sheet.replace({ from, to }, home)
  else if (clause) sheet.removeStatement({ from: clause.index, to: clauseEnd })
  else if (home) sheet.insert(0, `package ${home};\n\n`)
  for (const span of spansOf(code, /(?<![\w.$])[\w$]+(\.[\w$]+)+/g)) {
    const name = code.slice(span.from, span.to)
    const isPackage = emptied.has(name) && nameOf(sheet.file) !== 'module-info.java'
    const isModule = /\b(module|requires|transitive|to)\s+$/.test(
      code.slice(Math.max(0, span.from - 12), span.from),
    )
    if (span.from !== from && !isPackage && !isModule && !found.some((line) => holds(line, span)))
      sheet.replace(span, renamed(name))
  }

  // The types that it saw without naming them in an import.
  const seen = [
    own,
    ...found.flatMap(({ name, star, isStatic }) => (star && !isStatic ? name : [])),
  ]
  const visible = [home, ...seen.slice(1).map((name) => emptied.get(name) ?? name)]
  const named = new Set(
    found.flatMap(({ name, star }) => (star ? [] : name.slice(name.lastIndexOf('.') + 1))),
  )
  const needed: string[] = []
  for (const file of seen.flatMap((name) => byPackage.get(name) ?? [])) {
    for (const name of typesOf(plan, file).filter((type) => !named.has(type))) {
      named.add(name)
      if (visible.includes(homeOf(file)) || file === sheet.file || !(await usesType(sheet, name)))
        continue
      if (!homeOf(file))
        throw refusal(
          'UNREACHABLE',
          `${sheet.file} uses ${name}, and no package can import from the unnamed one.`,
        )
      needed.push(qualified(homeOf(file), name))
    }
  }
  // A new neighbour would win over a type that came in by a wildcard, or from java.lang.
  for (const file of [...types.values()].filter(
    (other) => homeOf(other) === home && packageOf(plan, other) !== own,
  )) {
    for (const name of typesOf(plan, file)) {
      if (named.has(name) || !(await usesType(sheet, name))) continue
      throw refusal(
        'CLASH',
        `${name} in ${sheet.file} would come to mean ${qualified(home, name)}.`,
      )
    }
  }
  const left = needed.sort().filter((name) => !imports.add(name, () => `import ${name};`))
  imports.write()
  if (left.length > 0)
    sheet.insert(
      clauseEnd,
      `${clause ? '\n\n' : ''}${left.map((name) => `import ${name};`).join('\n')}${clause ? '' : '\n\n'}`,
    )
}

function keyOf(name: string, isStatic: string | undefined, star: string | undefined): string {
  return `${isStatic ? ' ' : ''}${name}${star ?? ''}`
}

async function usesType(sheet: Sheet, name: string): Promise<boolean> {
  return (
    sheet.text.includes(name) &&
    (await sheet.mentions(name)) &&
    !(await sheet.names()).symbols.some(
      (one) => one.name === name && one.kind !== 'field' && one.kind !== 'method',
    )
  )
}
