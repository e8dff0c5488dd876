// Specifiers that a manifest resolves: `paths` and `baseUrl`, and a package's `imports`, `exports`
// and own folder. Where a rule with a wildcard also covers the new place, the specifier changes.
// Where the rule names the very thing that moves, the rule changes, and its importers stay.

import type { Edge } from '@forge/graph'
import { escapeRegex } from '@forge/source'
import { findNodeAtLocation, getNodeValue, type Node, parseTree } from 'jsonc-parser'
import type { Move } from '../move.ts'
import { dottedWayTo, folderOf, isWithin, joined, wayTo } from '../paths.ts'
import type { Plan } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import { respelled, standsFor, stemOf } from './script-paths.ts'

const OUTPUT_FOLDER = /^((?:\.\/)?(?:dist|lib|build|out)(?:\/(?:types|esm|cjs|es|src))?)\/(.*)/
const ENTRY_FIELDS = ['main', 'module', 'types', 'typings', 'browser', 'bin', 'exports', 'imports']

/** Specifiers that match `key` lead to `target`. Both may hold one `*`. */
interface Rule {
  key: string
  target: string
  /** The string in the manifest, if the rule is written out, and the folder that it counts from. */
  node?: Node
  base: string
}

export class Aliases {
  readonly #move: Move
  readonly #rules = new Map<string, Rule[]>()
  readonly #answers = new Map<string, string | undefined>()
  readonly #renamed = new Map<string, string>()

  constructor(move: Move) {
    this.#move = move
  }

  /** What a specifier became in the imports so far. */
  renamed(spec: string): string | undefined {
    return this.#renamed.get(spec)
  }

