import { some } from '@forge/output-budget'
import { distinctUses, globalSites, leafKeys, roleLacking } from '../electron/index.ts'
import type { Section } from './answer.ts'
import { describeExposure } from './exposes.ts'
import { definitionKind } from './global.ts'
import { linked } from './linked.ts'
import type { WiringQuery } from './query.ts'
import { accessOf, citeLine, operationOf } from './wording.ts'

/** The IPC sites, bridge calls, globals and exposures of a script or page. */
export async function scriptSections(path: string, query: WiringQuery): Promise<Section[]> {
  const wiring = await linked(query)
  const isHere = (place: { path: string }) => place.path === path
  const sites = wiring.sites.filter(isHere).map((site) => {
    const channel = site.channel === undefined ? '' : ` ${JSON.stringify(site.channel)}`
    return `${citeLine(site)}: ${operationOf(site)}${channel} (${site.via})`
  })
  const calls = distinctUses(wiring.uses)
    .filter((use) => isHere(use) && (use.member || use.dynamic))
    .map((use) => {
      const role = roleLacking(use, query.declarations.declared)
      return `${citeLine(use)}: ${accessOf(use)}${role ? `, which the role ${role} lacks` : ''}`
    })
  const exposures = wiring.exposures.filter(isHere).map((exposure) => {
    const keys = some(
      leafKeys(exposure).map(([name]) => name),
      20,
    )
    return `${citeLine(exposure)}: ${describeExposure(exposure)}${keys && `: ${keys}`}`
  })

  const globals = globalSites(query.graph, path)
  const defined = globals.filter(({ kind }) => kind !== 'use')
  const used = Map.groupBy(
    globals.filter(({ kind, name }) => kind === 'use' && !wiring.providers.has(name)),
    ({ name }) => name,
  )
  const uses = [...used].map(([name, [first]]) => `${name} L${first?.line}`)
  return [
    { title: 'IPC sites', rows: sites },
    { title: 'Exposures', rows: exposures },
    { title: 'Bridge calls', rows: calls },
    {
      title: 'Globals defined',
      rows: defined.map((site) => `${citeLine(site)}: ${site.name} (${definitionKind(site)})`),
    },
    { title: 'Globals used', rows: uses.length > 0 ? [some(uses, 30)] : [] },
  ]
}
