// Paths outside imports. Those that a compiler or pytest follows to find the sources are rewritten, since the
// build would break without. All others are only listed: a script's argument, a link, a string.
import { kindOf, type Span } from '@forge/source'
import type { Move } from '../move.ts'
import { dottedWayTo, folderOf, isWithin, joined, nameOf, wayTo } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import { fieldOf, insideQuotes, stringsIn } from './script-aliases.ts'
import { stemOf } from './script-paths.ts'

const PATH_LIKE = /[\p{L}\p{N}_.@+~$/-]+/gu
const OUTPUT = /^(?:\.\/)?(?:dist|lib|build|out)(?:\/(?:types|esm|cjs|es))?\//
const MAX_SEARCHED_BYTES = 2 ** 20

const BUILD_FILES: [RegExp, (sheet: Sheet) => Span[]][] = [
  [/^[jt]sconfig.*\.json$/, tsconfigPaths],
  [/^Cargo\.toml$/, cargoPaths],
  [/^(pyproject\.toml|(pytest|tox)\.ini|setup\.cfg)$/, pytestPaths],
  [/^go\.(mod|work)$/, ({ text }) => groupsIn(text, /(?:^|\s)(\.\.?\/\S*)/dgm)],
]

export function mendManifests(move: Move): void {
  for (const file of move.plan.graph.files) {
    const pathsIn = BUILD_FILES.find(([name]) => name.test(nameOf(file)))?.[1]
    if (!pathsIn || !move.plan.graph.read(file)) continue
    const sheet = move.plan.sheet(file)
    if (pathsIn === tsconfigPaths) refuseLeavingRoot(move, sheet)
    for (const span of pathsIn(sheet)) {
      // A glob moves with the folder before its first wildcard.
      const [, written = '', rest = ''] =
        /^([^*]*?)(\/?(?:(?<=^|\/)[^/]*\*.*)?)$/.exec(sheet.text.slice(span.from, span.to)) ?? []
      const path = move.placeOf(joined(folderOf(file), written))
      const folder = folderOf(move.placeOf(file))
      if (
        /\s/.test(path) &&
        !/['"]/.test(sheet.text[span.from - 1] ?? '') &&
        move.isMoved(joined(folderOf(file), written))
      )
        throw refusal('UNPROVED', `${path} has a space, so it needs quotes here.`, [
          siteOf(sheet, span.from),
        ])
      if (written === '' || joined(folder, written) === path || sheet.isChanged(span)) continue
      sheet.replace(
        span,
        ((written.startsWith('.') && !file.endsWith('.toml') ? dottedWayTo : wayTo)(folder, path) ||
          '.') + rest,
      )
    }
  }
}

/** `tsc` rejects an imported source outside `rootDir`. */
function refuseLeavingRoot(move: Move, sheet: Sheet): void {
  const [option] = stringsIn(fieldOf(sheet, 'compilerOptions', 'rootDir'))
  if (!option) return
  const { graph } = move.plan
  const root = joined(folderOf(sheet.file), option.value)
  const staysIn = (file: string) => isWithin(move.placeOf(root), move.placeOf(file))
  for (const file of move.movedIn('javascript')) {
    if (!/(?<!\.d)\.[cm]?tsx?$/.test(file) || !isWithin(root, file) || staysIn(file)) continue
    const user = graph.referrers(file).find((other) => isWithin(root, other) && staysIn(other))
    if (user)
      throw refusal(
        'UNREACHABLE',
        `${user} would import ${move.placeOf(file)} from outside rootDir. Widen that first.`,
        [siteOf(sheet, insideQuotes(option).from)],
      )
  }
}

function tsconfigPaths(sheet: Sheet): Span[] {
  const options = ['baseUrl', 'rootDir', 'rootDirs', 'typeRoots']
  if (!fieldOf(sheet, 'compilerOptions', 'baseUrl')) options.push('paths')
  const nodes = [
    ...stringsIn(fieldOf(sheet, 'extends')).filter(({ value }) => value.startsWith('.')),
    ...['files', 'include', 'exclude', 'references'].flatMap((field) =>
      stringsIn(fieldOf(sheet, field)),
    ),
    ...options.flatMap((option) => stringsIn(fieldOf(sheet, 'compilerOptions', option))),
  ]
  return nodes.filter(({ value }) => !value.includes('${')).map(insideQuotes)
}

function cargoPaths({ text }: Sheet): Span[] {
  const lists = groupsIn(text, /\b(?:members|exclude)\s*=\s*(\[[^\]]*\])/dg)
  const listed = lists.flatMap(({ from, to }) =>
    groupsIn(text.slice(from, to), /"([^"]+)"/dg, from),
  )
  return [...groupsIn(text, /\b(?:path|build)\s*=\s*"([^"]+)"/dg), ...listed]
}

