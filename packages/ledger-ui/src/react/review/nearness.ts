// Tells each file's card when it first comes within a screen of being seen. An observer for each
// would cost every frame as much as there are files; bisecting their list costs next to nothing.
import { useLayoutEffect, useRef, useState } from 'react'
import { firstBelow } from '../anchor.ts'

const waiting = new WeakMap<Element, () => void>()

/** For a child of the element that `useNearChildren` watches. */
export function useNear<Child extends Element>() {
  const ref = useRef<Child>(null)
  const [isNear, setNear] = useState(false)
  useLayoutEffect(() => {
    if (ref.current) waiting.set(ref.current, () => setNear(true))
  }, [])
  return [ref, isNear] as const
}

/** `children` changes whenever they do. */
export function useNearChildren<Parent extends Element>(children: unknown) {
  const ref = useRef<Parent>(null)
  useLayoutEffect(() => {
    const parent = ref.current
    const scroller = parent?.closest('.scroller')
    if (!parent || !scroller) return
    const look = () => {
      const { top, bottom, height } = scroller.getBoundingClientRect()
      let child: Element | null | undefined = firstBelow(parent.children, top - height)
      while (height > 0 && child && child.getBoundingClientRect().top < bottom + height) {
        waiting.get(child)?.()
        waiting.delete(child)
        child = child.nextElementSibling
      }
    }
    const observer = new ResizeObserver(look)
    for (const box of [scroller, scroller.firstElementChild ?? parent]) observer.observe(box)
    scroller.addEventListener('scroll', look, { passive: true })
    return () => {
      observer.disconnect()
      scroller.removeEventListener('scroll', look)
    }
  }, [children])
  return ref
}
