import { Child } from '@forge/source'
import { SearchError } from '../error.ts'
import { FUZZY_SCRIPT } from '../runtime.ts'
import type { Reply, Requests } from './messages.ts'

/** The process that holds fff, which cannot be interrupted: a query is stopped by `kill`. */
export class Helper extends Child {
  constructor(root: string, dataDir: string | undefined) {
    super({
      script: FUZZY_SCRIPT,
      args: dataDir === undefined ? [root] : [root, dataDir],
      execArgv: ['--max-semi-space-size=1', '--heap-growing-percent=10'],
      failure: (how) => new SearchError('SEARCH_FAILED', `The fuzzy matcher ended (${how})`),
    })
  }

  async ask<Kind extends keyof Requests>(kind: Kind, request: Requests[Kind]['request']) {
    const reply = await this.send<Reply>({ kind, ...request })
    if ('error' in reply) throw new SearchError('SEARCH_FAILED', reply.error)
    return reply.value as Requests[Kind]['reply']
  }
}
