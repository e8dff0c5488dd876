import type { IncomingMessage, ServerResponse } from 'node:http'
import { readGit } from './git/route.ts'
import type { PageHost } from './host.ts'
import {
  assertSameOrigin,
  bodyOf,
  HttpError,
  type Input,
  queryOf,
  send,
  sendFailure,
  urlOf,
} from './http.ts'
import { readBatch, readSnapshot } from './routes/batch.ts'
import { readConfig, saveConfig } from './routes/config.ts'
import { actOnProject, readProjects } from './routes/projects.ts'
import { readReview } from './routes/review.ts'
import { Rollbacks } from './routes/rollback.ts'
import { readSearch } from './routes/search.ts'
import { catchUp, readSessions } from './routes/sessions.ts'
import { readTimeline } from './routes/timeline.ts'
import { inWorkspace, servedRoots } from './workspaces.ts'

type Route = Record<string, (input: Input) => object | Promise<object>>

export interface RequestHandler {
  /** Answers one request, and never rejects. It checks `Host` and `Origin`, but no token. */
  (request: IncomingMessage, response: ServerResponse): Promise<void>
  /** The paths that it serves. */
  paths: string[]
}

export function createHandler(host: PageHost): RequestHandler {
  const routes = routesOf(host)

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      assertSameOrigin(request)
      const url = urlOf(request)
      const route = routes[url.pathname]
      if (route === undefined) throw new HttpError(404, `There is no route ${url.pathname}.`)
      const answer = route[request.method ?? '']
      if (answer === undefined) {
        const allowed = Object.keys(route).join(', ')
        response.setHeader('allow', allowed)
        throw new HttpError(405, `${url.pathname} takes ${allowed}.`)
      }
      const reply = await answer(request.method === 'POST' ? await bodyOf(request) : queryOf(url))
      send(response, 200, 'application/json', JSON.stringify({ ok: true, ...reply }))
    } catch (error) {
      sendFailure(response, error)
    }
  }

  return Object.assign(handle, { paths: Object.keys(routes) })
}

function routesOf(host: PageHost): Record<string, Route> {
  const rollbacks = new Rollbacks(host)
  return {
    '/forge-config': { GET: () => readConfig(host), POST: (body) => saveConfig(host, body) },
    '/forge-workspaces': { GET: () => ({ workspaces: servedRoots(host) }) },
    '/forge-ledger': {
      GET: (query) => readLedger(host, query),
      POST: (body) => rollbacks.answer(body),
    },
    '/forge-sessions': {
      GET: (query) => inWorkspace(host, query.workspace, readSessions),
      POST: (body) => inWorkspace(host, body.workspace, catchUp),
    },
    '/forge-review': {
      GET: (query) => inWorkspace(host, query.workspace, (context) => readReview(context, query)),
    },
    '/forge-search': {
      GET: (query) => inWorkspace(host, query.workspace, (context) => readSearch(context, query)),
    },
    '/forge-projects': {
      GET: (query) => readProjects(host, query),
      POST: (body) => actOnProject(host, body),
    },
    '/forge-git': { GET: (query) => readGit(host, query) },
  }
}

function readLedger(host: PageHost, query: Input): Promise<object> {
  return inWorkspace<object>(host, query.workspace, (context) => {
    if ('batch' in query && 'node' in query)
      throw new HttpError(400, 'Send batch or node, not both.')
    if ('node' in query || 'side' in query) return readSnapshot(context, query)
    return 'batch' in query ? readBatch(context, query) : readTimeline(context, query)
  })
}
