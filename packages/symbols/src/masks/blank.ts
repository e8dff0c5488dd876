/** Stands where a grammar wants a name and the code has none. It is never a symbol. */
export const MASKED_NAME = '$'

/** White space to every grammar, which marks hidden text as part of the declaration after it. */
export const ATTACHED = '\f'

/** Spaces in place of everything but line ends. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ')
}

export function blankModifier(text: string): string {
  return ATTACHED.repeat(text.length)
}

/** Puts a semicolon in place of the white space, if there is any, at each of `offsets`. */
export function withSemicolonsAt(text: string, offsets: readonly number[]): string {
  const wanted = new Set(offsets)
  return text.replace(/(?<=\})\s/g, (space, at: number) => (wanted.has(at) ? ';' : space))
}

const CONDITIONAL =
  /^([ \t]*#if\b.*\n)((?:(?![ \t]*#(?:if|el|endif)).*\n)*)([ \t]*#el.*\n(?:(?![ \t]*#(?:if|endif)).*\n)*)?([ \t]*#endif\b)/gm

/** Reads each `#if` that `isWhole` rejects as its first branch. */
export function firstBranches(
  text: string,
  isWhole: (branch: string, at: number) => boolean,
): string {
  return text.replace(CONDITIONAL, (whole, open, branch, others = '', close, at: number) =>
    isWhole(branch, at) ? whole : blank(open) + branch + blank(others + close),
  )
}
