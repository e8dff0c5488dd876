// Which background process a workspace uses, and when it may use none.
import { homedir } from 'node:os'
import { dirname, isAbsolute, join } from 'node:path'
import { Link, type Place } from '@forge/daemon'
import { repositoryOf } from '@forge/ledger/repository'
import { contains, type Settings, type Sharing } from '@forge/tools'
import type { Caller } from '../caller.ts'
import { backgroundProgram, build, buildOnDisk } from '../installation.ts'

/** What the libraries and Git read from the process's own environment, beside the settings. */
const GIT_SETUP = ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM']
/** Git sets these for its hooks. They hold for one command, and not for a process that outlives it. */
const GIT_CALL = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE']
const PATHS = ['FORGE_INDEXER_BIN', 'FORGE_GRAMMAR_DIR', 'FORGE_ES_PATH']

const START_WAIT_MS = 5000

export function placeOf(root: string, { dataDir }: Pick<Settings, 'dataDir'>): Place {
  return { folder: repositoryOf(root, dataDir), dataDir }
}

/** Equal for two environments in which the same files are ignored. `undefined` equals none. */
export function surroundingsOf(env: Caller['env']): string | undefined {
  if (GIT_CALL.some((name) => env[name])) return undefined
  if (PATHS.some((name) => env[name] && !isAbsolute(env[name]))) return undefined
  const home = env.HOME || homedir()
  const configuration = env.XDG_CONFIG_HOME || join(home, '.config')
  return [home, configuration, ...GIT_SETUP.map((name) => env[name])].join('\0')
}

/** `undefined` where no process is wanted. One that waits for its start suits a server. */
export function linkTo(root: string, settings: Settings, { waits = false } = {}): Link | undefined {
  const surroundings = surroundingsOf(process.env)
  if (!settings.daemon || surroundings === undefined) return undefined
  const place = placeOf(root, settings)
  if (contains(place.folder, homedir()) || dirname(place.folder) === place.folder) return undefined
  // Node's flags, such as `--inspect`, were meant for one command.
  const { NODE_OPTIONS: _, ...inherited } = process.env
  return new Link({
    ...place,
    build,
    surroundings,
    startWaitMs: waits ? START_WAIT_MS : 0,
    program() {
      // After an upgrade it would start a version that declines this one's questions.
      if (buildOnDisk() !== build) return undefined
      const args = ['--expose-gc', backgroundProgram, place.folder, place.dataDir]
      // A search takes a thread of Node's pool, and many clients search at once.
      return { args, env: { ...inherited, UV_THREADPOOL_SIZE: '8' } }
    },
  })
}

export function serverSharing(settings: Settings): Sharing {
  return (root) => linkTo(root, settings, { waits: true })
}
