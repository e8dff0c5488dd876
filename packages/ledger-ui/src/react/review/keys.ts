// The keys of a review. They work on what is drawn, so that a file that has not loaded counts too.
import { firstBelow, topOf } from '../anchor.ts'

const FILES = '.files > .file'
/** An open file that has not loaded yet stands for its first hunk. */
const HUNKS = '.files .hunk-heading[tabindex], .files > .file[data-waiting]'

/** Brings a file or a hunk to the top, and gives it the focus. */
function reveal(element: HTMLElement | null | undefined): void {
  element?.scrollIntoView({ block: 'start' })
  element?.focus({ preventScroll: true })
}

export function revealFile(within: Element, file: string): void {
  const files = within.closest('.scroller')?.querySelectorAll<HTMLElement>(FILES) ?? []
  reveal([...files].find(({ dataset }) => dataset.anchor === file))
}

/** The file that has the focus, or else the first in sight. */
export function currentFile(scroller: HTMLElement): HTMLElement | undefined {
  const files = scroller.querySelectorAll<HTMLElement>(FILES)
  return focusIn(scroller)?.closest<HTMLElement>(FILES) ?? firstBelow(files, topOf(scroller))
}

/** Whether the key is one of the review's. */
export function onReviewKey(key: string, scroller: HTMLElement): boolean {
  const press = (control: string) =>
    currentFile(scroller)?.querySelector<HTMLElement>(control)?.click()
  const actions: Record<string, () => void> = {
    n: () => step(scroller, FILES, 1),
    p: () => step(scroller, FILES, -1),
    j: () => step(scroller, HUNKS, 1),
    k: () => step(scroller, HUNKS, -1),
    v: () => press('.viewed input'),
    x: () => press('.fold'),
  }
  actions[key]?.()
  return key in actions
}

/** What has the focus among the files, unless the reader has scrolled away from it. */
function focusIn(scroller: HTMLElement): Element | undefined {
  const focus = document.activeElement
  if (!focus?.closest('.files')) return undefined
  const { top, bottom } = focus.getBoundingClientRect()
  const isNear = bottom > topOf(scroller) && top < scroller.getBoundingClientRect().bottom
  return isNear && top >= topOf(scroller) - 2 ? focus : undefined
}

function step(scroller: HTMLElement, selector: string, by: 1 | -1): void {
  const stops = [...scroller.querySelectorAll<HTMLElement>(selector)]
  const focus = focusIn(scroller)
  if (focus === undefined) {
    const first = firstBelow(stops, topOf(scroller))
    const at = first ? stops.indexOf(first) : stops.length
    const hasBegun = first !== undefined && first.getBoundingClientRect().top < topOf(scroller)
    reveal(stops[(by === 1) === hasBegun ? at + by : at])
    return
  }
  const isAfter = (stop: Element) =>
    focus.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING
  reveal(
    by === 1 ? stops.find(isAfter) : stops.findLast((one) => !one.contains(focus) && !isAfter(one)),
  )
}
