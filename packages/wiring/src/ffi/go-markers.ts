import { blank, type Marker } from './marker.ts'

const TOKENS =
  /(\/\/.*)|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\r\n]|\\.)*"|`[^`]*`|'(?:[^'\\\r\n]|\\.[^']{0,8})'/g
/** A run of comment lines, with the name of the function that stands directly below it, if any. */
const COMMENT = /^((?:\/\/.*\r?\n)+)(?:func[ \t]+(\w+))?/gm

export function goMarkers(text: string): Marker[] {
  const code = text.replace(TOKENS, (token, lineComment?: string) => lineComment ?? blank(token))
  return [...code.matchAll(COMMENT)].flatMap(({ 1: comment = '', 2: name, index }): Marker[] => {
    if (!name || !new RegExp(`^//export[ \\t]+${name}\\s*$`, 'm').test(comment)) return []
    return [{ name, kind: 'export', abi: 'C', at: index + comment.length }]
  })
}
