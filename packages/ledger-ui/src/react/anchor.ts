// Keeps the reader's place. Whatever is at the top of the scroller stays there while things above
// it grow or shrink, and its name and offset are saved, to be found again after Back or a reload.
import { type RefObject, useLayoutEffect, useRef } from 'react'

const SAVE_DELAY_MS = 150

/** Where the scroller's content begins to be seen, below the bar that sticks to its top. */
export function topOf(scroller: Element): number {
  return scroller.querySelector('.bar')?.getBoundingClientRect().bottom ?? 0
}

/** The first of `elements`, which lie one below the other, that reaches below `top`. */
export function firstBelow<Found extends Element>(elements: ArrayLike<Found>, top: number) {
  let [from, to] = [0, elements.length]
  while (from < to) {
    const middle = (from + to) >> 1
    if ((elements[middle]?.getBoundingClientRect().bottom ?? 0) > top + 1) to = middle
    else from = middle + 1
  }
  return elements[from]
}

/**
 * `saved` is read when `view` changes. It names an element by its `data-anchor`.
 * The function that this gives saves at once what is waiting to be saved.
 */
export function useAnchor(
  ref: RefObject<HTMLElement>,
  view: string,
  saved: string | undefined,
  save: (anchor: string | undefined) => void,
): RefObject<() => void> {
  const latest = useRef({ saved, save })
  latest.current = { saved, save }
  const flush = useRef(() => {})

  useLayoutEffect(() => {
    const scroller = ref.current
    if (!scroller?.firstElementChild) return
    const anchors = () => scroller.querySelectorAll<HTMLElement>('[data-anchor]')
    const offsetOf = (element: Element) => element.getBoundingClientRect().top - topOf(scroller)
    const depthOf = (element: Element) => offsetOf(element) + scroller.scrollTop

    /** It is sought for as long as the view is loading and the reader has not moved. */
    let sought = /^(-?\d+):(.*)$/s.exec(latest.current.saved ?? '')
    /** Innermost first: the outer ones stand in once it is gone. */
    let held: { element: HTMLElement; depth: number }[] = []
    let expected = 0
    let timer: ReturnType<typeof setTimeout> | undefined
    scroller.scrollTop = 0

    const hold = () => {
      const top = topOf(scroller)
      const outer = scroller.scrollTop > 0 ? firstBelow(anchors(), top) : undefined
      const inner = outer && firstBelow(outer.querySelectorAll<HTMLElement>('.slice'), top)
      held = [inner, outer].flatMap((element) =>
        element ? [{ element, depth: depthOf(element) }] : [],
      )
      expected = scroller.scrollTop
    }
    const settle = () => {
      const element = sought && [...anchors()].find(({ dataset }) => dataset.anchor === sought?.[2])
      const kept = held.find((one) => one.element.isConnected)
      const shift = element
        ? offsetOf(element) + Number(sought?.[1])
        : kept && depthOf(kept.element) - kept.depth
      if (shift && Math.abs(shift) >= 1) scroller.scrollTop += shift
      hold()
    }
    const saveNow = () => {
      if (timer === undefined) return
      clearTimeout(timer)
      timer = undefined
      const element = held.at(-1)?.element
      latest.current.save(element && `${Math.round(-offsetOf(element))}:${element.dataset.anchor}`)
    }
    const onScroll = () => {
      if (scroller.scrollTop === expected) return
      sought = null
      settle()
      clearTimeout(timer)
      timer = setTimeout(saveNow, SAVE_DELAY_MS)
    }

    const observer = new ResizeObserver(() =>
      scroller.scrollTop === expected ? settle() : onScroll(),
    )
    observer.observe(scroller.firstElementChild)
    scroller.addEventListener('scroll', onScroll, { passive: true })
    flush.current = () => {
      onScroll()
      saveNow()
    }
    settle()
    return () => {
      observer.disconnect()
      scroller.removeEventListener('scroll', onScroll)
      clearTimeout(timer)
    }
  }, [ref, view])

  return flush
}
