// The C and C++ grammars expand no macros, and so reject most real files. This hides the macros
// that stand where the language allows none, going by their shape and place.
import { blank, blankModifier } from './blank.ts'
import { maskMacroCalls } from './c-macro-calls.ts'
import { END, type Token, Tokens, View } from './c-tokens.ts'
import {
  isAnnotation,
  isAnnotationCall,
  isName,
  KEYWORDS,
  looksLikeMacro,
  PRIMITIVES,
  TYPE_KEYWORDS,
} from './c-words.ts'

/** The grammar takes a raw string's delimiter of 15 characters, and the language one of 16. */
const LONGEST_FENCE = /R"([^\s()\\]{15})([^\s()\\])\(([\s\S]*?)\)\1\2"/g
/** CUDA's `kernel<<<blocks, threads>>>(…)`. */
const KERNEL_LAUNCH = /<<<[^;{}<][^;{}]{0,400}?>>>(?=\s*\()/g

/** The grammar takes the type for the name in `T (min)()` and `inline A::operator int()`. */
const MISLEADING = /\((?<=[\w>] ?\()(?=(?:min|max)\)\(\))|\)(?<=[\w>] ?\((?:min|max)\))(?=\(\))/g
const BEFORE_CONVERSION = /^(?:(?:constexpr|inline) )+(?=[\w:]+::operator \w)/gm

/** A longer run of words is prose, not a declaration. */
const MOST_WORDS = 12

export function maskC(text: string): string {
  const tokens = new Tokens(text)
  const view = new View(tokens)
  view.code.forEach((token, index) => {
    if (token.isWord) maskWord(tokens, view, index)
    else maskPunctuation(tokens, view, index)
  })
  maskMacroCalls(tokens)
  hideSurplusWords(tokens)
  return tokens
    .toString()
    .replace(LONGEST_FENCE, 'R"$1( $3 )$1"')
    .replace(KERNEL_LAUNCH, blank)
    .replace(MISLEADING, blank)
    .replace(BEFORE_CONVERSION, blankModifier)
}

function maskWord(tokens: Tokens, view: View, index: number): void {
  const token = view.at(index)
  const previous = view.at(index - 1).text
  const next = view.at(index + 1).text
  if (
    next === '(' &&
    (isAnnotationCall(token.text) || (previous === 'class' && looksLikeMacro(token.text)))
  ) {
    tokens.hideModifier(view.callAt(index))
  } else if (isAnnotation(token.text) || (token.text === 'extern' && next === 'template')) {
    tokens.hideModifier([token])
  } else if (token.text === '_Atomic' && next === '(') {
    tokens.hide([view.at(index + 1), view.at(view.afterCall(index) - 1)])
  } else if (token.text === 'new' && /^[,);=.-]$/.test(next) && previous !== 'operator') {
    // A C header is read as C++, but may call a variable `new`.
    tokens.show(token, 'NEW')
  }
}

/** Valid forms that the grammars lack. */
function maskPunctuation(tokens: Tokens, view: View, index: number): void {
  const token = view.at(index)
  if (token.text === '...' && view.at(index - 2).text === 'case') tokens.show(token, '+  ')
  if (token.text === ':' && view.at(index - 1).text === 'enum' && view.at(index + 2).text === '{') {
    tokens.hide([token, view.at(index + 1)])
  }
  if (token.text !== '=') return
  // The default of a parameter: `Options options = {})`, and `T* = nullptr` where it has no name.
  const value = view.code
    .slice(index + 1, index + 4)
    .map(({ text }) => text)
    .join(' ')
  const previous = view.at(index - 1)
  const isUnnamed = /^[*>&]$/.test(previous.text) && previous.from < token.from - 1
  if (value === '{ } )') tokens.hide(view.code.slice(index, index + 3))
  else if (isUnnamed && /^(?:nullptr|0|true) [>,)]/.test(value))
    tokens.hide(view.code.slice(index, index + 2))
}

/** A run of words holds at most a type and a name. Macros beyond that are annotations. */
function hideSurplusWords(tokens: Tokens): void {
  const code = tokens.visible()
  let start = 0
  code.forEach((token, index) => {
    if ((token.isWord && !KEYWORDS.has(token.text)) || token.text === '::') return
    if (index - start > 1) {
      const run = code.slice(start, index)
      tokens.hideModifier(surplus(tokens, run, code[start - 1] ?? END, token))
    }
    start = index + 1
  })
}

function surplus(tokens: Tokens, run: Token[], before: Token, after: Token): Token[] {
  const names = run.filter((token, index) => isName(token) && run[index - 1]?.text !== '::')
  const primitive = run.find(({ text }) => PRIMITIVES.has(text))
  const used = names.length + Number(primitive !== undefined)
  if (used < 2) return []
  const isTypeHead = /^[{:]$/.test(after.text) && run.some(({ text }) => TYPE_KEYWORDS.has(text))
  const isAfterBody =
    before.text === '}' && after.text === ';' && tokens.isOnOneLine(before, after) && !primitive
  const hasOneSlot =
    isTypeHead ||
    (isAfterBody && looksLikeMacro(names[0]?.text ?? '')) ||
    /^(?:[*&<]|operator)$/.test(after.text) ||
    before.text === '*'
  const name = /^[(<]$/.test(after.text) ? run.at(-1) : undefined
  const weight = ({ text }: Token) => Number(text.startsWith('__')) + Number(text.includes('_'))
  // No name stands directly before `int`, so one that does is a macro however it is spelled.
  const isBeforeType = ({ from, text }: Token) => from + text.length + 1 === primitive?.from
  // So is one that opens a declaration and shares a line with its type.
  const isLeading = (token: Token) =>
    /^[;{}]?$/.test(before.text) &&
    token !== names.at(-1) &&
    (after.text === '(' || token.from < (primitive?.from ?? after.from)) &&
    run[run.indexOf(token) + 1]?.text !== '::' &&
    tokens.isOnOneLine(token, run[run.indexOf(token) + 1] ?? after)
  const macros = names.filter(
    (one) => one !== name && (looksLikeMacro(one.text) || isBeforeType(one)),
  )
  const leading =
    run.length > MOST_WORDS ? [] : names.filter((one) => !macros.includes(one) && isLeading(one))
  return macros
    .sort((a, b) => weight(b) - weight(a))
    .concat(leading)
    .slice(0, used - (hasOneSlot ? 1 : 2))
}
