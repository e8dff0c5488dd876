import { counted, some } from '@forge/output-budget'
import { type BridgeUse, type Exposure, leafKeys, offers, type Wiring } from '../electron/index.ts'
import type { Answer, Section } from './answer.ts'
import { linked, unreadCaveat } from './linked.ts'
import { spelled, type WiringQuery } from './query.ts'
import { cite, packed } from './wording.ts'

/** `auto` gives detail up to these sizes. */
const AUTO = { usedKeys: 12, files: 3, characters: 4000 }

const LIMITS = {
  spread: 'spread, so a lower bound',
  computed: 'has a computed key, so a lower bound',
  runtime: 'object built at run time',
}

interface Usage {
  exposure: Exposure
  uses: BridgeUse[]
  /** By member. */
  used: Map<string, BridgeUse[]>
  unused: string[]
  files: string[]
}

export async function answerExposes(filter: string, query: WiringQuery): Promise<Answer> {
  const wiring = await linked(query)
  const isFiltered = !['', 'all', '*'].includes(filter)
  const usages = (
    isFiltered ? matching(wiring, filter, spelled(query.graph, filter)) : wiring.exposures
  ).map((each) => usageOf(each, wiring))
  if (usages.length === 0) return miss(wiring, isFiltered ? filter : undefined)

  const detail = detailSections(usages)
  const { format = 'auto' } = query
  const isDetail =
    format === 'detail' || (format === 'auto' && isFiltered && isSmall(usages, detail))
  const hint = format === 'auto' && !isDetail ? '; format "detail" lists the sites' : ''
  return {
    found: true,
    headline: `${counted(usages.length, 'exposeInMainWorld call')}${hint}`,
    sections: isDetail ? detail : [{ title: 'Exposures', rows: usages.map(summaryRow) }],
    caveats: [...caveatsOf(usages), ...unreadCaveat(wiring)],
    ...(format === 'summary' && { unpaged: true }),
  }
}

function matching({ exposures }: Wiring, filter: string, path: string): Exposure[] {
  const name = filter.replace(/^(window|globalThis)\./, '')

  const tests = [
    (exposure: Exposure) => exposure.global === name,
    (exposure: Exposure) => exposure.path === path,
    (exposure: Exposure) => exposure.path.endsWith(`/${path}`),
  ]
  return tests.map((test) => exposures.filter(test)).find((found) => found.length > 0) ?? []
}

function miss({ exposures }: Wiring, filter: string | undefined): Answer {
  const names = [...new Set(exposures.flatMap(({ global }) => global ?? []))]
  const subject = filter === undefined ? '' : ` has the global or file ${JSON.stringify(filter)}`
  const headline = `No exposeInMainWorld call${subject || ' was found'}.`
  return {
    found: false,
    headline: names.length > 0 ? `${headline} Exposed: ${some(names, 10)}.` : headline,
    sections: [],
  }
}

function usageOf(exposure: Exposure, wiring: Wiring): Usage {
  const uses = wiring.uses.filter(
    ({ global, member, dynamic }) => global === exposure.global && (member || dynamic),
  )
  const used = Map.groupBy(
    uses.filter(({ member }) => member),
    ({ member }) => member,
  )
  // A computed key of a nested object may be any of its keys.
  const opened = uses.filter(({ dynamic }) => dynamic).map(({ member }) => `${member}.`)
  const isUsed = (name: string) =>
    used.has(name) || opened.some((prefix) => name.startsWith(prefix))
  const unused = leafKeys(exposure)
    .map(([name]) => name)
    .filter((name) => !isUsed(name))
  return { exposure, uses, used, unused, files: [...new Set(uses.map(({ path }) => path))] }
}

/** The global, its keys, and what keeps them from being known. */
export function describeExposure(exposure: Exposure): string {
  const keys = leafKeys(exposure).length
  const limits = exposure.limits.map((limit) => LIMITS[limit]).join('; ')
  const count = keys === 0 && !exposure.closed ? 'no known keys' : counted(keys, 'key')
  return `${exposure.global ?? '(computed name)'}: ${count}${limits && ` (${limits})`}`
}

function countsOf({ exposure, uses, used, files }: Usage): string {
  const usage = `${used.size} used at ${counted(uses.length, 'site')} in ${counted(files.length, 'file')}`
  return `${exposure.path}:${exposure.line} ${describeExposure(exposure)}${exposure.global ? `, ${usage}` : ''}`
}

function summaryRow(usage: Usage): string {
  const { files, unused, exposure } = usage
  const consumers = files.length > 0 ? ` (${some(files, 3)})` : ''
  const rest =
    unused.length > 0 ? `; ${exposure.global ? 'unused' : 'keys'}: ${some(unused, 12)}` : ''
  return countsOf(usage) + consumers + rest
}

/** Providers of one global share their consumers, which are listed once. */
function detailSections(usages: readonly Usage[]): Section[] {
  const groups = Map.groupBy(usages, ({ exposure }) => exposure.global ?? exposure)
  return [...groups.values()].map((group) => {
    const { exposure, used, uses } = group[0] as Usage
    const isMissing = (use: BridgeUse) =>
      group.every((each) => offers(each.exposure, use.keys) === 'no')
    const consumers = [...used]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([member, sites]) =>
        siteRows(sites.some(isMissing) ? `${member} (NOT EXPOSED)` : member, sites),
      )
    const unused = packed([...new Set(group.flatMap((usage) => usage.unused))], 20)
    return {
      title: exposure.global ?? 'Computed name',
      rows: [
        ...group.map(countsOf),
        ...consumers,
        ...siteRows(
          '[dynamic key]',
          uses.filter(({ member }) => !member),
        ),
        ...unused.map((names) => `${exposure.global ? 'unused' : 'keys'}: ${names}`),
      ],
    }
  })
}

function siteRows(label: string, sites: readonly BridgeUse[]): string[] {
  const cited = sites.map((use) => cite(use) + (use.uncertain ? ' (uncertain)' : ''))
  return packed(cited, 5).map((row) => `${label}: ${row}`)
}

function isSmall(usages: readonly Usage[], detail: readonly Section[]): boolean {
  const keys = new Set(
    usages.flatMap(({ used, exposure }) =>
      [...used.keys()].map((key) => `${exposure.global}.${key}`),
    ),
  )
  const files = new Set(usages.flatMap((usage) => usage.files))
  const text = detail.flatMap(({ title, rows }) => [title, ...rows]).join('\n')
  return keys.size <= AUTO.usedKeys && files.size <= AUTO.files && text.length <= AUTO.characters
}

function caveatsOf(usages: readonly Usage[]): string[] {
  const dynamic = [...new Set(usages.flatMap(({ uses }) => uses))].filter((use) => use.dynamic)
  if (dynamic.length === 0) return []
  return [`An unused key may be reached through a dynamic one: ${some(dynamic.map(cite), 3)}`]
}
