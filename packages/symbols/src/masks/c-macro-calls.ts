// Macros whose meaning depends on the braces that they stand in.
import { MASKED_NAME } from './blank.ts'
import { END, type Token, type Tokens, View } from './c-tokens.ts'
import {
  isName,
  KEYWORDS,
  looksLikeMacro,
  PRIMITIVES,
  QUALIFIERS,
  TYPE_KEYWORDS,
} from './c-words.ts'

/** What a pair of braces holds. `head` has the name of the type whose members they are. */
type Context = { holds: 'declarations' | 'code' } | { holds: 'members'; head: string[] }

const FILE: Context = { holds: 'declarations' }
const LOOP_MACRO = /each|loop|iter|^for_|_for_/i
/** A macro like these stands by itself. Any other before a declaration is taken for part of it. */
const STANDALONE =
  /(?:^|_)(?:BEGIN|END|PUSH|POP|NAMESPACE)(?:_|$)|^Q_(?:OBJECT|GADGET)$|_(?:start|end)$/
const ATTRIBUTE_CALL = /^__|ATTR|DEPRECATED|API|^U(?:FUNCTION|PROPERTY|CLASS|STRUCT)$/
/** Further on than this, a token is not kept as part of a statement's head. */
const MAX_HEAD = 200

export function maskMacroCalls(tokens: Tokens): void {
  new Walk(tokens).run()
}

class Walk {
  readonly #tokens: Tokens
  readonly #view: View
  readonly #contexts: Context[] = []
  /** The tokens since the last `;`, `{` or `}` that the grammar will see. */
  #head: string[] = []

  constructor(tokens: Tokens) {
    this.#tokens = tokens
    this.#view = new View(tokens)
  }

