const WORD_END = /[\p{ID_Continue}]$/u
const WORD_START = /^[\p{ID_Continue}$]/u

/** Where `word` stands in `text` as a whole identifier. */
export function wordOffsets(text: string, word: string): number[] {
  const offsets: number[] = []
  if (word === '') return offsets
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + word.length)) {
    const end = at + word.length
    const joinsBefore = WORD_END.test(text.slice(Math.max(0, at - 2), at)) && WORD_START.test(word)
    const joinsAfter = WORD_START.test(text.slice(end, end + 2)) && WORD_END.test(word)
    if (!joinsBefore && !joinsAfter) offsets.push(at)
  }
  return offsets
}

/** The part of a name that is always written as it stands: `operator==` may be `operator ==`. */
export function searchWord(name: string): string {
  return name.replace(/^operator\b.+/, 'operator')
}

/** The identifiers of a text, each once. */
export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{ID_Start}_][\p{ID_Continue}]*/gu))
}
