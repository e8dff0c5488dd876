import { closerOf, codeOnly, type Marker, stringAt } from './marker.ts'

const TOKENS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|("(?:[^"\\]|\\[\s\S])*")|\b[bc]?r(#*)"[\s\S]*?(?:"\2|$)|'(?:[^'\\]|\\.[^']{0,8})'/g
/** The start of an `extern` block, a function or static, or the end of whatever came before one. */
const LANDMARK =
  /(\bextern\s*(?:"\s*"\s*)?\{)|(?<![\w'])(?:fn|static(?:\s+mut)?)\s+(?:r#)?(\w+)|[;{}]/g

export function rustMarkers(text: string): Marker[] {
  const code = codeOnly(text, TOKENS)
  const markers: Marker[] = []
  let block = { end: 0, abi: 'C' }
  let start = 0
  for (const { 0: found, 1: opening, 2: identifier, index } of code.matchAll(LANDMARK)) {
    const end = index + found.length
    const isInBlock = index < block.end
    if (opening && !isInBlock) {
      const quote = opening.indexOf('"')
      block = {
        end: closerOf(code, end - 1),
        abi: quote === -1 ? 'C' : stringAt(text, index + quote),
      }
    }
    if (identifier) {
      const head = { code: code.slice(start, index), text: text.slice(start, index) }
      const marker = isInBlock ? imported(head, block.abi) : exported(head)
      const name = marker?.name ?? identifier
      const at = end - identifier.length
      if (marker)
        markers.push({ ...marker, name, at, ...(name !== identifier && { symbol: identifier }) })
    }
    start = end
  }
  return markers
}

/** An item's attributes and qualifiers, without and with their comments and strings. */
interface Head {
  code: string
  text: string
}

type Linkage = Pick<Marker, 'kind' | 'abi'> & { name: string | undefined }

function imported(head: Head, abi: string): Linkage {
  return { name: stringAfter(head, /\blink_name\s*=\s*"/), kind: 'import', abi }
}

function exported(head: Head): Linkage | undefined {
  if (!head.code.includes('#') || !/\b(no_mangle|export_name)\b/.test(head.code)) return undefined
  const abi = stringAfter(head, /\bextern\s*"/) ?? (/\bextern\b/.test(head.code) ? 'C' : undefined)
  return { name: stringAfter(head, /\bexport_name\s*=\s*"/), kind: 'export', ...(abi && { abi }) }
}

function stringAfter({ code, text }: Head, pattern: RegExp): string | undefined {
  const found = pattern.exec(code)
  return found ? stringAt(text, found.index + found[0].length - 1) : undefined
}
