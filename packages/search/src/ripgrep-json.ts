// Reading what `rg --json` prints.
import { isUtf8 } from 'node:buffer'
import { hitAt } from './engine.ts'
import { pathOf } from './ripgrep-walks.ts'
import type { Hit, Range } from './types.ts'

type JsonText = { text: string } | { text?: undefined; bytes: string }

/** One line, or all the lines that neighbouring matches touch. */
interface Match {
  path: string
  lines: JsonText
  line_number: number
  submatches: { start: number; end: number }[]
}

interface Line {
  number: number
  bytes: Buffer
  /** In bytes. */
  matches: Range[]
}

export function readMatch(record: string): Match | undefined {
  if (!record.startsWith('{"type":"match"')) return undefined
  const { data } = JSON.parse(record)
  return { ...data, path: pathOf(data.path.text ?? bytesOf(data.path).toString()) }
}

export function* linesOf({ lines, line_number, submatches }: Match): Generator<Line> {
  const block = bytesOf(lines)
  let first = 0
  for (let start = 0, number = line_number; start < block.length; number++) {
    const end = block.indexOf('\n', start) + 1 || block.length
    const matches: Range[] = []
    for (let at = first, one = submatches[at]; one && one.start < end; one = submatches[++at]) {
      matches.push([Math.max(one.start - start, 0), one.end - start])
      if (one.end <= end) first = at + 1
    }
    yield { number, bytes: block.subarray(start, end), matches }
    start = end
  }
}

export function hitOf(file: string, { number, bytes, matches }: Line, keepsRanges: boolean): Hit {
  const text = bytes.toString().replace(/\r?\n$/, '')
  let [byte, unit] = [0, 0]
  const offsetOf = (next: number) => {
    unit += bytes.toString('utf8', byte, next).length
    byte = next
    return Math.min(unit, text.length)
  }
  const wanted = keepsRanges ? matches : matches.slice(0, 1)
  const ranges = wanted.map(([from, to]): Range => [offsetOf(from), offsetOf(to)])
  const hit = hitAt(file, number, text, ranges, keepsRanges)
  if (!isUtf8(bytes)) hit.lossy = true
  return hit
}

function bytesOf(value: JsonText): Buffer {
  return value.text === undefined ? Buffer.from(value.bytes, 'base64') : Buffer.from(value.text)
}
