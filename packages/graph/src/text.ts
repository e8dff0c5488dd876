import { LineIndex, SourceFile } from '@forge/source'

export function sourceFile(path: string, bytes: Uint8Array): SourceFile {
  return new SourceFile(path, bytes)
}

export function lineFinder(text: string): (offset: number) => number {
  const lines = new LineIndex(text)
  return (offset) => lines.lineOf(offset)
}

/** An expression's text as one short line, to stand for a computed target. */
export function excerpt(source: string): string {
  const line = source.slice(0, 400).replace(/\s+/g, ' ').trim()
  return line.length > 80 ? `${line.slice(0, 79).toWellFormed()}…` : line
}
