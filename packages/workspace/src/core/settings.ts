import { delimiter, isAbsolute, join, resolve } from 'node:path'
import { budgetOf } from '@forge/output-budget'
import envPaths from 'env-paths'
import { BAD_ARGUMENTS, WorkspaceError } from './error.ts'

export type Surface = 'retrieval' | 'full'

export interface Settings {
  /** The tools of a call that names no surface. */
  surface: Surface
  /** Whether `ff_read` is offered. A host with a read tool of its own reads through `ff_file`. */
  readTool: boolean
  /** Whether `ff_edit` offers `eval`, which runs workspace code. */
  allowEval: boolean
  /** Absolute folders outside the workspace that may be read and searched. */
  allowRead: readonly string[]
  /** Bytes of text in one result. */
  budget: number
  /** False in a process that makes one call and exits, where an index or a watch cannot pay off. */
  resident: boolean
  /** Whether a repository's commands and servers share a background process. */
  daemon: boolean
  /** The size of that process at which it drops its caches. */
  memoryBytes: number
  /** False in that process, which leaves an interrupted commit to one that may write. */
  recovers: boolean
  dataDir: string
  /** The size of one workspace's ledger at which automatic checkpoints pause. */
  ledgerQuotaBytes: number | undefined
  grammarDir: string | undefined
  /** The ceiling of the parser pool; 0 parses one file at a time. */
  astWorkers: number | undefined
  addonPath: string | undefined
  searchNative: boolean
  parseNative: boolean
  contentIndex: boolean
  /** Whether language servers may be started. */
  types: boolean
  globalIndex: 'auto' | 'everything' | 'off'
  esPath: string | undefined
  /** Where `es.exe` is looked for without `esPath`. */
  esCandidates: readonly string[]
}

/** What flags or a host's configuration say. They win over the environment. */
export type SettingOverrides = { [Name in keyof Settings]?: Settings[Name] | undefined }

type Environment = Readonly<Record<string, string | undefined>>

const ON = ['auto', '1', 'true', 'on']
const OFF = ['0', 'false', 'off']

/** The one place that knows the variables. With several prefixes, the first that is set wins. */
export function readSettings(
  environment: Environment,
  overrides: SettingOverrides = {},
  prefixes: readonly string[] = ['FORGE_'],
): Settings {
  const { path, choice, isOn, mebibytes } = variableReader(environment, prefixes)
  const addon = isOn('INDEXER')
  const workers = choice('AST_WORKERS', ['auto', '0', '1', '2', '3', '4', '5', '6', '7', '8'])
  const settings: Settings = {
    surface: 'full',
    readTool: true,
    allowEval: false,
    allowRead: [],
    budget: 8000,
    resident: true,
    daemon: isOn('DAEMON'),
    memoryBytes: mebibytes('MEMORY_MB') ?? 2 ** 31,
    recovers: true,
    dataDir: path('DATA_DIR') ?? envPaths('forge-tools', { suffix: '' }).data,
    ledgerQuotaBytes: mebibytes('LEDGER_QUOTA_MB'),
    grammarDir: path('GRAMMAR_DIR'),
    astWorkers: workers === 'auto' ? undefined : Number(workers),
    addonPath: path('INDEXER_BIN'),
    searchNative: isOn('SEARCH_NATIVE') && addon,
    parseNative: isOn('TRACE_NATIVE') && addon,
    contentIndex: isOn('CONTENT_INDEX'),
    types: isOn('TYPES'),
    globalIndex: choice('GLOBAL_INDEX', ['auto', 'everything', 'off']),
    esPath: path('ES_PATH'),
    esCandidates: esCandidates(environment),
    ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined)),
  }
  budgetOf(settings.budget)
  return settings
}

function esCandidates({ PATH = '', ProgramFiles }: Environment): string[] {
  const installed = ProgramFiles === undefined ? [] : [join(ProgramFiles, 'Everything')]
  // A relative entry would run a program that came with the workspace.
  const folders = [...PATH.split(delimiter), ...installed].filter((folder) => isAbsolute(folder))
  return folders.map((folder) => join(folder, 'es.exe'))
}

function variableReader(environment: Environment, prefixes: readonly string[]) {
  const nameOf = (suffix: string) =>
    prefixes.map((prefix) => prefix + suffix).find((name) => environment[name]?.trim())

  function path(suffix: string): string | undefined {
    const name = nameOf(suffix)
    return name && resolve(environment[name] ?? '')
  }

  /** The first of `choices` is the default. */
  function choice<const Choice extends string>(suffix: string, choices: readonly Choice[]): Choice {
    const name = nameOf(suffix)
    const value = name ? environment[name]?.trim().toLowerCase() : choices[0]
    const chosen = choices.find((candidate) => candidate === value)
    if (chosen !== undefined) return chosen
    throw new WorkspaceError(
      BAD_ARGUMENTS,
      `${name} is ${JSON.stringify(value)}. Set it to one of ${choices.join(', ')}.`,
    )
  }

  function mebibytes(suffix: string): number | undefined {
    const name = nameOf(suffix)
    if (name === undefined) return undefined
    const value = Number(environment[name])
    if (value > 0) return value * 2 ** 20
    throw new WorkspaceError(
      BAD_ARGUMENTS,
      `${name} is ${JSON.stringify(environment[name])}. Set it to a number of MiB.`,
    )
  }

  const isOn = (suffix: string) => ON.includes(choice(suffix, [...ON, ...OFF]))
  return { path, choice, isOn, mebibytes }
}
