// A template is filled in as text, so `$A * 2` with `a + b` for `$A` is other arithmetic than was
// meant, and still parses. Languages rank their operators alike enough to see that from the tokens.

/** Loosest first. Signs that also mark types, tags or pointers count only between spaces. */
const OPERATORS = [
  / (?:if|else|\?|\?:|:) |=>|\blambda\b/,
  /\|\||\?\?| or /,
  /&&| and /,
  /\bnot (?!in\b)/,
  /[=!]==?| (?:[<>]=?|instanceof|is|as|not in) /,
  / (?:[|^&]|<<|>>) /,
  / [-+] |(?<=[\w)\]])[-+](?=[\w(])/,
  / (?:[*/%]|\/\/) |(?<=[\w)\]])[/%](?=[\w(])/,
  /\b(?:await|typeof) |(?<![\w)\]] ?)[-~!](?![>\s])/,
].map((within) => ({
  within,
  before: new RegExp(`(?:${within.source}) ?$`),
  after: new RegExp(`^ ?(?:${within.source})`),
}))
const PREFIX = OPERATORS.length - 1
const POSTFIX = OPERATORS.length
/** A literal, a comment, a number with an exponent, or brackets with no others inside. */
const OPAQUE =
  /(["'`])(?:\\[\s\S]|(?!\1)[^\\])*\1|\/\*[\s\S]*?\*\/|\b\d[\d.]*e[-+]\d+|[([{][^()[\]{}"'`]*[)\]}]/g
const STATEMENT =
  /^(?:[^=]*[^=!<>]=(?![=>])|(?:if|for|while|return|def|class|func|fn|function)\b|<)|;/
/** Longer code is blocks, and no operand. */
const MAX_LENGTH = 2000

/** The rank of the loosest operator outside all brackets. */
function looseness(code: string): number {
  if (code.length > MAX_LENGTH || /^[\w$.]*$/.test(code)) return POSTFIX
  let bare = code
  for (let last = ''; bare !== last; ) [last, bare] = [bare, bare.replace(OPAQUE, 'x')]
  bare = bare.replace(/\s+/g, ' ')
  const rank = STATEMENT.test(bare) ? -1 : OPERATORS.findIndex(({ within }) => within.test(bare))
  return rank === -1 ? POSTFIX : rank
}

/** Whether an operator that stands `before` or `after` the code would take only a part of it. */
export function comesApart(before: string, code: string, after: string): boolean {
  const rank = looseness(code)
  if (rank === POSTFIX) return false
  const left = before.slice(-40).replace(/\s+/g, ' ')
  const right = after.slice(0, 40).replace(/\s+/g, ' ')
  if (/^(?: ?\??\.[A-Za-z_]|[([]|!\.)/.test(right)) return true
  const toLeft = OPERATORS.findLastIndex((each) => each.before.test(left))
  const toRight = OPERATORS.slice(0, PREFIX).findLastIndex((each) => each.after.test(right))
  // `a - (b + c)` and `(a ? b : c) ? d : e` need their brackets, and `a && (b && c)` does not.
  const isOrdered =
    rank === 0 ? /^ (?:\?|if) /.test(right) : toLeft === rank && /(?: [-/%]|[=!]=) $/.test(left)
  return toLeft > rank || toRight > rank || isOrdered
}
