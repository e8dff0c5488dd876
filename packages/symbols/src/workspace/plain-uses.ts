// In a large C tree thousands of files call one function. Its line alone shows most calls for what they are.

/** An operand, or the start of a condition. */
const IN_EXPRESSION = /^[ \t]+(?!#).*(?:[=!?|]|&&|\breturn|\b(?:if|while|switch) ?\()[ \t]*$/
/** An indented statement has ended, or its condition has. */
const AFTER_STATEMENT =
  /(?:^[ \t].*(?:[;{}]|\belse)|^[ \t]+(?:if|for|while|case)\b.*[):]|^\{|^\w+:)\s*\n[ \t]+$(?![\s\S])/m

/** Whether the name at `at` in a `.c` file is sure not to be declared there. */
export function isPlainUseInC(text: string, at: number, name: string): boolean {
  const start = text.lastIndexOf('\n', at) + 1
  const lead = text.slice(Math.max(start, at - 200), at)
  const rest = text.slice(at + name.length, at + name.length + 40)
  if (/(?:\w\.|->)$/.test(lead)) return true
  if (/\b(?:struct|union) $/.test(lead)) return /^ ?\*/.test(rest)
  if (!/^ ?\(/.test(rest)) return false
  return lead.trim() === ''
    ? AFTER_STATEMENT.test(text.slice(Math.max(0, start - 200), at))
    : IN_EXPRESSION.test(lead)
}
