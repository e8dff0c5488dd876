// Go after a move. A folder is a package: its import path changes, and its name follows the folder's.
// A file that goes to another folder changes package, as its declarations would one by one.

import { isIn, type Move } from '../move.ts'
import { folderOf, joined, nameOf } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import {
  GoImports,
  importPathOf,
  moduleFolderOf,
  packageNameAt,
  packageOf,
  refuseInternal,
} from './go-imports.ts'
import { relocateGo } from './go-relocation.ts'

/** The ends of a file's name that decide when it is built. */
const CONSTRAINT =
  /(_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos))?(_(386|amd64|arm|arm64|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|wasm))?(_test)?\.go$/

export async function mendGo(move: Move): Promise<void> {
  const { plan } = move
  await refuseLostEmbeds(move)
  const [file] = move.movedIn('go')
  if (file === undefined) return
  if (move.folders.size > 0) return movePackages(move)
  const place = plan.placeOf(file)
  const [before, after] = [file, place].map(
    (path) => `${/^[_.]/.test(nameOf(path))}${CONSTRAINT.exec(path)?.[0]}`,
  )
  if (before !== after) {
    throw refusal(
      'UNPROVED',
      `Go would build ${nameOf(place)} on other occasions than ${nameOf(file)}. Keep the end of its name.`,
    )
  }
  if (move.changesFolder(file)) await relocateGo(plan, plan.sheet(file), place)
}

/** A pattern cannot leave its package's folder, and the program opens the files by those names. */
async function refuseLostEmbeds(move: Move): Promise<void> {
  const { plan } = move
  if (!plan.graph.sources.some((file) => isIn('go', file))) return
  for (const file of await plan.graph.containing('go:embed')) {
    if (!isIn('go', file)) continue
    const sheet = plan.sheet(file)
    for (const { 1: list = '', index } of sheet.text.matchAll(/^\s*\/\/go:embed (.*)/gm)) {
      for (const pattern of list.match(/[^\s"`]+/g) ?? []) {
        const fixed = pattern.replace(/^all:/, '').replace(/[^/]*[*?[].*/, '')
        if (
          joined(folderOf(move.placeOf(file)), fixed) !==
          move.placeOf(joined(folderOf(file), fixed))
        )
          throw refusal('ADDS_PROBLEM', `go:embed would no longer find ${pattern}.`, [
            siteOf(sheet, sheet.text.indexOf('//', index)),
          ])
      }
    }
  }
}

async function movePackages(move: Move): Promise<void> {
  const { plan } = move
  const { graph } = plan
  const paths = new Map<string, string>()
  const names = new Map<string, string>()
  for (const [folder, files] of Map.groupBy(move.movedIn('go'), folderOf)) {
    const home = moduleFolderOf(graph, folder)
    if (home === undefined || move.isMoved(joined(home, 'go.mod'))) continue
    const place = move.placeOf(folder)
    if (moduleFolderOf(graph, place) !== home) {
      throw refusal(
        'UNPROVED',
        `${place} lies in another Go module, whose requirements Forge cannot work out.`,
      )
    }
    const path = importPathOf(graph, folder)
    paths.set(path, importPathOf(graph, place))
    const [name, renamed] = [nameOf(folder), nameOf(place)]
    if (name === renamed || name === 'main' || renamed === 'main' || !/^[a-z_]\w*$/i.test(renamed))
      continue
    for (const file of files.filter((one) =>
      [name, `${name}_test`].includes(packageOf(graph, one)),
    )) {
      const sheet = plan.sheet(file)
      const from = packageNameAt(plan.graph, sheet)
      sheet.replace({ from, to: from + name.length }, renamed)
      const comment = sheet.text
        .slice(0, from)
        .search(new RegExp(`(?<=^(// |/\\* ?)?Package )${name}\\b`, 'm'))
      if (comment !== -1) sheet.replace({ from: comment, to: comment + name.length }, renamed)
      if (packageOf(graph, file) === name) names.set(path, renamed)
    }
  }

  const files = graph.sources.filter(
    (file) =>
      isIn('go', file) &&
      (move.isMoved(file) || graph.facts(file)?.references.some(({ spec }) => paths.has(spec))),
  )
  await Promise.all(files.map((file) => mendImports(move, file, paths, names)))
  for (const path of paths.keys()) {
    for (const file of await graph.containing(path)) plan.mention(plan.sheet(file), path)
  }
}

async function mendImports(
  move: Move,
  file: string,
  paths: Map<string, string>,
  names: Map<string, string>,
) {
  const { plan } = move
  const sheet = plan.sheet(file)
  const imports = new GoImports(plan, sheet)
  for (const one of imports.all) {
    if (one.folder !== undefined && (move.isMoved(file) || move.isMoved(one.folder))) {
      refuseInternal(sheet, move.placeOf(file), move.placeOf(one.folder), one.at.from)
    }
    const path = paths.get(one.path)
    if (path === undefined) continue
    const name = names.get(one.path)
    if (name === undefined || one.alias) {
      imports.change(one, path, one.alias === name ? undefined : one.alias)
      continue
    }
    const siblings = plan.graph.sources.filter((other) => folderOf(other) === folderOf(file))
    const isTaken =
      (await sheet.mentions(name)) ||
      imports.all.some(({ local }) => local === name) ||
      siblings.some((other) => plan.graph.facts(other)?.declares?.includes(name, 2))
    imports.change(one, path, isTaken ? one.local : undefined)
    for (const use of isTaken ? [] : await sheet.freeUses(one.local)) {
      if (sheet.text[use.to] === '.') sheet.replace(use, name)
    }
  }
  imports.write()
}
