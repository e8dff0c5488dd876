export const BOM = '\ufeff'

/** The text as matching sees it: no BOM, and LF for every line end. */
export function toView(text: string): string {
  const body = text.startsWith(BOM) ? text.slice(1) : text
  return body.includes('\r') ? body.replace(/\r\n?/g, '\n') : body
}

export function isBlank(line: string): boolean {
  return line.trim() === ''
}

export function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length)
}

export function trailingSpaceOf(line: string): string {
  return line.slice(line.trimEnd().length)
}

export function filledLines(text: string): string[] {
  return text.split('\n').filter((line) => !isBlank(line))
}

export function countNewlines(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++
  return count
}

/** Shortens a line for display, never inside a surrogate pair. */
export function clip(line: string, length = 160): string {
  if (line.length <= length) return line
  return `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

export function columns(indent: string, tabColumns = 8): number {
  let width = 0
  for (const character of indent) {
    width += character === '\t' ? tabColumns - (width % tabColumns) : 1
  }
  return width
}
