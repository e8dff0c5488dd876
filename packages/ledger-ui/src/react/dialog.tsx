import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react'

/** Longer than the pause within a double click. */
const ARMING_MS = 500

/** A modal panel. Escape closes it unless it is `busy`, and the focus returns to where it was. */
export function Dialog({
  title,
  wide,
  busy,
  onClose,
  children,
}: {
  title: string
  wide?: boolean
  busy?: boolean
  onClose(): void
  children: ReactNode
}) {
  const ref = useRef<HTMLDialogElement>(null)
  const [opener] = useState(document.activeElement)
  useLayoutEffect(() => {
    const scroller = ref.current?.closest('.forge')?.querySelector<HTMLElement>('.scroller')
    ref.current?.showModal()
    return () => {
      // Only once the dialog is gone can anything behind it have the focus.
      queueMicrotask(() => {
        if (document.activeElement !== document.body) return
        const isThere = opener instanceof HTMLElement && opener.isConnected
        ;(isThere && opener !== document.body ? opener : scroller)?.focus({ preventScroll: true })
      })
    }
  }, [opener])
  return (
    <dialog
      ref={ref}
      className={wide ? 'wide' : undefined}
      aria-label={title}
      onCancel={(event) => busy && event.preventDefault()}
      // A browser closes it anyway at a second Escape.
      onClose={(event) => (busy ? event.currentTarget.showModal() : onClose())}
    >
      <h2 tabIndex={-1}>{title}</h2>
      {children}
    </dialog>
  )
}

/** False for a moment after `subject` appears, so that no stray click confirms what nobody has seen. */
export function useArmed(subject: string | undefined): boolean {
  const [armed, setArmed] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setArmed(subject), ARMING_MS)
    return () => clearTimeout(timer)
  }, [subject])
  return subject !== undefined && armed === subject
}
