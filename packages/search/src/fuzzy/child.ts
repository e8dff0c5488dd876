// The process that holds fff. Arguments: the root, and optionally a folder for frecency.
import { serve } from '@forge/source'
import { unpackPaths } from '../engine.ts'
import { Finder } from './finder.ts'
import type { Among, Reply, Request } from './messages.ts'
import { rankNames } from './names.ts'

const [root = '.', dataDir] = process.argv.slice(2)
const finder = new Finder(root, dataDir)
let files: ReadonlySet<string> = new Set()

function filesOf(among: Among): ReadonlySet<string> {
  if (among.scoped !== undefined) return new Set(unpackPaths(among.scoped))
  if (among.files !== undefined) files = new Set(unpackPaths(among.files))
  return files
}

async function answer(request: Request): Promise<unknown> {
  switch (request.kind) {
    case 'rescan':
      return finder.rescan()
    case 'find':
      finder.applyCredits()
      return rankNames(finder, request, filesOf(request))
  }
}

serve((request: Request) =>
  answer(request).then(
    (value): Reply => ({ value }),
    (error: Error): Reply => ({ error: error.message }),
  ),
)
