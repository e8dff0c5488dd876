// Follows lines through the versions of a file, to the batch that wrote or removed each.
import { type NodeRow, nodesOf } from '../store/batches.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import { align, splitLines } from '../text/align.ts'
import { textOf } from '../text/layout.ts'
import { findRenames } from './renames.ts'

/** A batch for each line that was asked about, unless the history does not reach that far. */
type Origins = (number | undefined)[]

/** Some lines of a text, which keep their identity while the text changes around them. */
class Followed {
  readonly origins: Origins
  #text: string
  /** Each line's position in the question, and its index in the text. */
  #places: [asked: number, at: number][]

  constructor(text: string, lines: readonly number[]) {
    const count = splitLines(text).length
    this.#text = text
    this.#places = lines.flatMap((line, asked) => (line <= count ? [[asked, line - 1]] : []))
    this.origins = lines.map(() => undefined)
  }

  get isDone(): boolean {
    return this.#places.length === 0
  }

  /** Moves on to another version. The lines that it lacks are put down to `batch`. */
  step(text: string, batch?: number): void {
    if (text === this.#text) return
    const { edits } = align(splitLines(this.#text), splitLines(text))
    this.#text = text
    this.#places = this.#places.flatMap(([asked, at]) => {
      const edit = edits.findLast(({ from }) => from <= at)
      if (!edit || at >= edit.to) return [[asked, edit ? at - edit.to + edit.newTo : at]]
      this.origins[asked] = batch
      return []
    })
  }
}

/** The batch that last changed each of `lines` of `text`, which is `file` as batch `last` left it. */
export function writersOf(
  store: Store,
  scope: Scope,
  { file, text, last }: { file: string; text: string; last: number },
  lines: readonly number[],
): Origins {
  const followed = new Followed(text, lines)
  const sql = 'SELECT * FROM nodes WHERE file = ? AND batch <= ? ORDER BY batch DESC LIMIT 1'
  let node = store.database.get<NodeRow>(sql, file, last)
  while (node && !node.sealed && !followed.isDone) {
    const earlier = (node.op === 'create' && oldNameOf(store, scope, node)) || node
    const [after, before] = [textAt(store, node.after), textAt(store, earlier.before)]
    if (after === undefined || (node.op === 'external' && node.before === null)) break
    followed.step(after)
    followed.step(before ?? '', node.batch)
    node = store.database.get<NodeRow>(sql, earlier.file, node.batch - 1)
  }
  return followed.origins
}

/** The batch that removed each of `lines` of `text`, which is the file before `batches`. */
export function removersOf(
  store: Store,
  { names, text, batches }: { names: string[]; text: string; batches: readonly number[] },
  lines: readonly number[],
): Origins {
  const followed = new Followed(text, lines)
  const nodes = store.database.all<NodeRow>(
    `SELECT * FROM nodes WHERE file IN (SELECT value FROM json_each(?))
       AND batch BETWEEN ? AND ? ORDER BY batch`,
    ...[JSON.stringify(names), batches[0] ?? 0, batches.at(-1) ?? 0],
  )
  for (const node of nodes) {
    if (followed.isDone || node.sealed) break
    // The lines of a renamed file live on under its new name.
    if (node.after !== null || names.length === 1)
      followed.step(textAt(store, node.after) ?? '', node.batch)
  }
  return followed.origins
}

function oldNameOf(store: Store, scope: Scope, { batch, file, after }: NodeRow) {
  const deleted = nodesOf(store, batch).filter(
    (node) => node.op === 'delete' && !node.sealed && scope.has(node.file),
  )
  const version = (name: string, hash: string | null) => ({
    ...{ file: name, hash: hash ?? '' },
    text: () => textAt(store, hash),
  })
  const candidates = deleted.map((node) => version(node.file, node.before))
  const from = findRenames(candidates, [version(file, after)]).get(file)
  return deleted.find((node) => node.file === from)
}

/** An absent file is empty. One that is binary or lost has no text. */
export function textAt(store: Store, hash: string | null): string | undefined {
  const bytes = hash === null ? Buffer.of() : store.snapshots.tryRead(hash)
  return bytes && textOf(bytes)
}
