import { counted, some } from '@forge/output-budget'
import {
  type ApiView,
  type ChannelView,
  channelViews,
  distinctUses,
  type IpcSite,
  type Wiring,
  wiringNames,
} from '../electron/index.ts'
import type { Answer, Section } from './answer.ts'
import { linked, unreadCaveat } from './linked.ts'
import type { WiringQuery } from './query.ts'
import { accessOf, cite, operationOf, suggest } from './wording.ts'

export async function answerIpc(
  kind: 'ipc' | 'api',
  name: string,
  query: WiringQuery,
): Promise<Answer> {
  const wiring = await linked(query)
  const declarations = query.declarations.declared
  const views = channelViews(wiring, name, {
    prefer: kind === 'api' ? 'api' : 'channel',
    declarations,
  })
  const miss = () =>
    `No channel or API is named ${JSON.stringify(name)}.${suggest(wiringNames(wiring, declarations), name)}`
  return {
    found: views.length > 0,
    headline: views.length > 0 ? views.map(headlineOf).join('\n') : miss(),
    sections: views.flatMap((view) =>
      sectionsOf(view, views.length > 1 ? ` (${view.channel})` : ''),
    ),
    caveats: [...dynamicCaveat(wiring), ...unreadCaveat(wiring)],
  }
}

function headlineOf({ channel, handlers, apis, direct, pushes }: ChannelView): string {
  const callers = callersOf(apis).length
  const parts = [
    counted(handlers.length, 'handler'),
    apis.length > 0 && `${counted(apis.length, 'API')} with ${counted(callers, 'caller')}`,
    direct.length > 0 && counted(direct.length, 'direct renderer site'),
    pushes.length > 0 && counted(pushes.length, 'push', 'pushes'),
  ]
  const subject = channel === null ? 'API with no channel' : `Channel ${JSON.stringify(channel)}`
  return `${subject}: ${parts.filter(Boolean).join(', ')}`
}

function sectionsOf(view: ChannelView, suffix: string): Section[] {
  const callers = callersOf(view.apis)
  const apis = (origin: ApiView['origin']) =>
    view.apis.filter((api) => api.origin === origin).flatMap(apiRows)
  const sections: [string, string[]][] = [
    ['Warnings', view.warnings],
    ['Handlers', view.handlers.map(siteRow)],
    ['Declared APIs', apis('declared')],
    ['Derived preload APIs', apis('derived')],
    ['API callers', callers.map((use) => `${cite(use)}: ${accessOf(use)}`)],
    ['Direct renderer calls', view.direct.map(siteRow)],
    ['Pushes', view.pushes.map(siteRow)],
  ]
  return sections.map(([title, rows]) => ({ title: title + suffix, rows }))
}

function callersOf(apis: readonly ApiView[]) {
  return distinctUses(apis.flatMap((api) => api.callers))
}

function siteRow(site: IpcSite): string {
  return `${cite(site)}: ${operationOf(site)} (${site.via})`
}

function apiRows(api: ApiView): string[] {
  if (api.origin === 'derived') {
    const name = api.globals.length === 1 ? `${api.globals[0]}.${api.name}` : api.name
    return api.sites.map(
      (site) => `${name} at ${site.path}:${site.line}: ${operationOf(site)} (${site.via})`,
    )
  }
  const { kind, roles, domain } = api.declaration
  return [
    `${api.name}: ${kind}, roles ${roles.join(', ') || 'none'}${domain ? `, domain ${domain}` : ''}`,
  ]
}

function dynamicCaveat({ sites }: Wiring): string[] {
  const places = sites
    .filter(({ via }) => via === 'dynamic')
    .map(({ path, line }) => `${path}:${line}`)
  if (places.length === 0) return []
  return [
    `${counted(places.length, 'site')} with a dynamic channel could be any channel: ${some(places, 3)}`,
  ]
}
