// What a word is. Identifiers fall apart at capitals, digits and punctuation. Chinese, Japanese and
// Korean have no spaces to go by, so each pair of neighbouring characters is a word.
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー'
const WORD = new RegExp(
  `([${UNSPACED}]+)|[a-zA-Z]\\d+|\\p{Lu}{2,}s(?!\\p{Ll})|\\p{Lu}?[\\p{Ll}\\p{M}]+|\\p{Lu}+(?!\\p{Ll})|\\d+|[[\\p{Lo}\\p{M}]--[${UNSPACED}]]+`,
  'gv',
)

export const LONGEST_WORD = 24
export const LONGEST_NUMBER = 4

/** In lower case. The scanner gives the same words for ASCII, without making strings. */
export function wordsOf(text: string): string[] {
  return [...text.normalize('NFKC').matchAll(WORD)].flatMap(([word, unspaced]) => {
    if (unspaced !== undefined) return pairsOf([...unspaced])
    if (/^\d/.test(word)) return word.length <= LONGEST_NUMBER ? [word] : []
    return word.length > 1 && word.length <= LONGEST_WORD ? [word.toLowerCase()] : []
  })
}

function pairsOf(characters: string[]): string[] {
  if (characters.length === 1) return characters
  return characters.slice(1).map((second, at) => characters[at] + second)
}
