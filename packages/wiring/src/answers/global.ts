import { counted, some } from '@forge/output-budget'
import { type GlobalSite, globalsNear, globalView } from '../electron/index.ts'
import type { Answer } from './answer.ts'
import { linked } from './linked.ts'
import type { WiringQuery } from './query.ts'
import { cite, suggest } from './wording.ts'

type OnPage = Awaited<ReturnType<typeof globalView>>['pages'][number]

export async function answerGlobal(given: string, query: WiringQuery): Promise<Answer> {
  const name = given.replace(/^(window|globalThis)\./, '')
  const { definitions, uses, pages } = await globalView(query.graph, name)
  const { providers } = await linked(query)
  const exposures = providers.get(name) ?? []
  const defined = definitions.length + exposures.length
  if (defined + uses.length === 0) {
    const exposed = [...providers].flatMap(([global, list]) => (list.length > 0 ? [global] : []))
    const near = suggest([...exposed, ...(await namesNear(name, query))], name)
    return {
      found: false,
      headline: `No definition or window. use of ${JSON.stringify(name)}.${near}`,
      sections: [],
    }
  }

  return {
    found: true,
    headline: `Global ${name}: ${counted(defined, 'definition')}, ${counted(uses.length, 'use')}, on ${counted(pages.length, 'page')}`,
    sections: [
      // A preload script runs before every script of its page.
      { title: 'Warnings', rows: exposures.length > 0 ? [] : pages.flatMap(warningsOf) },
      {
        title: 'Definitions',
        rows: [
          ...exposures.map((exposure) => `${cite(exposure)}: exposeInMainWorld`),
          ...definitions.map((site) => `${cite(site)}: ${definitionKind(site)}`),
        ],
      },
      { title: 'Pages', rows: pages.map(pageRow) },
      { title: 'Uses', rows: [...new Set(uses.map(cite))] },
    ],
    caveats: [
      'Uses are those through window. or globalThis.; a search for references finds the bare name.',
    ],
  }
}

export function definitionKind({ kind }: GlobalSite): string {
  return kind === 'assignment' ? 'assigned on window' : 'top-level declaration'
}

/** The text search tells case apart, and a word inside a name is usually capitalised. */
async function namesNear(name: string, { graph }: WiringQuery): Promise<string[]> {
  const spellings = new Set([
    name,
    name.toLowerCase(),
    name.charAt(0).toUpperCase() + name.slice(1),
  ])
  const sites = await Promise.all([...spellings].map((spelling) => globalsNear(graph, spelling)))
  return sites.flat().map((site) => site.name)
}

function pageRow({ page, definitions, uses }: OnPage): string {
  const places = (sites: GlobalSite[]) =>
    some([...new Set(sites.map(({ path, line }) => `${path}:${line}`))], 4)
  const parts = [
    definitions.length > 0 && `defined at ${places(definitions)}`,
    uses.length > 0 && `used at ${places(uses)}`,
  ]
  return `${page}: ${parts.filter(Boolean).join('; ')}`
}

function warningsOf({ page, definitions, uses, early }: OnPage): string[] {
  if (definitions.length === 0)
    return [`${page} loads no definition, but uses it at ${some(uses.map(cite), 3)}`]
  return early.map(
    (use) =>
      `${page}: the use at ${cite(use)} loads before the definition${use.deferred ? ', though its function may run later' : ''}`,
  )
}
