import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Snapshot } from '@forge/source'
import type { Project, Target } from './language.ts'
import { LIMITS } from './limits.ts'
import { folderOf, nameOf } from './paths.ts'
import type { Coverage, Issue } from './types.ts'

/** What reading a language's project metadata used and found. */
export interface Setup {
  /** Links made under this setup carry its id. */
  id: string
  /** Stands for the file list, the declared names and the options. */
  key: string
  /** The stamp of each metadata file. */
  inputs: Record<string, string>
  groups: Target[][]
  issues: Issue[]
  coverage: Partial<Coverage>
}

/** A `Project` that notes in `setup` whatever a resolver reads and reports. */
export function recordingProject(
  view: Snapshot,
  setup: Setup,
  rest: Pick<Project, 'declarations' | 'compileCommands' | 'diskRoot'>,
): Project {
  const report = (issue: Issue) => {
    const repeated = setup.issues.some(
      (old) => old.path === issue.path && old.message === issue.message,
    )
    if (!repeated) setup.issues.push(issue)
  }
  return {
    ...rest,
    root: view.root,
    files: view.listing.files,
    report,
    group: (targets) => ({ group: setup.groups.push(targets) - 1 }),
    named: (pattern) => view.listing.paths.filter((path) => pattern.test(nameOf(path))),
    describe: (coverage) => Object.assign(setup.coverage, coverage),
    hasMetadata(path) {
      setup.inputs[path] ??= view.proof(path)
      return view.exists(path)
    },
    metadata(path, parse, maxBytes = LIMITS.metadataBytes) {
      setup.inputs[path] ??= view.proof(path)
      const reading = view.read(path, maxBytes)
      if ('issue' in reading) {
        report({ path, reason: 'metadata_read', message: reading.issue.message })
        return undefined
      }
      try {
        return parse(reading.file.text)
      } catch (cause) {
        const [message = ''] = (cause as Error).message.split('\n')
        report({ path, reason: 'metadata_parse', message })
        return undefined
      }
    },
  }
}

/**
 * oxc-resolver reads the disk, where a file that only an overlay holds cannot be found. A mirror is
 * a temporary folder with every name of the view, empty but for the package manifests.
 */
export class Mirror {
  readonly #view: Snapshot
  readonly #only: ReadonlySet<string> | undefined
  #folder: string | undefined

  /** With `only`, it holds just those files, the manifests, and the folders that change. */
  constructor(view: Snapshot, only?: ReadonlySet<string>) {
    this.#view = view
    this.#only = only
  }

  /** The real root, unless the overlay changes what a resolver would see there. */
  root(): string {
    const view = this.#view
    const differs = [...view.overlay].some(
      ([path, bytes]) =>
        nameOf(path) === 'package.json' || view.isOnDisk(path) !== (bytes !== null),
    )
    if (!differs) return view.root
    this.#folder ??= this.#create()
    return this.#folder
  }

  remove(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true })
  }

  #create(): string {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'forge-graph-')))
    const only = this.#only
    const near = new Set(Array.from(this.#view.overlay.keys(), folderOf))
    const paths = this.#view.listing.paths.filter(
      (path) =>
        !only || only.has(path) || near.has(folderOf(path)) || nameOf(path) === 'package.json',
    )
    for (const folder of new Set(paths.map(folderOf))) {
      mkdirSync(join(root, folder), { recursive: true })
    }
    for (const path of paths) {
      const reading = nameOf(path) === 'package.json' && this.#view.read(path, LIMITS.metadataBytes)
      writeFileSync(join(root, path), reading && 'file' in reading ? reading.file.bytes : '')
    }
    return root
  }
}
