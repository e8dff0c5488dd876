import { columns } from '../text.ts'

/** One matched line's indentation: as `find` has it, and as the file does. */
export interface IndentPair {
  written: string
  actual: string
}

/** The habits of the file around the match, and of the request. Levels are in columns. */
export interface Styles {
  fileUsesTabs: boolean
  fileLevel: number | undefined
  /** The match stands at no level of the file, as in a comment that is aligned with its first word. */
  isAligned: boolean
  writtenUsesTabs: boolean
  writtenLevel: number | undefined
}

export interface Mapping {
  /** The file's form of a written indentation; `undefined` if it has none. */
  apply(indent: string): string | undefined
  /** How much has to be assumed. It decides between mappings that read equally well. */
  doubt: number
  /** It changes the size of a level to the file's, which no matched line shows to be meant. */
  assumesLevel?: boolean
}

export const ASSUMPTION = 0.1
const LEVELS = [4, 2, 8, 3]

const IDENTITY: Mapping = { apply: (indent) => indent, doubt: 0 }

const assumingLevel = (mapping: Mapping): Mapping => ({ ...mapping, assumesLevel: true })

/** Every mapping of offset, level size, and tabs or spaces that explains all the pairs. */
export function mappingsFor(allPairs: readonly IndentPair[], styles: Styles): Mapping[] {
  const pairs = distinct(allPairs)
  const [anchor] = pairs
  if (!anchor || pairs.every((pair) => pair.written === pair.actual)) return [IDENTITY]

  const explains = (mapping: Mapping) =>
    pairs.every((pair) => mapping.apply(pair.written) === pair.actual)
  const showsLevel = pairs.some((pair) => Math.abs(pair.written.length - anchor.written.length) > 1)
  const shifted = [shift(anchor)].filter(explains)
  if (styles.fileUsesTabs || styles.writtenUsesTabs) {
    const sameKind = styles.fileUsesTabs === styles.writtenUsesTabs
    // The one space before a comment's star is no indentation of either kind.
    const showsKind = pairs.some((pair) => !/^ ?$/.test(pair.written) && !/^ ?$/.test(pair.actual))
    if (shifted.length > 0 && (sameKind || showsKind)) return shifted
    const retabbed = LEVELS.flatMap((level) => retab(pairs, level, styles) ?? [])
    return retabbed.length === 1 ? retabbed : retabbed.map(assumingLevel)
  }

  if (showsLevel && shifted.length > 0) return shifted
  const scaled = levelChanges(showsLevel ? undefined : anchor, styles).flatMap(([from, to]) =>
    pairs.slice(0, 4).map((pair) => rescale(pair, from, to, styles)),
  )
  const fitting = scaled.filter(explains)
  return [...shifted, ...(showsLevel ? fitting : fitting.map(assumingLevel))]
}

/** For lines that no matched line gives a measure for: only tabs and spaces are put right. */
export function unanchoredMappings(styles: Styles): Mapping[] {
  if (styles.fileUsesTabs === styles.writtenUsesTabs) return [IDENTITY]
  const retabbed = LEVELS.flatMap(
    (level) => retab([{ written: '', actual: '' }], level, styles) ?? [],
  )
  return retabbed.map(assumingLevel)
}

function distinct(pairs: readonly IndentPair[]): IndentPair[] {
  return [...new Map(pairs.map((pair) => [`${pair.written}|${pair.actual}`, pair])).values()]
}

/** Adds or removes a fixed margin. */
function shift({ written, actual }: IndentPair): Mapping {
  const added = actual.slice(0, Math.max(0, actual.length - written.length))
  const removed = written.slice(0, Math.max(0, written.length - actual.length))
  return {
    apply: (indent) =>
      indent.startsWith(removed) ? added + indent.slice(removed.length) : undefined,
    doubt: ASSUMPTION,
  }
}

/** Turns tabs into spaces or back, at `level` columns to a tab. */
function retab(pairs: readonly IndentPair[], level: number, styles: Styles): Mapping | undefined {
  const offsets = pairs.map((pair) => columns(pair.actual, level) - columns(pair.written, level))
  const [offset = 0] = offsets
  if (offsets.some((other) => other !== offset)) return undefined

  const seen = new Map(pairs.map((pair) => [pair.written, pair.actual]))
  const spaceLevel = styles.fileUsesTabs ? styles.writtenLevel : styles.fileLevel
  const assumptions = (offset === 0 ? 0 : 1) + (level === spaceLevel ? 0 : 1.5)
  return {
    apply(indent) {
      const width = columns(indent, level) + offset
      if (width < 0) return undefined
      const tabs = styles.fileUsesTabs ? Math.floor(width / level) : 0
      return seen.get(indent) ?? '\t'.repeat(tabs) + ' '.repeat(width - tabs * level)
    },
    doubt: ASSUMPTION * assumptions,
  }
}

/** If all matched lines lie at the depth of `only`, the file's level must be the one aimed at. */
function levelChanges(only: IndentPair | undefined, styles: Styles): [number, number][] {
  const changes = LEVELS.flatMap((from) => LEVELS.map((to): [number, number] => [from, to]))
  return changes.filter(([from, to]) => {
    if (from === to || !only) return from !== to
    const isSuggested =
      from === styles.writtenLevel || (only.written !== '' && isFromMargin(only, from, to))
    return to === styles.fileLevel && isSuggested
  })
}

function isFromMargin({ written, actual }: IndentPair, from: number, to: number): boolean {
  return written.length * to === actual.length * from
}

/** Changes the size of a level. Columns left over, as before a comment's star, stay. */
function rescale(anchor: IndentPair, from: number, to: number, styles: Styles): Mapping {
  const assumed = [
    !isFromMargin(anchor, from, to),
    from !== styles.writtenLevel,
    to !== styles.fileLevel,
  ]
  return {
    apply(indent) {
      const distance = indent.length - anchor.written.length
      const levels = Math.floor(distance / from)
      const leftOver = distance - levels * from
      const width = anchor.actual.length + levels * to + leftOver
      // As many columns as a new level would put two different depths on one.
      return width < 0 || leftOver >= to ? undefined : ' '.repeat(width)
    },
    doubt: ASSUMPTION * (1 + assumed.filter(Boolean).length),
  }
}
