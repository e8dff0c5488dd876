import { caller } from './caller.ts'

/** Work that ends sooner needs no word. */
const PATIENCE_MS = 1000

/** Shows long work on standard error: in place on a terminal, and elsewhere a line for each quarter. */
export function progressOf(work: string) {
  const { isErrorTerminal, writeError } = caller()
  const showFrom = performance.now() + PATIENCE_MS
  let shown = -1
  return ({ done, total }: { done: number; total: number }) => {
    const step = Math.floor((done / total) * (isErrorTerminal ? 100 : 4))
    if (step === shown || performance.now() < showFrom) return
    shown = step
    writeError(
      `forge: ${work}, ${done} of ${total} files${isErrorTerminal && done < total ? '\r' : '\n'}`,
    )
  }
}
