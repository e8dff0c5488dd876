import { blank, closerOf, codeOnly, type Marker, stringAt } from './marker.ts'

const TOKENS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|("(?:[^"\\\r\n]|\\[\s\S])*")|\bR"(\w*)\([\s\S]*?(?:\)\2"|$)|'(?:[^'\\\r\n]|\\.[^'\r\n]{0,8})'/g
const DIRECTIVE = /^[ \t]*#(?:.*\\\r?\n)*.*/gm
const EXPORTING = /\bdllexport\b|\bvisibility\s*\(\s*"default"/
const REGISTRATION =
  /\b(NODE_MODULE(?:_CONTEXT_AWARE|_INIT)?|NAPI_MODULE(?:_X|_INIT)?|NODE_API_(?:MODULE|ADDON|NAMED_ADDON)|NAN_MODULE_WORKER_ENABLED)\s*\(\s*([\w:]*)\s*(?:,\s*&?([\w:]+))?[^()]*\)/g
const ATTRIBUTE = /\b(?:__attribute__|__declspec|alignas|noexcept|throw|asm|__asm__)\s*\(/g
const NO_SYMBOL =
  /\b(?:typedef|using|static|static_assert|template)\b|^\s*(?:struct|union|enum|class)\s+\w*\s*$/

/** Where a declaration has its name, most telling first. A word in capitals is taken for a macro. */
const DECLARATORS = [
  // int (*name)(void)
  /^[^(]*\(\s*\*\s*(\w+)\s*\)\s*\(/d,
  // RESULT(int) name(void) NONNULL(1)
  /\b(?!__|[A-Z\d_]+\b)(\w+)\s*\((?!\s*\*)/d,
  // int name PROTOTYPE((void))
  /\b(\w+)\s+[A-Z_]+\s*\(\s*\(/d,
  // int CONVENTION(name)(void)
  /\(\s*(\w+)\s*\)\s*\(/d,
  // int NAME(void)
  /[\w*&]\s*\b(\w+)\s*\(/d,
  // int name
  /\b(\w+)\s*$/d,
]

interface Statement {
  /** The code before the `;` or the body. */
  head: string
  start: number
  hasBody: boolean
  /** It stands in an `extern "C"` block, or says so itself. */
  isExternC: boolean
}

export function cMarkers(text: string): Marker[] {
  const masked = codeOnly(text, TOKENS)
  const macros = exportMacros(masked, text)
  const withoutDirectives = masked.replace(DIRECTIVE, blank)
  const registrations = [...withoutDirectives.matchAll(REGISTRATION)].map(registration)
  const code = withoutDirectives.replace(REGISTRATION, blank)

  const declared = statementsOf(code, text).flatMap(
    ({ head, start, hasBody, isExternC }): Marker[] => {
      const words: string[] = head.match(/\w+/g) ?? []
      const isExported =
        words.some((word) => word === 'dllexport' || macros.has(word)) ||
        (words.includes('visibility') && EXPORTING.test(text.slice(start, start + head.length)))
      const name =
        (isExported || isExternC) && !NO_SYMBOL.test(head)
          ? declaredName(head, hasBody, isExported)
          : undefined
      if (!name) return []
      const kind = isExported || hasBody ? 'export' : 'declaration'
      return [{ name: name.text, kind, at: start + name.at, ...(isExternC && { abi: 'C' }) }]
    },
  )
  return [...declared, ...registrations].sort((a, b) => a.at - b.at)
}

/** The file's own macros that stand for an export attribute. */
function exportMacros(masked: string, text: string): Set<string> {
  const names = [...masked.matchAll(DIRECTIVE)].flatMap(({ 0: directive, index }) => {
    const name = /^\s*#\s*define\s+(\w+)/.exec(directive)?.[1]
    return name && EXPORTING.test(text.slice(index, index + directive.length)) ? [name] : []
  })
  return new Set(names)
}

function registration({ 1: macro = '', 2: first, 3: second, index }: RegExpExecArray): Marker {
  return {
    name: first || macro,
    kind: 'registration',
    at: index,
    ...(second && { symbol: second }),
  }
}

/** The statements at file level, including those in linkage blocks and namespaces. */
function statementsOf(code: string, text: string): Statement[] {
  const statements: Statement[] = []
  const enclosing: boolean[] = []
  const delimiter = /[;{}]/g
  let start = 0
  for (let found = delimiter.exec(code); found; found = delimiter.exec(code)) {
    const head = code.slice(start, found.index)
    const linkage = /\bextern\s*"/.exec(head)
    const isExternC = linkage
      ? stringAt(text, start + linkage.index + linkage[0].length - 1) === 'C'
      : (enclosing.at(-1) ?? false)
    const hasBody = found[0] === '{'
    if (found[0] === '}') enclosing.pop()
    else if (hasBody && (head.trimEnd().endsWith('"') || /\bnamespace\b/.test(head)))
      enclosing.push(isExternC)
    else {
      statements.push({ head, start, hasBody, isExternC })
      // What follows the body of a type, as in `typedef struct {…} name;`, declares no symbol.
      if (hasBody) delimiter.lastIndex = endOfBody(code, found.index, head)
    }
    start = delimiter.lastIndex
  }
  return statements
}

function endOfBody(code: string, open: number, head: string): number {
  const end = closerOf(code, open) + 1
  if (withoutAttributes(head).includes('(')) return end
  return code.indexOf(';', end) + 1 || code.length
}

function withoutAttributes(head: string): string {
  let bare = ''
  for (const { index, 0: opening } of head.matchAll(ATTRIBUTE)) {
    if (index < bare.length) continue
    const end = closerOf(head, index + opening.length - 1) + 1
    bare += head.slice(bare.length, index) + blank(head.slice(index, end))
  }
  return (bare + head.slice(bare.length)).replace(/\[\[[^[\]]*\]\]/g, blank)
}

function declaredName(head: string, hasBody: boolean, isExported: boolean) {
  const [bare = ''] = withoutAttributes(head).split('=')
  const isType = hasBody && !head.includes('=') && !bare.includes('(')
  if (isType && !isExported) return undefined
  const [declarator = ''] = bare.includes('(') ? [bare] : bare.split(/\[|(?<!:):(?!:)/)
  for (const pattern of DECLARATORS) {
    const found = pattern.exec(declarator)
    if (found?.[1]) return { text: found[1], at: found.indices?.[1]?.[0] ?? 0 }
  }
  return undefined
}