function pytestPaths({ text }: Sheet): Span[] {
  const values = groupsIn(text, /^(?:testpaths|pythonpath) *=( *\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)/dgm)
  return values.flatMap(({ from, to }) =>
    groupsIn(text.slice(from, to), /(?<![#;].*)([^\s"',[\]#;]+)/dg, from),
  )
}

function groupsIn(text: string, pattern: RegExp, base = 0): Span[] {
  return Array.from(text.matchAll(pattern), ({ indices }) => {
    const [from = 0, to = 0] = indices?.[1] ?? []
    return { from: base + from, to: base + to }
  })
}

/** Notes each path that led to a file or folder before the move, and does not after it. */
export async function listDangling(move: Move): Promise<void> {
  const { graph, moves, mentions } = move.plan
  const tops = [
    ...move.folders.keys(),
    ...[...moves.keys()].filter((file) => !move.isMoved(folderOf(file))),
  ]
  const names = tops.map(nameOf)
  const manifests = [...graph.files].filter(
    (file) => nameOf(file) === 'package.json' && tops.some((top) => top.startsWith(folderOf(file))),
  )
  const namesakes = Map.groupBy(graph.files, nameOf)
  // From another folder, a common name such as `index.ts` is written with that of its own folder.
  const words = tops.map((top) =>
    (namesakes.get(nameOf(top))?.length ?? 0) > 1
      ? top.split('/').slice(-2).join('/')
      : nameOf(top),
  )
  const near = [...graph.files].filter((file) =>
    tops.some((top, index) => words[index] !== nameOf(top) && isWithin(folderOf(top), file)),
  )
  const found = [near, ...(await Promise.all(words.map((word) => graph.containing(word))))]

  for (const file of new Set([...found.flat(), ...moves.keys(), ...manifests])) {
    const { bytes } = graph.read(file) ?? {}
    if (
      !bytes ||
      bytes.length > MAX_SEARCHED_BYTES ||
      bytes.includes(0) ||
      kindOf(file) === 'generated'
    )
      continue
    const sheet = move.plan.sheet(file)
    const isMoved = moves.has(file)
    if (!isMoved && !manifests.includes(file) && !names.some((name) => sheet.text.includes(name)))
      continue
    const imports =
      graph.facts(file)?.references.flatMap(({ at, computed }) => (at && !computed ? [at] : [])) ??
      []
    const dangles = (word: string) => {
      const path = joined(folderOf(file), word)
      if (graph.files.has(path) || (word.includes('/') && move.isMoved(path) && !isMoved))
        return (
          joined(folderOf(move.placeOf(file)), word) !== move.placeOf(path) && /[./]/.test(word)
        )
      if (OUTPUT.test(word) && manifests.includes(file)) {
        const source = stemOf(joined(folderOf(file), word.replace(OUTPUT, 'src/')))
        return !isMoved && tops.some((top) => stemOf(top) === source)
      }
      if (word.includes('/')) return move.isMoved(joined(word.replace(/^\$\w+\//, '')))
      const [only, ...others] = word.includes('.') ? (namesakes.get(word) ?? []) : []
      return only !== undefined && others.length === 0 && nameOf(move.placeOf(only)) !== word
    }
    for (const { 0: written, index } of sheet.text.matchAll(PATH_LIKE)) {
      if (!isMoved && !names.some((name) => written.includes(name)) && !OUTPUT.test(written))
        continue
      const span = { from: index, to: index + written.length }
      if (!dangles(written.replace(/(?<=\w)\.$/, '')) || sheet.isChanged(span)) continue
      if (!imports.some(([from, to]) => from <= index && index < to))
        mentions.push(siteOf(sheet, index))
    }
  }
}
