// Telling a question that was sent as a pattern from a name, a piece of code or a message.
const WORDS = /^[\p{L}"'`][\p{L}\p{N}\s,.'’"`/_-]*[?？]?$/u
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu
const ASKS = /^(how|where|what|which|why|who|when)\s|[?？]$|哪|如何|怎|什么/i
const LONGEST = 300

/** Three words or more, or five characters of Chinese, and none of code's punctuation. */
export function isSentence(pattern: string): boolean {
  const text = pattern.trim()
  if (text.length > LONGEST || text.includes('\n') || !WORDS.test(text.replace(/[，。、]/g, ' ')))
    return false
  const least = ASKS.test(text) ? 2 : 3
  return text.split(/\s+/).length >= least || (text.match(UNSPACED)?.length ?? 0) >= 5
}

export function isQuestion(pattern: string): boolean {
  return isSentence(pattern) && ASKS.test(pattern.trim())
}
