import { open, stat } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { constants, createZstdDecompress } from 'node:zlib'
import { TraceError } from './errors.ts'
import { FrameCutter } from './zstd-frames.ts'

export function isCompressed(file: string): boolean {
  return /\.zstd?$/i.test(file)
}

/** A file's bytes, decompressed if need be. `onTorn` hears that the last frame is incomplete. */
export async function* readBytes(file: string, onTorn: () => void): AsyncGenerator<Buffer> {
  try {
    // Importers read a log more than once, which a pipe would answer with nothing.
    if (!(await stat(file)).isFile())
      throw new Error('not a regular file; name a saved trace or log')
    const handle = await open(file)
    const stream = handle.createReadStream()
    try {
      yield* isCompressed(file) ? decompress(stream, onTorn) : stream
    } finally {
      // The stream would close it only later, and until then Windows could not remove it.
      await handle.close()
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw new TraceError('UNREADABLE', file, code === 'ENOENT' ? 'no such file' : message)
  }
}

async function* decompress(
  stream: AsyncIterable<Buffer>,
  onTorn: () => void,
): AsyncGenerator<Buffer> {
  const cutter = new FrameCutter()
  async function* pieces(): AsyncGenerator<Buffer> {
    for await (const chunk of stream) yield* cutter.cut(chunk)
  }
  // Flushing at the end, where finishing is the default, yields what a torn frame still holds.
  const decoder = createZstdDecompress({ finishFlush: constants.ZSTD_e_flush, chunkSize: 65_536 })
  // A failure destroys the decoder, and so surfaces in the loop over it.
  yield* pipeline(pieces, decoder, () => {})
  if (cutter.inFrame) onTorn()
}