  /** Undefined if no rule can lead from the file's new place to the target's. */
  specifierFor(file: string, spec: string, { to, evidence }: Edge): string | undefined {
    const { config, basis } = evidence
    if (config === undefined) return spec
    if (!this.#stillApplies(config, basis, file)) return undefined
    if (!this.#move.isMoved(to)) return spec
    const key = `${config}\0${spec}`
    if (!this.#answers.has(key)) this.#answers.set(key, this.#answer(config, spec, to, basis))
    const answer = this.#answers.get(key)
    if (answer !== undefined) this.#renamed.set(spec, answer)
    return answer
  }

  /** A file that leaves the folder of its manifest leaves that manifest's aliases. */
  #stillApplies(config: string, basis: string, file: string): boolean {
    if (!/^tsconfig|package_imports/.test(basis) || !isWithin(folderOf(config), file)) return true
    return isWithin(folderOf(this.#move.placeOf(config)), this.#move.placeOf(file))
  }

  #answer(config: string, spec: string, target: string, basis: string): string | undefined {
    const move = this.#move
    const sheet = move.plan.sheet(config)
    const isPackage = !basis.startsWith('tsconfig')
    if (basis === 'package_source') return this.#followOutput(sheet, target) ? spec : undefined
    const rules = this.#rulesOf(sheet, isPackage)
    const used = rules.find((rule) =>
      standsFor(filled(rule.target, starOf(rule.key, spec)) ?? '\0', target),
    )
    // The entry of a package with no `exports`, or an inherited `baseUrl`.
    if (!used)
      return isPackage &&
        move.placeOf(target) ===
          joined(move.placeOf(folderOf(config)), wayTo(folderOf(config), target))
        ? spec
        : undefined

    const path = respelled(move, filled(used.target, starOf(used.key, spec)) ?? '', target)
    if (!used.key.includes('*') && used.node) {
      if (!isPackage && this.#dropIfCovered(sheet, rules, used, move.placeOf(target))) return spec
      for (const rule of rules.filter(
        ({ key, target: own }) => key === used.key && standsFor(own, target),
      ))
        this.#retarget(sheet, rule, respelled(move, rule.target, target))
      return spec
    }
    // A rule whose own folder moves goes with it.
    const fixed = folderOf(used.target.replace(/\*.*/, '*'))
    const pattern = move.placeOf(fixed) + used.target.slice(fixed.length)
    if (move.isMoved(fixed)) this.#retarget(sheet, used, pattern)
    for (const rule of [{ ...used, target: pattern }, ...rules.filter((other) => other !== used)]) {
      const star = rule.key.includes('*') ? starOf(rule.target, path) : undefined
      if (star && !star.startsWith('..')) return filled(rule.key, star)
    }
    const isEntry = !used.target.endsWith('*') && !/\*\.\w+$/.test(used.target)
    return !isPackage && isEntry ? this.#addKey(sheet, used, spec, move.placeOf(target)) : undefined
  }

  #retarget(sheet: Sheet, { node, base }: Rule, path: string): void {
    if (!node) return
    const way = String(node.value).startsWith('.') ? dottedWayTo : wayTo
    sheet.replace(insideQuotes(node), way(this.#move.placeOf(base), path))
  }

  /** A package that a wildcard led to by its `index` keeps its name, through a rule of its own. */
  #addKey(sheet: Sheet, used: Rule, spec: string, place: string): string | undefined {
    const table = used.node?.parent?.parent?.parent
    const [first] = table?.children ?? []
    if (!table || !first) return undefined
    const gap = sheet.text.slice(table.offset + 1, first.offset)
    const entry = `"${spec}": ["${dottedWayTo(used.base, place)}"],`
    sheet.insert(table.offset + 1, (/\n[ \t]*$/.exec(gap)?.[0] ?? '') + entry)
    return spec
  }

  /** The reverse of `#addKey`. */
  #dropIfCovered(sheet: Sheet, rules: readonly Rule[], used: Rule, place: string): boolean {
    const property = used.node?.parent?.parent
    const isCovered = rules.some(
      (rule) =>
        rule.key.includes('*') &&
        standsFor(filled(rule.target, starOf(rule.key, used.key)) ?? '\0', place),
    )
    if (!isCovered || !property?.parent || property.parent.children?.[0] !== property) return false
    const [from, to] = [property.parent.offset + 1, property.offset + property.length + 1]
    if (sheet.text.slice(from, property.offset).trim() || sheet.text[to - 1] !== ',') return false
    sheet.replace({ from, to }, '')
    return true
  }

  /** An entry that is built from a source follows it, as a compiler's output does. */
  #followOutput(sheet: Sheet, target: string): boolean {
    const folder = folderOf(sheet.file)
    const inSources = (base: string, path: string) => wayTo(joined(base, 'src'), stemOf(path))
    const [before, after] = [
      inSources(folder, target),
      inSources(this.#move.placeOf(folder), this.#move.placeOf(target)),
    ]
    if (before === after) return true
    const nodes = ENTRY_FIELDS.flatMap((field) => stringsIn(fieldOf(sheet, field))).filter(
      ({ value }) => stemOf(OUTPUT_FOLDER.exec(value)?.[2] ?? '') === before,
    )
    if (after.startsWith('..') || nodes.length === 0) return false
    for (const node of nodes) {
      const [, output, rest = ''] = OUTPUT_FOLDER.exec(node.value) ?? []
      sheet.replace(insideQuotes(node), `${output}/${after}${rest.slice(before.length)}`)
    }
    return true
  }

  #rulesOf(sheet: Sheet, isPackage: boolean): Rule[] {
    const rules =
      this.#rules.get(sheet.file) ?? (isPackage ? packageRules(sheet) : pathRules(sheet))
    this.#rules.set(sheet.file, rules)
    return rules
  }
}

const trees = new WeakMap<Sheet, Node | undefined>()

export function fieldOf(sheet: Sheet, ...path: string[]): Node | undefined {
  if (!trees.has(sheet)) trees.set(sheet, parseTree(sheet.text))
  const tree = trees.get(sheet)
  return tree && findNodeAtLocation(tree, path)
}

/** The strings that a value holds at any depth, without the keys. */
export function stringsIn(node: Node | undefined): Node[] {
  if (node?.type === 'string') return [node]
  return (node?.children ?? []).slice(node?.type === 'property' ? 1 : 0).flatMap(stringsIn)
}

export function insideQuotes({ offset, length }: Node) {
  return { from: offset + 1, to: offset + length - 1 }
}

function tableRules(table: Node | undefined, base: string, keyOf: (key: string) => string): Rule[] {
  return (table?.type === 'object' ? (table.children ?? []) : []).flatMap((property) =>
    stringsIn(property).map((node) => ({
      key: keyOf(property.children?.[0]?.value),
      target: joined(base, node.value),
      node,
      base,
    })),
  )
}

function pathRules(sheet: Sheet): Rule[] {
  const baseUrl = fieldOf(sheet, 'compilerOptions', 'baseUrl')?.value
  const base = joined(folderOf(sheet.file), typeof baseUrl === 'string' ? baseUrl : '')
  const written = tableRules(fieldOf(sheet, 'compilerOptions', 'paths'), base, (key) => key)
  return baseUrl === undefined
    ? written
    : [...written, { key: '*', target: joined(base, '*'), base }]
}

function packageRules(sheet: Sheet): Rule[] {
  const base = folderOf(sheet.file)
  const name = String(fieldOf(sheet, 'name')?.value)
  const own = (node: Node) => ({ key: name, target: joined(base, node.value), node, base })
  const imports = tableRules(fieldOf(sheet, 'imports'), base, (key) => key)
  const exports = fieldOf(sheet, 'exports')
  const entries = ['main', 'module', 'types', 'typings']
    .flatMap((field) => stringsIn(fieldOf(sheet, field)))
    .map(own)
  if (!exports)
    return [...imports, ...entries, { key: `${name}/*`, target: joined(base, '*'), base }]
  const isTable = Object.keys(Object(getNodeValue(exports))).some((key) => key.startsWith('.'))
  const exported = isTable
    ? tableRules(exports, base, (key) => name + key.slice(1))
    : stringsIn(exports).map(own)
  return [...imports, ...exported, ...entries]
}

/** What the `*` of `pattern` stands for in `text`: the empty string for an equal text without one. */
function starOf(pattern: string, text: string): string | undefined {
  const match = new RegExp(`^${escapeRegex(pattern).replace('\\*', '(.*)')}$`).exec(text)
  return match ? (match[1] ?? '') : undefined
}

function filled(pattern: string, star: string | undefined): string | undefined {
  return star === undefined ? undefined : pattern.replace('*', () => star)
}

/** The specifier for `target` under the wildcard rule that resolves `edge`, if the rule covers it. */
export function aliasTo(
  plan: Plan,
  { spec, to, evidence }: Edge,
  target: string,
): string | undefined {
  if (evidence.config === undefined) return undefined
  const sheet = plan.sheet(evidence.config)
  for (const rule of evidence.basis.startsWith('tsconfig')
    ? pathRules(sheet)
    : packageRules(sheet)) {
    const written = rule.key.includes('*') ? filled(rule.target, starOf(rule.key, spec)) : undefined
    if (written === undefined || !standsFor(written, to)) continue
    return filled(
      rule.key,
      starOf(rule.target, stemOf(target) + written.slice(stemOf(written).length)),
    )
  }
  return undefined
}
