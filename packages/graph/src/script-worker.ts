// The entry of a `ScriptPool` worker. It ends when its host does.
import { serve } from '@forge/source'
import { extract } from './languages/javascript/extract.ts'
import type { Reply, Request } from './script-pool.ts'

function replyFor({ text, syntax }: Request[number]): Reply {
  try {
    return { facts: extract(text, syntax) }
  } catch (error) {
    return { failure: (error as Error).message, tooDeep: error instanceof RangeError }
  }
}

serve((request: Request) => JSON.stringify(request.map(replyFor)))
