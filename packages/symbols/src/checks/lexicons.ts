// The tokens and the plainest slips of the languages whose grammars also reject valid code.
import {
  CHARACTER,
  DIRECTIVE,
  RAW_STRING,
  RUST_CHARACTER,
  RUST_RAW_STRING,
} from '../masks/tokens.ts'
import type { Lexicon } from './proof.ts'

/** `a = ;`, `a + )`, `a = = b`, `a.;` */
const NO_OPERAND =
  /[\w)\]](?<!\boperator) ?(?:(?:[-+*/|&=!]?=|[/%.]|\|\|)| [-+]| \* | && )\s*[;)}]|[\w)\]] [-+*/]?= +[=,/]\s|[\w)\]] [-+*/] ?[*/] [\w(]/g
/** `f(a,, b)`, `f(, b)` */
const NO_ITEM = /[(,] *,/g
/** `f(1 2)`, `a = b 2`, `f(a) g(b);` */
const NO_OPERATOR =
  /\b\d+ +\d+\b|[(,=] ?[a-z]\w*(?<!\b(?:return|throw|case|else|try|await|in)) \d+[,;)]/g
const TWO_CALLS = /^[ \t]+(?!if|for|while|switch)[a-z]\w*\([^()\n]*\) [a-z]\w*\([^()\n]*\);/gm

/** A line that assigns, returns or calls, and lacks its `;` before a statement that is no deeper. */
const NO_SEMICOLON =
  /^([ \t]*)(?:return\b|break\b|continue\b|(?!template|(?:if|for|while)\b)[\w*&.:<>[\] -]+ [-+*|&]?= )(?:[^\n(){}]|\((?:[^\n()]|\([^\n()]*\))*\))*(?<=[\w)\]?]|\+\+)(?=[ \t]*\n\s*?^(?!\1[ \t])[ \t]*[a-z])/gm
const LAST_STATEMENT =
  /(?<=[;{]\s{0,200})(?:return\b|[a-z][\w *]* [-+*|&]?= )[^\n;{}]*(?<=[\w)\]])(?=\s*\})/g
const LONE_CALL =
  /^(?<=[;{}]\s{0,200})([ \t]+)(?!(?:if|for|while|switch|else|catch)\b)[a-z][\w.>:-]*\((?:[^\n()]|\([^\n()]*\))*\)(?=[ \t]*\n\s*?^(?!\1[ \t])[ \t]*[a-z}])/gm
const LONE_DECLARATION =
  /^([ \t]*)(?:int|char|long|bool|float|double|size_t) \**[a-z]\w*(?=[ \t]*\n\s*?^(?!\1[ \t])[ \t]*[a-z}])/gm

/** `val = 1`, `fun (`, and a declaration where a value should stand. */
const NO_NAME = /^[ \t]*(?:let|val|var) +[=:]|^[ \t]*(?:def|func|class|struct) *[({]/gm
const NO_VALUE =
  /^([ \t]*)(?![ \t]).*[\w)\]>?] =(?=[ \t]*\n\s*?^(?!\1[ \t])[ \t]*(?:[}@]|(?:let|val|var|def|func?|return|private|override)\b))/gm
/** A list of parameters with one that lacks its type, or its comma. */
const NO_TYPE = /\w: *[,)](?=.*[{=])|\w: [A-Z]\w* [a-z]\w*: /g

const COMMON = [NO_OPERAND, NO_ITEM, NO_OPERATOR]
const STATEMENTS = [...COMMON, TWO_CALLS, NO_SEMICOLON, LONE_CALL]
const ONE_CHARACTER = /'(?:\\.[^'\n]{0,9}|[^'\\\n]{1,2})'/
const either = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'))

export const c: Lexicon = {
  inert: new RegExp(
    String.raw`^[ \t]*${DIRECTIVE}|R${RAW_STRING}|\b\d\w*(?:'\w+)+|(?!'')${CHARACTER}`,
  ),
  quote: /"/,
  macro: /\b_*[A-Z][A-Z\d_]+ ?(?=\()/,
  stray: /^\s*#\s*(?:if|el|endif)/,
  slips: [...STATEMENTS, LAST_STATEMENT, LONE_DECLARATION],
}

export const csharp: Lexicon = {
  inert: either(/^[ \t]*#.*|(?<fence>"{3,})[\s\S]*?\k<fence>|@\$?"(?:""|[^"])*"/, ONE_CHARACTER),
  quote: /\$?"/,
  hole: (opener) => (opener === '$"' ? '{' : undefined),
  slips: [...STATEMENTS, LAST_STATEMENT, LONE_DECLARATION],
}

export const rust: Lexicon = {
  inert: new RegExp(String.raw`\b[bc]?r${RUST_RAW_STRING}|${RUST_CHARACTER}`),
  quote: /"/,
  longStrings: true,
  nestedComments: true,
  macro: /\w! ?(?:\w+ ?)?|#!?(?=\[)|\bmacro \w+ ?/,
  slips: [...STATEMENTS, NO_NAME, NO_TYPE, /\blet [^\n;{}]*= [^\n;{}]*[\w)?](?=\s*\})/g],
}

export const zig: Lexicon = {
  inert: either(/\\\\.*/, ONE_CHARACTER),
  quote: /"/,
  slips: [...STATEMENTS, NO_TYPE],
}

export const dart: Lexicon = {
  inert: /\br(?<fence>"""|'''|"|')[\s\S]*?\k<fence>/,
  quote: /"""|'''|"|'/,
  hole: () => '${',
  nestedComments: true,
  slips: [...STATEMENTS, LAST_STATEMENT],
}

export const kotlin: Lexicon = {
  inert: either(/`[^`\n]+`/, ONE_CHARACTER),
  quote: /\$*(?:"""|")/,
  hole: (opener) => `${/^\$+/.exec(opener)?.[0] ?? '$'}{`,
  rawBlocks: true,
  nestedComments: true,
  slips: [...COMMON, NO_NAME, NO_VALUE, NO_TYPE],
}

export const swift: Lexicon = {
  inert:
    /`[^`\n]+`|(?<fence>#+)["/][\s\S]*?["/]\k<fence>|\/(?<=[=(:,] ?\/)(?![\s/*),])(?:\\.|[^\\/\n])+\//,
  quote: /"""|"/,
  hole: () => '\\(',
  nestedComments: true,
  slips: [...COMMON, NO_NAME, NO_VALUE, NO_TYPE],
}

export const scala: Lexicon = {
  inert: either(
    /`[^`\n]+`|\$\$|'(?:\\.[^'\n]{0,5}|[^'\\\n])'/,
    /<(?<=[\s(]<)(?<tag>\w+)[ >][\s\S]*?<\/\k<tag>>/,
  ),
  quote: /\w?(?:"""|")/,
  hole: (opener) => (opener[0] === '"' ? undefined : '${'),
  rawBlocks: true,
  nestedComments: true,
  // Any mark can be a name, and a block can follow `=` without braces.
  slips: [
    /[\w)\]] =\s*[;)}]|[\w)\]] = += |\b\d+ +\d+\b/g,
    NO_VALUE,
    NO_ITEM,
    NO_NAME,
    /\w: *[,)]/g,
  ],
}
