// The type errors that a change added. A language server checks the files that the change can
// reach, nearest first.

import type { Graph } from '@forge/graph'
import { some } from '@forge/output-budget'
import { hasSymbols } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import type { Leave } from '../servers/servers.ts'
import {
  type Change,
  type ChangedFile,
  type CheckResult,
  type Finding,
  textOf,
  withoutEarlierState,
} from './change.ts'
import { compare } from './comparison.ts'
import { changesOnlyComments } from './extent.ts'
import { type Reach, reachOf } from './reach.ts'

export interface TypeOptions extends Leave {
  /** The most files that are checked beside the changed ones. Default: 5,000. */
  maxFiles?: number | undefined
  /** Checks just these files, for a caller who knows that no other can have a new error. */
  only?: readonly string[] | undefined
  /** Starts no server for a change of comments alone. */
  skipsComments?: boolean | undefined
  /** Is given findings as they come. */
  onFindings?: ((findings: Finding[]) => void) | undefined
  /** Is called when the nearest files are done and many others remain. */
  onNearest?: (() => void) | undefined
}

const MAX_FILES = 5000
/** A caller who is given findings as they come gets those of so many files first. */
const NEAREST = 40
/** Servers read these themselves, so there is no showing them another state. */
const CONFIGURATION = /(?:^|\/)(?:(?:[tj]sconfig[^/]*|package)\.json|go\.(?:mod|work)|Cargo\.toml)$/

const PLAIN_SCRIPT = /\.[cm]?jsx?$/

/** No build of Go reads these, and its server fails on them. */
const SKIPPED_BY_GO = /(?:^|\/)(?:[_.][^/]*|testdata\/.*)\.go$/

const isServed = (file: string) =>
  traitsOf(file)?.modules !== undefined && !traitsOf(file)?.markup && !SKIPPED_BY_GO.test(file)

export async function checkTypes(change: Change, options: TypeOptions): Promise<CheckResult> {
  const result: CheckResult = { findings: [], limitations: [], inputs: [] }
  const sources = change.files.filter(({ file }) => isServed(file))
  const others = change.files.filter(
    ({ file }) =>
      CONFIGURATION.test(file) || (!isServed(file) && (hasSymbols(file) || traitsOf(file)?.markup)),
  )
  const unknown = sources.filter(({ before }) => before === undefined).map(({ file }) => file)
  if (unknown.length > 0) result.limitations.push(withoutEarlierState(unknown))
  let isChecked = false
  for (const files of Map.groupBy(sources, ({ file }) => traitsOf(file)?.modules).values()) {
    const absence = change.project.servers.absence((files[0] as ChangedFile).file, options)
    if (absence)
      result.limitations.push(
        `types of ${some(
          files.map(({ file }) => file),
          2,
        )}: ${absence}`,
      )
    else await checkLanguage(change, files, options, result)
    isChecked ||= !absence
  }
  const untyped = sources
    .filter((changed) => isChecked && isUntyped(change, changed))
    .map(({ file }) => file)
  if (untyped.length > 0)
    result.limitations.push(
      `what lies in ${some(untyped, 2)}: TypeScript needs checkJs or @ts-check, and no @ts-nocheck`,
    )
  if (
    untyped.length > 0 &&
    result.findings.length === 0 &&
    result.inputs.every((file) => untyped.includes(file) || PLAIN_SCRIPT.test(file)) &&
    untyped.length === sources.length
  )
    return { ...result, notRun: 'untyped' }
  if (sources.length + others.length === 0) return { ...result, notRun: 'no source' }
  if (others.length > 0)
    result.limitations.push(
      `what ${some(
        others.map(({ file }) => file),
        2,
      )} means for types`,
    )
  return isChecked || result.limitations.length === 0
    ? result
    : { ...result, notRun: sources.length > 0 ? 'no language server' : 'no source' }
}

/** TypeScript reads such a file for what it declares, and reports no error in it. */
function isUntyped({ project }: Change, { file, after }: ChangedFile): boolean {
  if (!after || traitsOf(file)?.modules !== 'javascript') return false
  const pragma = /^\s*\/\/\s*@ts-(no)?check\b/m.exec(textOf(after))
  if (pragma || !PLAIN_SCRIPT.test(file)) return pragma?.[1] === 'no'
  const folders = file.split('/').map((_, depth, parts) => parts.slice(0, depth))
  return !folders.some((folder) =>
    ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].some((name) =>
      /^(?!\s*\/[/*]).*"checkJs"\s*:\s*true/m.test(
        project.servers.textOnDisk([...folder, name].join('/')) ?? '',
      ),
    ),
  )
}

async function checkLanguage(
  change: Change,
  files: ChangedFile[],
  options: TypeOptions,
  result: CheckResult,
): Promise<void> {
  const { maxFiles = MAX_FILES, onNearest } = options
  const check = async (paths: readonly string[], graph?: Graph) => {
    const served = await compare(change, files, paths, graph, options)
    if ('failure' in served) result.limitations.push(`types: ${served.failure}`)
    else {
      result.findings.push(...served.value.findings)
      options.onFindings?.(served.value.findings)
      result.limitations.push(...served.value.limitations)
      result.inputs = [...result.inputs, ...paths]
    }
    return 'value' in served
  }

  const isRemark = ({ file, before, after }: ChangedFile) =>
    changesOnlyComments(file, textOf(before), textOf(after))
  if (options.skipsComments && files.every(isRemark)) return
  if (options.only) return void (await check(options.only.filter(isServed), await change.current()))
  // The server starts on the changed files while the graph is asked what they reach.
  const own = files.filter(({ after }) => after).map(({ file }) => file)
  const [isWorking, reach]: [boolean, Reach] = await Promise.all([
    own.length === 0 || check(own),
    reachOf(change, files),
  ])
  if (!isWorking) return
  const all = [...reach.near, ...reach.far].filter(isServed)
  if (all.length > maxFiles && maxFiles > 0)
    result.limitations.push(
      `types of the ${all.length - maxFiles} farthest of ${all.length} files that depend on the change`,
    )
  const end = Math.min(maxFiles, all.length)
  const near = Math.min(end, reach.near.length)
  let from = 0
  for (const to of options.onFindings ? [Math.min(NEAREST, near), near, end] : [end]) {
    if (from === near && to - from > NEAREST) onNearest?.()
    if (to > from && !(await check(all.slice(from, to), reach.graph))) return
    from = to
  }
}
