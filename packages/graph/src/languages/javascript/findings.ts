import type { Program } from 'oxc-parser'
import type { Export, Reference } from '../../types.ts'

/** Where the readers of one script put what they find. */
export interface Findings {
  references: Reference[]
  exports: Export[]
  declares: string[]
}

/** A script or the part of it that matters, with its tree. */
export interface ParsedScript {
  text: string
  lineAt(offset: number): number
  /** For a part: from an offset in it to that in the whole script. */
  toScript?(offset: number): number
  program: Program
  comments: readonly { start: number; end: number }[]
  importCalls: readonly (readonly [
    start: number,
    argumentStart: number,
    argumentEnd: number,
    end: number,
  ])[]
}
