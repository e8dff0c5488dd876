// The entry of a `ScriptPool` worker. It ends when its host does.
import type { Reply, Request } from '../../script-pool.ts'
import { extract } from './extract.ts'

function replyFor({ text, syntax }: Request[number]): Reply {
  try {
    return { facts: extract(text, syntax) }
  } catch (error) {
    return { failure: (error as Error).message, tooDeep: error instanceof RangeError }
  }
}

process.on('message', (request: Request) => process.send?.(JSON.stringify(request.map(replyFor))))
// Ctrl-C reaches the whole process group, and it is for the host to say what it means.
process.on('SIGINT', () => undefined)
