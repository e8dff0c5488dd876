import type { Graph } from '@forge/graph'
import { isPage } from '@forge/graph'
import {
  byPlace,
  isWindow,
  keyOf,
  type Member,
  type Place,
  placeOf,
  type ScriptFacts,
} from './expression.ts'
import { holdsScripts } from './files.ts'
import { type PageScript, pageScripts } from './pages.ts'
import { Scripts } from './scripts.ts'

export interface GlobalSite extends Place {
  name: string
  /** `assignment` is `window.x =`; `declaration` is at the top level of a classic script. */
  kind: 'assignment' | 'declaration' | 'use'
  /** UTF-16 offset in the file. */
  at: number
  /** It is inside a function, so it may run long after its script has loaded. */
  deferred: boolean
}

export interface GlobalView {
  definitions: GlobalSite[]
  uses: GlobalSite[]
  pages: GlobalOnPage[]
}

export interface GlobalOnPage {
  page: string
  definitions: GlobalSite[]
  uses: GlobalSite[]
  /** The uses whose script runs before that of any definition. */
  early: GlobalSite[]
}

/** The globals that one file defines, and those that it reads through `window` or `globalThis`. */
export function globalSites(graph: Graph, path: string): GlobalSite[] {
  const isClassicScript = isClassic(graph, path)
  // Most modules name neither, and need no parse.
  if (!isClassicScript && !/window|globalThis/.test(graph.read(path)?.text ?? '')) return []
  const facts = new Scripts(graph).facts(path)
  return facts ? sitesIn(facts, isClassicScript) : []
}

export function sitesIn(facts: ScriptFacts, isClassicScript: boolean): GlobalSite[] {
  const onWindow = (members: readonly Member[], kind: GlobalSite['kind']) =>
    members.flatMap((member): GlobalSite[] => {
      const name = isWindow(member.object) ? keyOf(member) : undefined
      const { at, owner } = member
      return name
        ? [{ ...placeOf(facts, member), name, kind, at, deferred: owner !== undefined }]
        : []
    })
  const declarations = [...(isClassicScript ? facts.declarations : [])].map(
    ([name, { at }]): GlobalSite => ({
      path: facts.path,
      line: facts.lineOf(at),
      name,
      kind: 'declaration',
      at,
      deferred: false,
    }),
  )
  return [
    ...declarations,
    ...onWindow(facts.writes, 'assignment'),
    ...onWindow(facts.reads, 'use'),
  ].sort((a, b) => a.at - b.at)
}

/** Whether the file's top level is the global scope: a page, or a script that one loads plainly. */
export function isClassic(graph: Graph, path: string): boolean {
  if (isPage(path)) return true
  return graph
    .referrers(path)
    .filter(isPage)
    .flatMap((page) => graph.dependencies(page, new Set([path])))
    .some(
      ({ from, kind, line, spec }) =>
        kind === 'script' &&
        graph
          .facts(from)
          ?.scripts?.some(
            (script) => script.line === line && script.src === spec && !script.module,
          ),
    )
}

/** The sites of every global in the files that hold `text`. */
export async function globalsNear(graph: Graph, text: string): Promise<GlobalSite[]> {
  const paths = (await graph.containing(text)).filter(holdsScripts)
  return paths.flatMap((path) => globalSites(graph, path)).sort(byPlace)
}

export async function globalView(graph: Graph, name: string): Promise<GlobalView> {
  const sites = (await globalsNear(graph, name)).filter((site) => site.name === name)
  const pages =
    sites.length === 0 ? [] : graph.sources.filter(isPage).map((page) => onPage(graph, page, sites))
  return {
    ...split(sites),
    pages: pages.filter(({ definitions, uses }) => definitions.length + uses.length > 0),
  }
}

function split(sites: readonly GlobalSite[]): Pick<GlobalView, 'definitions' | 'uses'> {
  return {
    definitions: sites.filter(({ kind }) => kind !== 'use'),
    uses: sites.filter(({ kind }) => kind === 'use'),
  }
}

function onPage(graph: Graph, page: string, sites: readonly GlobalSite[]): GlobalOnPage {
  const scripts = pageScripts(graph, page).sort(
    (a, b) => (a.turn ?? Infinity) - (b.turn ?? Infinity),
  )
  const times = new Map(sites.map((site) => [site, timeOf(site, page, scripts)]))
  const { definitions, uses } = split(sites.filter((site) => times.get(site) !== undefined))
  const defined = Math.min(...definitions.map((site) => times.get(site) ?? Infinity))
  // With no definition, or an `async` one, `defined` is not finite and no order can be claimed.
  const early = Number.isFinite(defined)
    ? uses.filter((use) => (times.get(use) ?? Infinity) < defined)
    : []
  return { page, definitions, uses, early }
}

/** When the site's file runs on the page: its script's turn, and a fraction for its place in it. */
function timeOf(
  site: GlobalSite,
  page: string,
  scripts: readonly PageScript[],
): number | undefined {
  for (const { script, closure, turn = Number.NaN } of scripts) {
    const { inline } = script
    const isInside = site.path === page && inline && inline.start <= site.at && site.at < inline.end
    const position = isInside ? closure.length : closure.indexOf(site.path)
    if (position !== -1) return turn + position / (closure.length + 1)
  }
  return undefined
}
