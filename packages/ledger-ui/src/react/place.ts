// A place is everything that the panel shows, down to where the reader has scrolled. It is plain
// data, which a host keeps in its address or its storage.
import type { ReviewRange } from '../protocol.ts'

export const TABS = ['review', 'timeline', 'plan', 'git'] as const

export type Tab = (typeof TABS)[number]

export interface Filters {
  q?: string | undefined
  actor?: string | undefined
  kind?: string | undefined
  unassigned?: boolean | undefined
  taskId?: string | undefined
  file?: string | undefined
}

export interface Place extends ReviewRange, Filters {
  workspace: string
  /** `detail` and `files` are other names of `review`. */
  tab: Tab | 'detail' | 'files'
  /** In the review: the file that a search led to, the layout, and the reader's position. */
  match?: string | undefined
  split?: boolean | undefined
  at?: string | undefined
  /** In the timeline: the bounds of the pages so far, the bound of the first, and the position. */
  pages?: string | undefined
  top?: number | undefined
  row?: string | undefined
  /** In the Git tab: the open file, and whether its staged change is meant. */
  gitFile?: string | undefined
  staged?: boolean | undefined
}

export function tabOf({ tab }: Pick<Place, 'tab'>): Tab {
  return tab === 'detail' || tab === 'files' ? 'review' : tab
}

/** The narrowest that the place names. Without any, the review opens on the newest session. */
export function rangeOf({
  batch,
  turn,
  since,
  session,
  projectId,
}: Place): ReviewRange | undefined {
  const ranges = [{ batch }, { turn }, { since }, { session }, { projectId }]
  return ranges.find((range) => Object.values(range)[0] !== undefined)
}

export function filtersOf({ q, actor, kind, unassigned, taskId, file }: Filters): Filters {
  return { q, actor, kind, unassigned, taskId, file }
}

/** The change of place that opens a range from its top. */
export function toReview(range: ReviewRange, match?: string): Partial<Place> {
  const { batch, turn, since, session } = range
  return { tab: 'review', batch, turn, since, session, match, at: undefined }
}

/** The change of place that lists the batches that pass `filters`, from the newest. */
export function toTimeline(filters: Filters): Partial<Place> {
  return {
    tab: 'timeline',
    ...filtersOf(filters),
    pages: undefined,
    top: undefined,
    row: undefined,
  }
}

/** The change of place that leaves all that belonged to another project or workspace. */
export function toProject(projectId: string | undefined, tab: Tab): Partial<Place> {
  return {
    ...toReview({}),
    ...toTimeline({}),
    gitFile: undefined,
    staged: undefined,
    projectId,
    tab,
  }
}

/** Differs between two places if the reader starts anew at the second. */
export function viewOf(place: Place): string {
  const { workspace, projectId, match, pages, gitFile, staged } = place
  const own = {
    review: [rangeOf(place), match],
    timeline: [projectId, filtersOf(place), pages],
    plan: [projectId],
    git: [gitFile, staged],
  }
  return JSON.stringify([workspace, tabOf(place), own[tabOf(place)]])
}
