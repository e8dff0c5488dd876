/** Replaces the one place where `find` matches. */
export interface TargetStep {
  op?: 'target' | undefined
  find: string
  replaceWith: string
  /** Treats `find` as a fragment: whole lines get no preference and nothing is re-indented. */
  inline?: boolean | undefined
  /** Replaces every exact match, and tries no tolerant one. */
  replaceAll?: boolean | undefined
  /** Set by the patch parsers: `find` is whole lines, and hunks come in file order. */
  hunk?: HunkPlace | undefined
}

/** What a patch says about where a hunk goes, beyond its text. */
export interface HunkPlace {
  /** The stated first line. It only chooses among equal matches. */
  line?: number
  /** Lines that stand above the hunk, outermost first. */
  below?: readonly string[]
  atEnd?: boolean
  /** A program wrote the hunk, so its line ends, and what looks like a placeholder or a gutter, are content. */
  generated?: boolean
}

/** Adds lines after line `after`; 0 is the top. */
export interface InsertStep {
  op?: 'insert' | undefined
  after: number
  text: string
  /** The text of line `after`. If it has moved by up to 20 lines, the step follows it. */
  expect?: string | undefined
}

export interface ReplaceStep {
  op?: 'replace' | undefined
  start: number
  end?: number | undefined
  text: string
  /** The text of line `start`. If it has moved by up to 20 lines, the step follows it. */
  expect?: string | undefined
}

export interface DeleteStep {
  op: 'delete'
  start: number
  end?: number | undefined
  expect?: string | undefined
}

/** Every step addresses the text as it was before the edit. Lines count from 1, inclusive. */
export type Step = TargetStep | InsertStep | ReplaceStep | DeleteStep

export type Op = NonNullable<Step['op']>

/** Indexes into the candidates of an ambiguous step. */
export type Choice = readonly number[] | 'all'

export interface EditOptions {
  /** `literal` takes `find` as an exact substring and writes the replacement as it is. */
  match?: 'block' | 'literal' | undefined
  /** Indentation decides which block a line is in, as in Python and YAML, so less of it is inferred. */
  offside?: boolean | undefined
  /** Answers to earlier `ambiguous` results, by step index. */
  choices?: Readonly<Record<number, Choice>> | undefined
  /** As in Codex's `apply_patch`: a hunk takes the first place that fits, and one that only adds goes last. */
  firstHunkMatch?: boolean | undefined
}

export interface LineRange {
  start: number
  end: number
}

export interface StepReport {
  index: number
  op: Op
  status: 'applied' | 'drifted'
  /** Absent for an insertion. */
  originalRange?: LineRange
  /** Absent for a removal. */
  newRange?: LineRange
  /** Lines from where the step said to where `expect` was found. */
  drift?: number
  indentShifted?: boolean
  /** What had to be forgiven for `find` to match. */
  reason?: string
}

export interface Candidate extends LineRange {
  index: number
  /** The first line, up to 160 characters. */
  preview: string
  /** For a fragment: UTF-16 offsets, with the BOM removed and line ends read as LF. */
  startOffset?: number
  endOffset?: number
}

export interface SimilarLine {
  line: number
  /** Edit-distance similarity, from 0 to 1. */
  score: number
  text: string
}

/** Where a `find` that starts like the text stops agreeing with it. */
export interface Difference {
  line: number
  text: string
  /** The line of `find` that stands against it. */
  written: string
  kind: 'cut_short' | 'extra_text' | 'blank_line' | 'other'
}

export type RefusalCode =
  | 'invalid_step'
  | 'empty_find'
  | 'no_change'
  | 'no_match'
  | 'repeated_match'
  | 'unclear_indentation'
  | 'unclear_blank_lines'
  | 'unclear_escapes'
  | 'unclear_elision'
  | 'joins_lines'
  | 'gutter_in_replacement'
  | 'placeholder'
  | 'already_applied'
  | 'out_of_range'
  | 'expect_mismatch'
  | 'overlap'
  | 'too_large'
  | 'invalid_choice'

export interface Applied {
  status: 'applied'
  text: string
  /** One for each place changed, in step order. */
  reports: StepReport[]
}

export interface Ambiguous {
  status: 'ambiguous'
  step: number
  message: string
  /** The first 1,000 of `total`. */
  candidates: Candidate[]
  total: number
}

export interface Refused {
  status: 'refused'
  code: RefusalCode
  step: number
  /** Complete by itself: it quotes `similar` and `difference`. */
  message: string
  similar?: SimilarLine[]
  difference?: Difference
}

export type EditResult = Applied | Ambiguous | Refused
