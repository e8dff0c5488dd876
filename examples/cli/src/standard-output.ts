// `process.stdout` loads Node's stream and network modules, which can take longer than a search.
import { fstatSync, writeSync } from 'node:fs'

const DESCRIPTOR = 1

let stream: NodeJS.WriteStream | undefined
let written = Promise.resolve()

export const isTerminal = fstatSync(DESCRIPTOR).isCharacterDevice() && process.stdout.isTTY === true

/** For a writer to `process.stdout`: `forge import x | head` closes the pipe early, which is no failure. */
export function tolerateClosedOutput(): NodeJS.WriteStream {
  return process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
}

/** For whoever needs a stream. From then on `writeOut` uses it too, which keeps the order. */
export function outputStream(): NodeJS.WriteStream {
  stream ??= tolerateClosedOutput()
  return stream
}

/** `onClosed` is told when the reader has closed the pipe. */
export function writeOut(text: string, onClosed: () => void): void {
  let rest = Buffer.from(text)
  try {
    while (!stream && !isTerminal && rest.length > 0)
      rest = rest.subarray(writeSync(DESCRIPTOR, rest))
  } catch (error) {
    // A pipe that another program has made non-blocking is full, and only the stream can wait.
    const { code } = error as NodeJS.ErrnoException
    if (code === 'EPIPE') {
      onClosed()
      return
    }
    if (code !== 'EAGAIN') throw error
  }
  if (rest.length === 0) return
  written = new Promise((resolve) => {
    outputStream().write(rest, (error) => resolve(error ? onClosed() : undefined))
  })
}

/** Resolves when all that `writeOut` was given has left the process. */
export function drained(): Promise<void> {
  return written
}
