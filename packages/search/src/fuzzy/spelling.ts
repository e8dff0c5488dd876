/** Fewer typos than pieces leave one piece whole. A letter is left out between two, for a swap there. */
export function piecesOf(text: string, count: number): string[] {
  const startOf = (piece: number) => Math.round((piece * (text.length + 1)) / count)
  return Array.from({ length: count }, (_, piece) =>
    text.slice(startOf(piece), startOf(piece + 1) - 1),
  )
}

/**
 * Where the part of `text` starts that is the fewest edits from `wanted`, if that is no more than
 * `allowed`. A swap of neighbours is one edit. The table is filled from the ends backwards, so that
 * its last row is by start.
 */
export function nearestPart(text: string, wanted: string, allowed: number) {
  const exact = text.indexOf(wanted)
  if (exact !== -1) return { typos: 0, from: exact }

  const newRow = () => new Uint16Array(text.length + 2)
  let [older, previous, current] = [newRow(), newRow(), newRow()]
  const nearest = { typos: 0, from: 0 }
  for (let letter = wanted.length - 1; letter >= 0; letter--) {
    nearest.typos = wanted.length - letter
    current.fill(nearest.typos, text.length)
    for (let at = text.length - 1; at >= 0; at--) {
      const isSwap = wanted[letter] === text[at + 1] && wanted[letter + 1] === text[at]
      const typos = Math.min(
        (previous[at + 1] as number) + Number(wanted[letter] !== text[at]),
        (previous[at] as number) + 1,
        (current[at + 1] as number) + 1,
        isSwap ? (older[at + 2] as number) + 1 : wanted.length,
      )
      current[at] = typos
      // Of equally near parts, one that starts with the right letter is the one meant.
      if (typos < nearest.typos || (typos === nearest.typos && wanted[letter] === text[at])) {
        nearest.typos = typos
        nearest.from = at
      }
    }
    if (nearest.typos > allowed) return undefined
    ;[older, previous, current] = [previous, current, older]
  }
  return nearest
}
