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
  / [-+] /,
  / (?:[*/%]|\/\/) /,
  /\b(?:await|typeof) |(?<![\w)\]] ?)[-~!](?![>\s])/,
  / \*\* /,
].map((within) => ({
  within,
  before: new RegExp(`(?:${within.source}) ?$`),
  after: new RegExp(`^ ?(?:${within.source})`),
}))
const [COMPARISON, BITS, PREFIX, POWER] = [4, 5, 8, 9]
const POSTFIX = OPERATORS.length
/** A `<` with a `>` after it, and a `>` before a bracket, enclose types. */
const TIGHT =
  /(?<=[\w$)\]"'`])(?:(?:\*\*|\/\/|<<|[<>]=|[-+*/%|^&]|<(?!.*>))(?=-?[\w$("'`])|>>?(?=-?[\w$]))/g
/** A literal, a comment, a number with an exponent, or brackets with no others inside. */
const OPAQUE =
  /(["'`])(?:\\[\s\S]|(?!\1)[^\\])*\1|\/\*[\s\S]*?\*\/|\b\d[\d.]*e[-+]\d+|[([{][^()[\]{}"'`]*[)\]}]/g
const STATEMENT =
  /^(?:[^=]*[^=!<>]=(?![=>])|(?:if|for|while|return|def|class|func|fn|function)\b|<)|;/
/** Longer code is blocks, and no operand. */
const MAX_LENGTH = 2000

/** Puts spaces around the signs that touch an operand on both sides, as in `a*b`. */
const spaced = (code: string) => code.replace(/\s+/g, ' ').replace(TIGHT, ' $& ')

/** The code outside all brackets, and the rank of its loosest operator. */
function outermost(code: string): { bare: string; rank: number } {
  let bare = code
  if (code.length > MAX_LENGTH || /^[\w$.]*$/.test(code)) return { bare, rank: POSTFIX }
  for (let last = ''; bare !== last; ) [last, bare] = [bare, bare.replace(OPAQUE, 'x')]
  // Beside the code, `in` may be a loop's. Inside it, it compares.
  bare = spaced(bare).replaceAll(' in ', ' is ')
  const rank = STATEMENT.test(bare) ? -1 : OPERATORS.findIndex(({ within }) => within.test(bare))
  return { bare, rank: rank === -1 ? POSTFIX : rank }
}

/** Whether an operator that stands `before` or `after` the code would take only a part of it. */
export function comesApart(before: string, code: string, after: string): boolean {
  if (/^(?:--|\+\+)$/.test(before.slice(-1) + code.slice(0, 1))) return true
  const { bare, rank } = outermost(code)
  if (rank === POSTFIX) return false
  const left = spaced(`${before.slice(-40)}x`).slice(0, -1)
  const right = spaced(`x${after.slice(0, 40)}`).slice(1)
  if (/^(?: ?\??\.[A-Za-z_]|[([]|!\.)/.test(right)) return true
  const toLeft = OPERATORS.findLastIndex((each) => each.before.test(left))
  const toRight = OPERATORS.findLastIndex((each, at) => at !== PREFIX && each.after.test(right))
  if (toLeft > rank || toRight > rank) return true

  const [leftSign = '', rightSign = ''] = [
    left.trim().split(' ').at(-1),
    right.trim().split(' ')[0],
  ]
  const hasOnly = (sign: string) =>
    (bare.match(/(?<= )[-+*/%|^&<>=!]+(?= )/g) ?? []).every((one) => one === sign)
  // Languages disagree on where the operators on bits stand among the others.
  const meetsBits = (other: number, sign: string) =>
    (rank === BITS ? other >= COMPARISON : other === BITS && rank < PREFIX) && !hasOnly(sign)
  if (meetsBits(toLeft, leftSign) || meetsBits(toRight, rightSign)) return true
  // `a - (b + c)` and `(a ? b : c) ? d : e` need their brackets, and `a && (b && c)` does not.
  if (rank === 0) return /^ (?:\?|if) /.test(right)
  if (rank === POWER) return toRight === POWER
  return toLeft === rank && (leftSign === '*' ? !hasOnly('*') : /[-/%<>=]$/.test(leftSign))
}