  run(): void {
    this.#view.code.forEach((token, index) => {
      if (token.shown === undefined && isName(token)) {
        const context = this.#contexts.at(-1) ?? FILE
        if (context.holds === 'code') this.#inCode(index)
        else this.#amongDeclarations(index, context)
      }
      if (token.shown?.trim() !== '') this.#advance(token.text)
    })
  }

  #advance(text: string): void {
    if (text === '{') this.#contexts.push(contextAfter(this.#head))
    if (text === '}') this.#contexts.pop()
    const isAccessLabel = text === ':' && /^(?:public|private|protected)$/.test(this.#head[0] ?? '')
    if (text === '{' || text === '}' || text === ';' || isAccessLabel) this.#head = []
    else if (this.#head.length < MAX_HEAD) this.#head.push(text)
  }

  #inCode(index: number): void {
    const view = this.#view
    const name = view.at(index)
    const after = view.afterCall(index)
    const previous = view.at(index - 1).text
    if (isString(previous) || (isString(view.at(after).text) && looksLikeMacro(name.text))) {
      // `KERN_ERR "text"`: the macro expands to a string.
      this.#tokens.hide(view.callAt(index))
      return
    }
    if (after === index + 1) return
    const next = view.at(after)
    const startsItem = this.#head.length === 0 || previous === ','
    const hasBody = next.text === '{' || (next.isWord && LOOP_MACRO.test(name.text))
    if (hasBody && name.text.length > 1 && /^(?:[;{}):]|else)$/.test(previous)) {
      this.#tokens.show(name, 'if'.padEnd(name.text.length))
    } else if (startsItem && looksLikeMacro(name.text) && this.#startsItem(after)) {
      // The macro brings its own comma or semicolon.
      this.#tokens.hide(view.callAt(index))
      return
    }
    this.#hideTypeArguments(index + 2, after - 1)
  }

  #startsItem(index: number): boolean {
    const { isWord, text } = this.#view.at(index)
    const isDesignator = text === '.' && this.#view.at(index + 2).text === '='
    return (isWord && text !== 'else') || text === '}' || isDesignator
  }

  /** `container_of(p, struct item, link)`: a type is cut down to one plain word. */
  #hideTypeArguments(from: number, close: number): void {
    const view = this.#view
    let start = from
    for (let at = from; at <= close; at = view.afterGroup(at)) {
      if (at < close && view.at(at).text !== ',') continue
      const argument = at - start < 8 ? view.code.slice(start, at) : []
      const kept = isType(argument) && argument.findLast(({ isWord }) => isWord)
      if (kept) {
        this.#tokens.hide(argument)
        this.#tokens.show(kept, kept.text.toUpperCase())
      }
      start = at + 1
    }
  }

  #amongDeclarations(index: number, context: Context): void {
    const view = this.#view
    const { text } = view.at(index)
    if (this.#trailsDeclarator(index)) {
      this.#tokens.hide(view.callAt(index))
      return
    }
    if (!this.#head.every((word) => QUALIFIERS.has(word))) {
      this.#insideDeclaration(index, context)
      return
    }
    const className = context.holds === 'members' ? context.head : undefined
    const standsAlone =
      STANDALONE.test(text) && this.#head.length === 0 && view.at(index + 1).text !== '('
    if (standsAlone && !this.#tokens.isOnOneLine(view.at(index), view.at(index + 1))) {
      this.#tokens.hide([view.at(index)])
      return
    }
    // `array_of(item) items;`
    const member = view.at(view.afterCall(index))
    const isTypeMacro =
      view.at(index + 1).text === '(' && isName(member) && !looksLikeMacro(member.text)
    if (className && (className.includes(text) || !(looksLikeMacro(text) || isTypeMacro))) return

    if (view.afterCall(index) > index + 1) {
      this.#leadingCall(index)
    } else if (looksLikeMacro(text)) {
      const isConstructor =
        className?.includes(view.at(index + 1).text) && view.at(index + 2).text === '('
      if (isConstructor || startsDeclaration(view.at(index + 1))) {
        this.#tokens.hideModifier([view.at(index)])
      }
    }
  }

  /** A call that stands after the first word of a declaration, and is not its declarator. */
  #insideDeclaration(index: number, context: Context): void {
    const view = this.#view
    const [macro, open] = [view.at(index), view.at(index + 1)]
    const after = view.afterCall(index)
    if (after === index + 1 || !this.#head.every((word) => /^[\w*]/.test(word))) return
    const [next, isMacro] = [view.at(after), looksLikeMacro(macro.text)]
    const isBeforeName =
      isName(next) &&
      !looksLikeMacro(next.text) &&
      (isMacro ? /^[([=]$/ : /^\[$/).test(view.at(after + 1).text)
    if (next.text === '*' || isBeforeName) {
      // `EXPORT STACK_OF(X509) *chain(…)` and `char aligned(8) bytes[4]`
      this.#tokens.hide(view.callAt(index).slice(1))
    } else if (isMacro && after === index + 4 && next.text === '(') {
      // `int CALLBACK(close)(…)` declares `close`, which in a struct can only be a pointer.
      const isPointer = context.holds === 'members'
      this.#tokens.show(macro, (isPointer ? '(' : '').padStart(macro.text.length))
      if (isPointer) this.#tokens.show(open, '*')
    }
  }

  /** `void lock(void) EXCLUDES(mutex) {` and `char buffer[8] __page_aligned;` */
  #trailsDeclarator(index: number): boolean {
    const view = this.#view
    const mayTrail = (at: number) =>
      looksLikeMacro(view.at(at).text) ||
      (/_(?!t$)/.test(view.at(at).text) && this.#tokens.isOnOneLine(view.at(at - 1), view.at(at)))
    if (!this.#head.includes(')') && !this.#head.includes(']')) return false
    if (!mayTrail(index)) return false
    const head = this.#head.filter((word) => !QUALIFIERS.has(word))
    // In `TYPE(x) my_name;` nothing has been declared yet.
    if (!looksLikeMacro(view.at(index).text) && head.indexOf('(') < 2) return false
    // In `int size = (int) LIMIT;` the parenthesis closes a cast.
    const isInitializer =
      withoutTemplateArguments(head).find((word) => /^(?:[(=]|operator)$/.test(word)) === '='
    const isTypeOf = /^_*(?:typeof|decltype)/.test(head[0] ?? '')
    if (!/^[)\]]$/.test(head.at(-1) ?? '') || isTypeOf || isInitializer) return false
    const after = view.afterCall(index)
    const { text } = view.at(after)
    return /^[{;=,:]$/.test(text) || mayTrail(after) || QUALIFIERS.has(text)
  }

  /** A declaration that starts with `name(…)` has no type, so the name is a macro. */
  #leadingCall(index: number): void {
    const view = this.#view
    const call = view.callAt(index)
    const [name = END, open = END, first = END] = call
    const after = view.afterCall(index)
    const next = view.at(after)
    const isDeclarator = /^[*&]$/.test(first.text) || /^[([]$/.test(next.text)
    const hasNoRoom = view.at(after - 1).from - open.from < 3 && /^[{;=]$/.test(next.text)
    if (isDeclarator || hasNoRoom) return

    const isOnOneLine = this.#tokens.isOnOneLine(view.at(after - 1), next)
    const beforeName = isName(next) && /^[(;=[,]$/.test(view.at(after + 1).text) && isOnOneLine
    if (beforeName || /^[*&]$/.test(next.text)) {
      // `STACK_OF(X509) *chain`: the macro is a type.
      this.#tokens.hide(call.slice(1))
    } else if (/^[{;=]$/.test(next.text)) {
      this.#tokens.hide(call.slice(1))
      this.#tokens.show(open, ` ${MASKED_NAME}${next.text === '{' ? '()' : ''}`)
    } else if (ATTRIBUTE_CALL.test(name.text) || (isOnOneLine && looksLikeMacro(name.text))) {
      this.#tokens.hideModifier(call)
    } else if (!isOnOneLine) {
      this.#tokens.hide(call)
    }
  }
}

const isString = (text: string) => text.startsWith('"')

/** Whether a whole declaration can start here, so that a lone macro before it is no type. */
function startsDeclaration(token: Token): boolean {
  if (token.text === '}' || token.text === '~' || token === END) return true
  return token.isWord && !isName(token) && !/^(?:const|volatile)$/.test(token.text)
}

function contextAfter(fullHead: string[]): Context {
  const head = withoutTemplateArguments(fullHead)
  if (head.includes('namespace') || (head[0] === 'extern' && head.length === 2)) return FILE
  const isType = head.some((word) => TYPE_KEYWORDS.has(word))
  const isOther = head.includes('enum') || head.includes('(') || head.includes('=')
  return isType && !isOther ? { holds: 'members', head } : { holds: 'code' }
}

function withoutTemplateArguments(head: string[]): string[] {
  let depth = 0
  return head.filter((text) => {
    if (text === '<') depth++
    return text === '>' ? --depth < 0 : depth <= 0
  })
}

function isType(argument: Token[]): boolean {
  const [first] = argument
  if (!first?.isWord || KEYWORDS.has(first.text)) return false
  if (argument.length === 1) return PRIMITIVES.has(first.text)
  if (!argument.every(({ isWord, text }) => isWord || text === '*')) return false
  return !isName(first) || argument.at(-1)?.text === '*'
}
