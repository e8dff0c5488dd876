import { hash } from 'node:crypto'
import { decode } from './encoding.ts'
import { LineIndex } from './lines.ts'
import { sourceTextOf } from './notebook.ts'

/** One version of one file. What follows from its bytes is worked out on first use, and once. */
export class SourceFile {
  readonly path: string
  readonly bytes: Uint8Array
  #lines: LineIndex | undefined
  #version: string | undefined

  constructor(path: string, bytes: Uint8Array) {
    this.path = path
    this.bytes = bytes
  }

  /** Without its BOM, and with its own line ends. Of a notebook, the source of its cells. */
  get text(): string {
    return this.lines.text
  }

  get lines(): LineIndex {
    this.#lines ??= new LineIndex(sourceTextOf(this.path, decode(this.bytes)))
    return this.#lines
  }

  /** The SHA-256 of the bytes. */
  get version(): string {
    this.#version ??= hash('sha256', this.bytes)
    return this.#version
  }
}
