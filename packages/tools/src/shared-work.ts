// The shared process runs the tools that only read, and a workspace's shared work.

import { type Answer, answerWork, type Question, readOnlyHost } from '@forge/workspace'
import { isReader } from './catalog.ts'
import type { Forge } from './forge.ts'

/** `undefined` for anything that is not known to only read. */
export async function answerQuestion(
  forge: Forge,
  question: Question,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const { name, data, call } = question
  const options = { ...call, host: readOnlyHost(call?.host ?? { actor: 'unknown' }), signal }
  if (name === 'call') {
    const [tool, args] = data as [string, unknown]
    return isReader(tool) ? { value: await forge.call(tool, args, options) } : undefined
  }
  return answerWork(forge.context(options), question)
}
