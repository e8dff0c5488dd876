import { Parser } from 'htmlparser2'
import { lineFinder } from '../text.ts'
import type { Script } from '../types.ts'
import { isComponent } from './markup-files.ts'
import { placeOf } from './place.ts'

type Attributes = Record<string, string | undefined>

const SCRIPT_TYPE =
  /^(|module|(text|application)\/(x-)?(javascript|ecmascript|typescript|babel|jsx))$/
const SRC = /\ssrc\s*=\s*(['"]?)\s*((?<=['"]\s*).*?(?=\s*\1)|[^\s>]+)/is
/** A browser runs no script inside these, and a component's own scripts stand outside them. */
const INERT = new Set(['template', 'noscript', 'svelte:head'])

/** The scripts of an HTML page or a Vue or Svelte component, in document order. */
export function scriptsOf(path: string, text: string): Script[] {
  const lineAt = lineFinder(text)
  const component = isComponent(path)
  const scripts: Script[] = []
  let inert = 0
  let open: Script | undefined

  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (INERT.has(name)) inert++
        if (name !== 'script' || inert > 0) return
        const tag = { line: lineAt(parser.startIndex), bodyAt: parser.endIndex + 1 }
        open = scriptOf(attributes, component, tag, lineAt)
        if (open?.src) {
          const whole = { from: parser.startIndex, to: tag.bodyAt }
          const found = SRC.exec(text.slice(whole.from, whole.to))
          const [before = '', , src = ''] = found ?? []
          const to = whole.from + (found?.index ?? 0) + before.length
          open.at = placeOf({ from: to - src.length, to }, whole)
        }
        if (open) scripts.push(open)
      },
      ontext() {
        if (open?.inline) open.inline.end = parser.endIndex + 1
      },
      onclosetag(name) {
        if (INERT.has(name)) inert--
        open = undefined
      },
    },
    { recognizeSelfClosing: component },
  )
  parser.end(text)
  return scripts
}

function scriptOf(
  attributes: Attributes,
  component: boolean,
  { line, bodyAt }: { line: number; bodyAt: number },
  lineAt: (offset: number) => number,
): Script | undefined {
  const type = (attributes.type ?? '').replace(/;.*/, '').trim().toLowerCase()
  const syntax = syntaxOf(attributes.lang?.toLowerCase(), type)
  if (!SCRIPT_TYPE.test(type) || !syntax) return undefined

  const module = component || type === 'module'
  const { src } = attributes
  if (src === undefined) {
    return { line, module, inline: { start: bodyAt, end: bodyAt, line: lineAt(bodyAt), syntax } }
  }
  const loading = (['async', 'defer'] as const).find((name) => name in attributes)
  return { line, module, src: src.trim(), ...(loading && !module && { loading }) }
}

function syntaxOf(lang: string | undefined, type: string) {
  if (lang === 'tsx') return 'tsx'
  if (lang === 'ts' || lang === 'typescript' || type.endsWith('typescript')) return 'ts'
  if (lang === 'jsx' || /babel|jsx/.test(type)) return 'jsx'
  return lang === 'coffee' ? undefined : 'js'
}
