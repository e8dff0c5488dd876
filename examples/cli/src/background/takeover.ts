// Runs a command again after the background process has died in the middle of it.
import { crc32 } from 'node:zlib'
import type { Handover } from '@forge/daemon'
import { ToolError } from '@forge/tools'
import { type Caller, callers, thisProcess } from '../caller.ts'
import { fail } from '../output.ts'

/** Leaves out what the reader has had, provided that this run would have printed the same. */
export async function takeOver({ printed, input }: Handover, run: () => Promise<void>) {
  let left = printed.bytes
  let checksum = 0
  const agrees = () => left === 0 && checksum === printed.checksum
  const resumed: Pick<Caller, 'write' | 'readInput'> = {
    write(text) {
      if (agrees()) return thisProcess.write(text)
      const bytes = Buffer.from(text)
      const seen = bytes.subarray(0, left)
      checksum = crc32(seen, checksum)
      left -= seen.length
      if (agrees()) thisProcess.write(bytes.toString('utf8', seen.length))
    },
    readInput: async () => input ?? thisProcess.readInput(),
  }
  await callers.run(Object.setPrototypeOf(resumed, thisProcess), run)
  if (agrees()) return
  const cause = 'The background process ended during this command, and files changed meanwhile'
  fail(new ToolError('INTERRUPTED', `${cause}, so the output above is not whole. Run it again.`))
}
