import type { Graph } from '@forge/graph'
import { counted, some } from '@forge/output-budget'
import {
  type BridgeUse,
  type Declarations,
  distinctUses,
  findPages,
  globalSites,
  offers,
  type PageScript,
  pageScripts,
  roleLacking,
  type Wiring,
} from '../electron/index.ts'
import type { Answer } from './answer.ts'
import { linked } from './linked.ts'
import { spelled, type WiringQuery } from './query.ts'
import { accessOf, cite } from './wording.ts'

const UNLOADED = { external: 'external', missing: 'missing', outside_root: 'outside the root' }

export async function answerPage(name: string, query: WiringQuery): Promise<Answer> {
  const { graph } = query
  const [page, ...others] = findPages(graph, spelled(graph, name))
  if (page === undefined)
    return {
      found: false,
      headline: `No HTML page is named ${JSON.stringify(name)}.`,
      sections: [],
    }
  if (others.length > 0) {
    const headline = `Several pages end with ${JSON.stringify(name)}. Give more of the path.`
    return { found: false, headline, sections: [{ title: 'Candidates', rows: [page, ...others] }] }
  }

  const scripts = pageScripts(graph, page)
  const files = new Set([page, ...scripts.flatMap(({ closure }) => closure)])
  const wiring = await linked(query)
  const uses = wiring.uses.filter(({ path }) => files.has(path))
  return {
    found: true,
    headline: `${page}: ${counted(scripts.length, 'script')}, loading ${counted(files.size - 1, 'file')}`,
    sections: [
      { title: 'Scripts in load order', rows: scripts.map(scriptRow) },
      {
        title: 'Undeclared APIs',
        rows: distinctUses(uses).flatMap((use) =>
          objection(use, wiring, query.declarations.declared),
        ),
      },
      { title: 'Bridge use', rows: bridgeRows(uses) },
      { title: 'Injected globals', rows: [...files].flatMap((path) => injectedRow(graph, path)) },
    ],
  }
}

function scriptRow({ script, status, path, closure }: PageScript, index: number): string {
  const notes = [
    script.module && 'module',
    script.loading,
    status !== 'inline' && status !== 'file' && UNLOADED[status],
    closure.length > 0 && `closure ${counted(closure.length, 'file')}`,
  ].filter(Boolean)
  return `${index + 1}. L${script.line} ${path ?? script.src ?? 'inline'}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`
}

function injectedRow(graph: Graph, path: string): string[] {
  const definitions = globalSites(graph, path).filter(({ kind }) => kind !== 'use')
  // What is put on `window` is meant for others; a top-level declaration often is not.
  definitions.sort((a, b) => Number(a.kind === 'declaration') - Number(b.kind === 'declaration'))
  const names = [...new Set(definitions.map(({ name }) => name))]
  return names.length > 0 ? [`${path}: ${some(names, 8)}`] : []
}

function bridgeRows(uses: readonly BridgeUse[]): string[] {
  return [...Map.groupBy(uses, ({ global }) => global)].map(([global, sites]) => {
    const members = [...new Set(sites.map(({ member }) => member).filter(Boolean))]
    const files = [...new Set(sites.map(({ path }) => path))]
    const where = `${counted(sites.length, 'site')} in ${some(files, 3)}`
    return `${global}: ${members.length > 0 ? `${some(members, 20)}; ` : ''}${where}`
  })
}

function objection(
  use: BridgeUse,
  wiring: Wiring,
  declarations: Declarations | undefined,
): string[] {
  const reason = use.member && reasonAgainst(use, wiring, declarations)
  return reason ? [`${cite(use)}: ${accessOf(use)} ${reason}`] : []
}

function reasonAgainst(
  use: BridgeUse,
  wiring: Wiring,
  declarations: Declarations | undefined,
): string | undefined {
  const globals = [use.global, ...(use.fallbacks ?? [])]
  const providers = globals.flatMap((global) => wiring.providers.get(global) ?? [])
  if (providers.length > 0 && providers.every((exposure) => offers(exposure, use.keys) === 'no'))
    return 'is not exposed'
  if (!declarations) return undefined
  const role = roleLacking(use, declarations)
  if (role) return `is not declared for the role ${role}`
  return declarations.apis.some(({ name }) => name === use.member) ? undefined : 'is not declared'
}
