// Fails if folders of a package, or packages, import each other in a circle. Biome holds the layers
// between packages, but knows only circles of files.
//
// Each folder counts as one unit among its siblings. The files directly in a folder count singly,
// since some lie below its subfolders (types, helpers) and some above them (the entry).
import { globSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { repository } from './commands.ts'

const IMPORT = /^(?:import|export)\b[^'";=()]*?'([^']+)'|\bimport\('([^']+)'\)/gm

/** From a unit to its siblings, each with one import as evidence. */
type Edges = Map<string, Map<string, string>>

/** Each circle as the imports that close it. `sources` maps paths, with `/`, to their text. */
function circlesIn(sources: ReadonlyMap<string, string>): string[][] {
  const edges: Edges = new Map()
  for (const [file, text] of sources) {
    for (const [, named, loaded] of text.matchAll(IMPORT)) {
      const target = targetOf(file, named ?? loaded ?? '')
      const [from, to] = (target && siblings(file, target)) || []
      if (from && to)
        edges.set(from, (edges.get(from) ?? new Map()).set(to, `${file} -> ${target}`))
    }
  }
  const folders = [...edges.keys()].filter((unit) => !sources.has(unit))
  const circles = folders
    .map((folder) => shortestCircle(edges, folder))
    .filter((circle) => circle.length > 0)
  return [...new Map(circles.map((circle) => [circle.toSorted().join(), circle])).values()]
}

function targetOf(file: string, specifier: string): string | undefined {
  if (specifier.startsWith('.')) return posix.join(posix.dirname(file), specifier)
  const [scope, name] = specifier.split('/')
  return scope === '@forge' ? `packages/${name}` : undefined
}

/** Where two paths part: the entries of their deepest common folder that hold them. */
function siblings(...paths: [string, string]): string[] | undefined {
  const [first = [], second = []] = paths.map((path) => path.split('/'))
  const depth = first.findIndex((name, index) => name !== second[index])
  if (depth === -1 || depth >= second.length) return undefined
  return [first, second].map((names) => names.slice(0, depth + 1).join('/'))
}

function shortestCircle(edges: Edges, start: string): string[] {
  const ways = new Map<string, string[]>([[start, []]])
  for (const [unit, way] of ways) {
    for (const [next, evidence] of edges.get(unit) ?? []) {
      if (next === start) return [...way, evidence]
      if (!ways.has(next)) ways.set(next, [...way, evidence])
    }
  }
  return []
}

const files = globSync('{packages,examples}/*/src/**/*.{ts,tsx}', { cwd: repository })
const read = (file: string) => readFileSync(join(repository, file), 'utf8')
const circles = circlesIn(new Map(files.map((file) => [file.replaceAll('\\', '/'), read(file)])))
for (const circle of circles) console.error(`Folders import each other:\n  ${circle.join('\n  ')}`)
if (circles.length > 0) process.exitCode = 1
