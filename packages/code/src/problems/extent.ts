// How far one file's change can be felt, told from the lines around it. Most edits stay inside one
// declaration or add another, and the checks then spare whatever that cannot touch.
import { hasSymbols, type Parser, simpleName, wordOffsets } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'

export interface Extent {
  /** No declaration is lost, and no import or export is changed. */
  keepsNames: boolean
  /** Whose types it can break. `spellers` are the dependants that have one of `names`. */
  breaks: 'its file' | 'spellers' | 'dependants'
  /** Of the declarations that it lies in or covers. */
  names(): Promise<string[]>
}

/** A text, and the span in which it differs from the other. */
interface Side {
  path: string
  text: string
  from: number
  to: number
}

type Around = Awaited<ReturnType<Parser['enclosing']>>[number]

/** What lets a line matter to other files: it imports, exports, decorates or assigns an attribute. */
const OUTWARD =
  /\b(?:import|require|use|mod|include|exports?|global|declare|package|impl)\b|^\s*(?:@|#\[)|\b(?:self|this)\.\w+\s*(?::[^=\n]+)?=(?!=)/m
const EXPORTED = /^export (?:async |abstract )?(?:function|const|let|class|interface|type|enum)\b/gm
/** A comment that a compiler reads, or that may stand in a template. */
const DIRECTIVE =
  /@ts-|@jsx|<reference|\$\{|\b(?:type|ty|pyrefly|pyright|go):|\+build|\/\/(?:line|export) |\\$/m
const WHOLE_MODULE = /\* as ([\w$]+)|([\w$]+) = (?:require|await import)\(/g

export async function extentOf(
  parser: Parser,
  path: string,
  before: string,
  after: string,
): Promise<Extent> {
  const [old, now] = sidesOf(path, before, after)
  const names = async () =>
    (await Promise.all([old, now].map((side) => namesTouched(parser, side)))).flat()
  const anything: Extent = { keepsNames: false, breaks: 'dependants', names }
  if (!hasSymbols(path)) return { ...anything, names: async () => [] }
  if (before === '' || after === '' || traitsOf(path)?.markup) return anything
  if (changesOnlyComments(path, before, after))
    return { keepsNames: true, breaks: 'its file', names }

  const added = insertionOf(old, now)
  const extent =
    (await withinOne(parser, old, now)) ?? (added && (await asAddition(parser, before, added)))
  return extent ? { names, ...extent, keepsNames: !usesWholeModule(now) } : anything
}

export function changesOnlyComments(path: string, before: string, after: string): boolean {
  if (before === '' || after === '') return false
  const [old, now] = sidesOf(path, before, after)
  const lines = insertionOf(old, now) ?? insertionOf(now, old)
  return lines ? isComments({ ...lines, to: lines.to - 1 }) : isComments(old) && isComments(now)
}

function sidesOf(path: string, old: string, now: string): [Side, Side] {
  const shortest = Math.min(old.length, now.length)
  let [head, tail] = [0, 0]
  const isSame = (one: number, other: number) => old.charCodeAt(one) === now.charCodeAt(other)
  while (head < shortest && isSame(head, head)) head++
  while (tail < shortest - head && isSame(old.length - 1 - tail, now.length - 1 - tail)) tail++
  const side = (text: string) => ({ path, text, from: head, to: text.length - tail })
  return [side(old), side(now)]
}

const lineStart = (text: string, at: number) => (at > 0 ? text.lastIndexOf('\n', at - 1) + 1 : 0)
const lineEnd = (text: string, at: number) => text.indexOf('\n', at) + 1 || text.length
const linesOf = ({ text, from, to }: Side) => text.slice(lineStart(text, from), lineEnd(text, to))

/** The change as whole lines put between two old ones, if it is that. */
function insertionOf(old: Side, now: Side): Side | undefined {
  if (old.from !== old.to) return undefined
  const { text } = now
  // What is added may begin as the line after it does, so the span slides back.
  for (let { from, to } = now; ; from--, to--) {
    if ((text[from - 1] ?? '\n') === '\n' && text[to - 1] === '\n') return { ...now, from, to }
    if (from === 0 || text[from - 1] !== text[to - 1]) return undefined
  }
}

function isComments(side: Side): boolean {
  const { path, text } = side
  let [from, to] = [lineStart(text, side.from), lineEnd(text, side.to)]
  // A block comment counts from its first line to its last.
  const isInBlock = (at: number) => /^\s*\*/.test(text.slice(at, lineEnd(text, at)))
  while (from > 0 && isInBlock(from)) from = lineStart(text, from - 1)
  while (to < text.length && isInBlock(to)) to = lineEnd(text, to)
  const lines = text.slice(from, to)
  const system = traitsOf(path)?.modules
  // JavaScript has its types in comments, and Rust its attributes.
  if (DIRECTIVE.test(lines) || /\.[cm]?jsx?$/.test(path) || system === 'rust') return false
  const comments = system === 'python' ? /^\s*#.*/gm : /\/\*[\s\S]*?\*\/|\/\/.*/g
  return lines.replace(comments, '').trim() === ''
}

/** `tools.name` is checked against what the module exports. */
function usesWholeModule(side: Side): boolean {
  if (traitsOf(side.path)?.modules !== 'javascript') return false
  const lines = linesOf(side)
  return (
    lines.includes('.') &&
    [...side.text.matchAll(WHOLE_MODULE)].some(([, one, other]) =>
      lines.includes(`${one ?? other}.`),
    )
  )
}

const keyOf = (around: Around) => around.map((one) => `${one.kind} ${one.qualifiedName}`).join()

async function aroundEach(parser: Parser, side: Pick<Side, 'path' | 'text'>, offsets: number[]) {
  const found = await parser.enclosing(side, offsets).catch(() => [])
  return found.map((symbols) => symbols.filter(({ local }) => !local))
}

/** A change inside one function or value that is there before and after. */
async function withinOne(parser: Parser, old: Side, now: Side) {
  const holderOf = async (side: Side) => {
    const { text, from, to } = side
    const head = text.slice(lineStart(text, from), from)
    const lines = head.replace(EXPORTED, '') + text.slice(from, lineEnd(text, to))
    if (from === 0 || OUTWARD.test(lines)) return undefined
    // A body in Python ends with its last character.
    const end = /^\s*$/.test(text[to] ?? '') ? Math.max(from, to) - 1 : to
    const [first = [], last = []] = await aroundEach(parser, side, [from - 1, end])
    if (!first.at(-1) || first.at(-1) !== last.at(-1)) return undefined
    if (/function|method/.test(first.at(-1)?.kind ?? '')) return first
    const isValue =
      /constant|variable|field/.test(first.at(-1)?.kind ?? '') &&
      /[=:]/.test(head) &&
      !/[{,\n]/.test(text.slice(from, to)) &&
      !lines.includes('{')
    return isValue ? first : undefined
  }
  const [was, is] = await Promise.all([holderOf(old), holderOf(now)])
  const [before, after] = [was?.at(-1), is?.at(-1)]
  if (!was || !is || !before || !after || keyOf(was) !== keyOf(is)) return undefined
  const { kind, signature, qualifiedName } = after
  const isBody =
    /function|method/.test(kind) && signature === before.signature && !signature.endsWith('…')
  const isConstructor = /constructor|__init__/.test(qualifiedName)
  // A constructor's parameters may declare members.
  if (isConstructor && !isBody) return undefined
  // A script's function may leave its type to be inferred from its body.
  const isInferred = traitsOf(now.path)?.modules === 'javascript' && !statesItsType(signature)
  // Who calls a method spells its name. Who builds an object spells that of the class.
  const named = kind === 'method' && !isConstructor ? [after] : is
  return {
    breaks: isBody && !isInferred ? 'its file' : 'dependants',
    names: async () => named.map((one) => simpleName(one.qualifiedName)),
  } as const
}

/** A type inside the brackets, as in `f(task: { run(): void })`, is a parameter's. */
function statesItsType(signature: string): boolean {
  let bare = signature
  for (let last = ''; bare !== last; )
    [last, bare] = [bare, bare.replace(/\([^()]*\)/g, '§').replace(/\{[^{}]*\}/g, '')]
  return /§\s*:|^constructor/.test(bare)
}

/** New lines that leave the code after them where it belonged. */
async function asAddition(parser: Parser, before: string, added: Side) {
  const { path, text, from, to } = added
  const lines = text.slice(from, to)
  const isClosed = lines.split('/*').length === lines.split('*/').length
  if (!isClosed || OUTWARD.test(lines.replace(EXPORTED, ''))) return undefined
  const gap = text.slice(to).search(/\S|$/)
  const [[last = [], next = []], [following = []]] = await Promise.all([
    aroundEach(parser, { path, text: before }, [from - 1, from + gap]),
    aroundEach(parser, added, [to + gap]),
  ])
  // Lines inside a statement that declares nothing, such as a list of imports, may mean anything.
  const own = (await outlineOf(parser, added)).filter((one) => from <= one.nameFrom && one.to <= to)
  if (own.length === 0 || keyOf(next) !== keyOf(following)) return undefined
  const isApart =
    traitsOf(path)?.modules !== 'c' &&
    !last.some((one) => next.includes(one)) &&
    own[0]?.level === 1 &&
    own.every(({ level, name }) => level > 1 || wordOffsets(before, name).length === 0)
  return { breaks: isApart ? 'spellers' : 'dependants' } as const
}

async function outlineOf(parser: Parser, source: Side) {
  const outline = await parser.outline(source).catch(() => undefined)
  return outline?.symbols.filter(({ local }) => !local) ?? []
}

async function namesTouched(parser: Parser, side: Side): Promise<string[]> {
  const { from, to } = side
  const touched = (await outlineOf(parser, side)).filter((one) => one.from <= to && from <= one.to)
  const last = touched.at(-1)
  const isInMethod =
    last?.kind === 'method' && last.from <= from && !/constructor|__init__/.test(last.name)
  return (isInMethod ? [last] : touched).map(({ name }) => name)
}
