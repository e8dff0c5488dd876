import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { askEverything, suitsEverything } from '@forge/search'
import { displayPath } from '@forge/source'
import { mayRead } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import type { SearchScope } from './scope.ts'

const NOT_INSTALLED = { failure: 'es.exe was not found; install it or set FORGE_ES_PATH' }

/** What the machine's index has and the caller may read. A folder ends in `/`. */
export async function findOnMachine(
  context: ToolContext,
  name: string,
  scope: SearchScope,
): Promise<{ paths: string[]; notes: string[] }> {
  const { root, settings } = context.workspace
  if (settings.globalIndex === 'off' || scope.globs || scope.paths || !suitsEverything(name))
    return { paths: [], notes: [] }
  const program = settings.esPath ?? settings.esCandidates.find(existsSync)
  const folder = scope.path === undefined ? undefined : resolve(root, scope.path)
  const wanted = [root, ...settings.allowRead].map((one) => resolve(one))
  const answer = program
    ? await askEverything(name, { program, folder, wanted, signal: context.signal })
    : NOT_INSTALLED
  if ('failure' in answer) {
    const isMissed = settings.globalIndex === 'everything'
    return { paths: [], notes: isMissed ? [`Everything is unavailable: ${answer.failure}.`] : [] }
  }
  return {
    paths: answer.entries
      .filter(({ path }) => mayRead(context, path))
      .map(({ path, isFolder }) => displayPath(root, path) + (isFolder ? '/' : '')),
    notes: answer.cutAt ? [`Only Everything's first ${answer.cutAt} names were read.`] : [],
  }
}
