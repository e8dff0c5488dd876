// Wording that the ledger's tools and the command line share.
import type { Notice, RollbackItem, RollbackPlan } from '@forge/ledger'
import { some } from '@forge/output-budget'

/** The lines of a file that a conflict is about, as they are now. */
export function collidingLines({ collision }: RollbackItem): string[] {
  return (collision?.places ?? []).flatMap(({ start, end, lines }) => [
    ...lines.map((line, index) => `${start + index}| ${line}`),
    ...(start + lines.length <= end ? [`… to line ${end}`] : []),
  ])
}

/** What will not be as it was, for a line that begins "Partly undone". */
export function leftOver({ items, elsewhere }: Pick<RollbackPlan, 'items' | 'elsewhere'>): string {
  const names = items.filter(({ left }) => left).map(({ file }) => file)
  return some([...(elsewhere ? ['changes outside this folder'] : []), ...names], 10)
}

export function unstoredLine(notices: readonly Notice[] = []): string {
  const names = notices.map(
    ({ path, isFolder, change }) => `${path}${isFolder ? '/' : ''} (${change})`,
  )
  return names.length > 0 ? `Noticed, but not stored: ${some(names, 10)}.` : ''
}
