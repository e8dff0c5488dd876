import { posix } from 'node:path'
import type { Edge, Evidence, Graph } from '@forge/graph'
import { Evaluator } from './evaluator.ts'
import {
  type Call,
  type Expression,
  isGlobal,
  keyOf,
  lastName,
  type Property,
} from './expression.ts'
import { Scripts } from './scripts.ts'

/** Stands for the workspace root at the start of a path. No real path holds a NUL. */
const ROOT = '\0'
const WINDOW_OPTIONS = /webPreferences|BrowserWindow|BrowserView|WebContentsView/
const SOURCE_EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs']
const MAX_DEPTH = 16

/** The edges from files that create windows to the scripts in their `preload` options. */
export function edgesToPreloads(graph: Graph): Edge[] {
  const scripts = new Scripts(graph)
  const edges: Edge[] = []
  for (const from of graph.sources) {
    if (!graph.facts(from)?.mentionsPreload) continue
    const source = graph.read(from)?.text ?? ''
    const facts = WINDOW_OPTIONS.test(source) ? scripts.facts(from) : undefined
    for (const option of facts?.preloads ?? []) {
      const site = { from, line: facts?.lineOf(option.start) ?? 1, kind: 'preload' }
      for (const [to, evidence] of targetsOf(option, from, scripts)) {
        edges.push({ ...site, to, spec: to, evidence })
      }
    }
  }
  return edges
}

function targetsOf(option: Property, from: string, scripts: Scripts): Map<string, Evidence> {
  const { files } = scripts.graph
  const isCertain = option.parent === 'webPreferences' && isWrittenOut(option.value)
  const targets = new Map<string, Evidence>()
  for (const path of new PathReader(scripts).paths(option.value, from)) {
    const places = placesOf(path, from)
    const exact = places.find((place) => files.has(place))
    const source = places.flatMap(sourcesOf).find((place) => files.has(place))
    if (exact && isCertain) targets.set(exact, { confidence: 'certain', basis: 'preload_literal' })
    else if (exact) targets.set(exact, { confidence: 'candidate', basis: 'preload_constant' })
    else if (source) targets.set(source, { confidence: 'candidate', basis: 'preload_source' })
  }
  if (targets.size > 0) return targets

  for (const role of rolesIn(option.value, new Evaluator(scripts))) {
    const matches = [...files].filter((path) => `/${path}`.endsWith(`/preloads/${role}.js`))
    const [only] = matches
    if (only && matches.length === 1)
      targets.set(only, { confidence: 'candidate', basis: 'preload_role' })
  }
  return targets
}

/** A relative path is taken from the file's folder, or else from the root, where an app starts. */
function placesOf(path: string, from: string): string[] {
  const portable = path.replaceAll('\\', '/')
  if (portable.startsWith(ROOT)) return [posix.join('.', portable.slice(1))]
  return posix.isAbsolute(portable)
    ? []
    : [posix.join(posix.dirname(from), portable), posix.normalize(portable)]
}

/** What a built script may have been compiled from. */
function sourcesOf(path: string): string[] {
  const stem = path.replace(/\.[cm]?js$/, '')
  return SOURCE_EXTENSIONS.map((extension) => stem + extension)
}

function isWrittenOut(expression: Expression): boolean {
  if (expression.kind === 'text' || isOwnFolder(expression)) return true
  if (expression.kind === 'concatenation') return expression.parts.every(isWrittenOut)
  return expression.kind === 'call' && isJoin(expression) && expression.args.every(isWrittenOut)
}

function isJoin(call: Call): boolean {
  return ['join', 'resolve'].includes(lastName(call.callee) ?? '')
}

/** A module that has no `__dirname` usually declares one. */
function isOwnFolder(expression: Expression): boolean {
  if (expression.kind === 'name') return expression.name === '__dirname'
  return (
    expression.kind === 'member' &&
    isGlobal(expression.object, 'import.meta') &&
    keyOf(expression) === 'dirname'
  )
}

/** The strings that are handed to a helper, as in `preloadFor(Roles.Chat)`. */
function rolesIn(expression: Expression | undefined, constants: Evaluator, depth = 0): string[] {
  if (!expression || depth > MAX_DEPTH) return []
  const inner = (part: Expression | undefined) => rolesIn(part, constants, depth + 1)
  const texts = constants.texts(expression)
  if (texts) return texts
  if (expression.kind === 'call') return isJoin(expression) ? [] : expression.args.flatMap(inner)
  if (expression.kind === 'either') return expression.options.flatMap(inner)
  return expression.kind === 'name' ? inner(expression.variable?.values[0]) : []
}

/** Spells out path expressions. It keeps track of each constant's file, for the sake of `__dirname`. */
class PathReader {
  readonly #constants: Evaluator
  /** Bounds the work on constants that refer to each other. */
  #steps = 200

  constructor(scripts: Scripts) {
    this.#constants = new Evaluator(scripts)
  }

  paths(expression: Expression | undefined, file: string): string[] {
    if (!expression || this.#steps-- <= 0) return []
    if (isOwnFolder(expression)) return [ROOT + posix.dirname(file)]
    switch (expression.kind) {
      case 'name':
        return this.paths(expression.variable?.values[0], file)
      case 'either':
        return expression.options.flatMap((option) => this.paths(option, file))
      case 'concatenation':
        return this.#joined(expression.parts, '', file)
      case 'call':
        return this.#returned(expression, file)
      case 'member':
        return this.#constants
          .evaluate(expression.object)
          .flatMap((object) =>
            object.kind === 'object'
              ? this.paths(object.properties.get(keyOf(expression) ?? '')?.value, object.path)
              : [],
          )
      default:
        return this.#constants.texts(expression) ?? []
    }
  }

  #returned(call: Call, file: string): string[] {
    const name = lastName(call.callee)
    if (isJoin(call)) return this.#joined(call.args, '/', file)
    if (name === 'getAppPath' || name === 'cwd') return [ROOT]
    if (name === 'fileURLToPath' || name === 'URL') return this.paths(call.args[0], file)
    return this.#constants
      .evaluate(call.callee)
      .flatMap((callee) =>
        callee.kind === 'function'
          ? callee.returns.flatMap((value) => this.paths(value, callee.path))
          : [],
      )
  }

  #joined(parts: readonly Expression[], separator: string, file: string): string[] {
    const pieces = parts.map((part) => this.paths(part, file))
    return pieces.every((piece) => piece.length === 1) ? [pieces.flat().join(separator)] : []
  }
}
