// The one way to the disk: check the overlay, write it as one batch, give one receipt.
import { type CommitRequest, diffFile, type Ledger } from '@forge/ledger'
import { decode, isNotebook, notebookView } from '@forge/source'
import type { ChangedFile, ChangeSet, Finding } from './change-set.ts'
import { ChangeError } from './error.ts'
import { checkSyntax } from './syntax.ts'

/** Looks at the changes while the disk still holds the old files. */
export type Check = (changes: ChangeSet) => Promise<readonly Finding[]>

interface CheckOptions {
  /** Beside the syntax check, which always runs. */
  checks?: readonly Check[] | undefined
  /** Refuses to break any file that parsed. By default that is written, and reported. */
  refuseSyntaxErrors?: boolean | undefined
  signal?: AbortSignal
}

export interface CommitOptions extends CheckOptions, Omit<CommitRequest, 'changes'> {
  ledger: Pick<Ledger, 'commit'>
}

export interface Receipt {
  /** Absent when no file would have changed. */
  batch?: number
  /** Records what had changed in these files since the ledger last saw them. */
  externalBatch?: number
  files: string[]
  findings: Finding[]
}

/** Writes all the changes, or none. */
export async function commit(changes: ChangeSet, options: CommitOptions): Promise<Receipt> {
  const { ledger, checks: _, refuseSyntaxErrors: __, ...request } = options
  const { findings } = await runChecks(changes, options)
  const { batch, externalBatch } = await ledger.commit({
    ...request,
    removesEmptied: changes.removesEmptied,
    changes: changes.files.map(({ file, before, after, mode }) => ({ file, before, after, mode })),
  })
  return {
    ...(batch && { batch: batch.id }),
    ...(externalBatch && { externalBatch }),
    files: batch?.nodes.map((node) => node.file) ?? [],
    findings: await findings,
  }
}

/** What `commit` would write and find. It refuses what `commit` would refuse. */
export async function preview(
  changes: ChangeSet,
  options: CheckOptions = {},
): Promise<Receipt & { diffs: string[] }> {
  const { findings } = await runChecks(changes, options)
  const { files } = changes
  const diffs = files.map((file) => diffOf(changes, file))
  return { files: files.map(({ file }) => file), findings: await findings, diffs }
}

/** A file in another encoding is shown by its text. */
function diffOf(changes: ChangeSet, changed: ChangedFile): string {
  const { file, before, after } = changed
  const side = (bytes: Buffer | null) => bytes && { bytes, mode: 0o644 }
  const { binary, patch } = diffFile(file, side(before), side(after))
  if (!binary) return patch
  const texts = changes.textsOf(changed)
  const [old, now] = [before && Buffer.from(texts.before), after && Buffer.from(texts.after)]
  return diffFile(file, side(old), side(now)).patch || `${file} is binary\n`
}

/** Resolves once nothing can refuse the changes. A parse that cannot goes on beside the write. */
async function runChecks(changes: ChangeSet, options: CheckOptions) {
  const { checks = [], refuseSyntaxErrors = false, signal } = options
  const { files } = changes
  refuse(files.flatMap(brokenNotebook))
  const syntax = checkSyntax(changes, refuseSyntaxErrors, signal)
  syntax.catch(() => undefined)
  if (refuseSyntaxErrors || files.some((file) => file.mustParse)) refuse(await syntax)
  const others =
    files.length > 0 ? (await Promise.all(checks.map((run) => run(changes)))).flat() : []
  refuse(others)
  return { findings: syntax.then((found) => [...found, ...changes.findings, ...others]) }
}

/** Jupyter opens nothing of a notebook that is not valid, so that is never written. */
function brokenNotebook({ file, before, after }: ChangedFile): Finding[] {
  const isValid = (bytes: Buffer) => notebookView(decode(bytes)) !== undefined
  if (!isNotebook(file) || !before || !after || isValid(after) || !isValid(before)) return []
  const message = `This would leave ${file} invalid as a notebook. Edit the source of its cells`
  return [{ kind: 'bad_notebook', file, message, refuses: true }]
}

function refuse(findings: readonly Finding[]): void {
  const [first, ...rest] = findings.filter((finding) => finding.refuses)
  if (!first) return
  const others = [...new Set(rest.map(({ file }) => file))]
  const listed =
    others.slice(0, 5).join(', ') + (others.length > 5 ? `, … (${others.length} files)` : '')
  const more = others.length > 0 ? `. Likewise: ${listed}` : ''
  throw new ChangeError(first.kind.toUpperCase(), `${first.message.replace(/\.$/, '')}${more}.`)
}
