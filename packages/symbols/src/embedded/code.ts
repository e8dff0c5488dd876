// Code inside other files. A host language hands back its text with everything but the code blanked,
// so that one parse of that serves outlines, uses and edits, all at the file's own offsets.
import type { Span } from '@forge/source'
import { blank } from '../masks/blank.ts'

export interface Embedded {
  language: 'javascript' | 'typescript' | 'tsx' | 'python'
  /** As long as the file's text, with its line ends in their places. */
  code: string
  scripts: EmbeddedScript[]
  /** What a template makes of the name at an offset, if its code alone does not tell. */
  standingOf?(at: number): Standing | undefined
  /** A template engine finishes this text, so what does not parse need be no error. */
  lenient?: boolean
}

/**
 * - `shorthand`: it is an attribute and its value at once, as in `<Card {title}>`.
 * - `doubtful`: the template may give it another meaning than the script does.
 * - `member`: unless a script declares it, it is a member of the component, such as a prop.
 * - `prop`: the attribute of a component, which is not in `code`.
 */
export type Standing = 'shorthand' | 'doubtful' | 'member' | 'prop'

/** A `<script>` element, or what stands for one. The span is that of its body. */
export interface EmbeddedScript extends Span {
  syntax: 'js' | 'jsx' | 'ts' | 'tsx'
  tag: Span
  attributes: ReadonlyMap<string, Attribute>
  /** It stands where it does not run with the file, such as in a `<template>`. */
  inert?: boolean
}

/** The span is that of the value, inside its quotes. */
export interface Attribute extends Span {
  value: string
}

const NAME =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?<![\w$.])([A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*)/g
const RESERVED =
  /^(?:as|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|finally|for|function|if|implements|import|in|instanceof|interface|let|new|of|package|private|protected|public|return|static|super|switch|throw|try|typeof|var|void|while|with|yield)(?:\.|$)/

/** Builds `Embedded.code`: it starts blank, and parts of the text are put back. */
export class CodeView {
  readonly #text: string
  readonly #units: Buffer

  constructor(text: string) {
    this.#text = text
    this.#units = Buffer.from(blank(text), 'utf16le')
  }

  put(at: number, code: string): void {
    this.#units.write(code, 2 * at, 'utf16le')
  }

  keep(from: number, to: number): void {
    this.put(from, this.#text.slice(from, to))
  }

  /** Parts what starts at `at` from what stands before it, where there is room. */
  separate(at: number, mark = ';'): void {
    let before = at - 1
    while (this.#text[before] === '\n') before--
    if (before >= 0 && this.#units.readUInt16LE(2 * before) === 0x20) this.put(before, mark)
  }

  /** For text that holds names but is no expression: each becomes a statement. */
  keepNames(from: number, to: number): void {
    for (const { 1: name, index } of this.#text.slice(from, to).matchAll(NAME)) {
      if (!name || RESERVED.test(name)) continue
      this.separate(from + index)
      this.put(from + index, name)
    }
  }

  toString(): string {
    return this.#units.toString('utf16le')
  }
}
