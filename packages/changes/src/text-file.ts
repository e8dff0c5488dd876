// One version of a file, as text that encodes back to its very bytes.
import { toView } from '@forge/edit-engine'
import {
  decode,
  decodeExactly,
  isNotebook,
  type NotebookView,
  notebookView,
  SourceError,
  sourceTextOf,
} from '@forge/source'
import { badRequest } from './error.ts'

export interface TextFile {
  readonly file: string
  /** `null` for a file that does not exist yet, whose text is empty. */
  readonly bytes: Buffer | null
  /** With its BOM and its own line ends. Of a notebook, the source of its cells. */
  readonly text: string
  /** With no BOM and LF line ends. Offsets and lines refer to this. */
  readonly view: string
  /** Of a notebook: its cells, and the file as JSON text. */
  readonly notebook?: NotebookView & { raw: TextFile }
  encode(text: string): Buffer
}

export async function decodeFile(file: string, bytes: Buffer | null, encoding?: string) {
  try {
    const { text, encode } = await decodeExactly(bytes ?? Buffer.alloc(0), file, encoding)
    return versionOf({ file, encode }, bytes, text)
  } catch (error) {
    if (!(error instanceof SourceError && error.code === 'UNKNOWN_ENCODING')) throw error
    throw badRequest(error.message)
  }
}

/** `text` is what `bytes` decode to. */
export function versionOf(
  { file, encode }: Pick<TextFile, 'file' | 'encode'>,
  bytes: Buffer | null,
  text: string,
): TextFile {
  const raw = { file, bytes, text, view: toView(text), encode }
  const cells = isNotebook(file) ? notebookView(text) : undefined
  if (!cells) return raw
  return { ...raw, text: cells.text, view: toView(cells.text), notebook: { ...cells, raw } }
}

/** For a check or a search, which must not fail on bytes that are not text. */
export function looseView(file: string, bytes: Buffer | null): string {
  const text = bytes ? decode(bytes) : ''
  return toView(sourceTextOf(file, text))
}
