import { useEffect, useRef, useState } from 'react'

/** `value`, once typing has paused. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 200)
    return () => clearTimeout(timer)
  }, [value])
  return settled
}

/** Whether the element given `ref` has come within a screen of being seen. */
export function useApproached<Target extends Element>() {
  const ref = useRef<Target>(null)
  const [approached, setApproached] = useState(false)
  useEffect(() => {
    if (approached || !ref.current) return
    const observer = new IntersectionObserver(
      (entries) => setApproached(entries.some((entry) => entry.isIntersecting)),
      { root: ref.current.closest('dialog .body, .scroller'), rootMargin: '100% 0px' },
    )
    observer.observe(ref.current)
    return () => observer.disconnect()
  }, [approached])
  return [ref, approached] as const
}
