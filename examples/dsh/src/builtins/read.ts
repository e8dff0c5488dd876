import * as z from 'zod'
import type { Plugin } from '../plugin.ts'
import { type Call, type Reply, standIn } from './stand-in.ts'
import { type Amend, amendText } from './text.ts'

const contract = {
  name: 'read',
  arguments: z.strictObject({ file_path: z.string() }),
  fields: ['path', 'offset', 'lines', 'totalLines'],
  concerns: (args: unknown) => String(Object(args).file_path).includes('#'),
}

interface Window {
  lines: { number: number }[]
  totalLines: number
}

/** The host's last words on a window that ends before the file does. */
const READ_ON = /\([^\n]*Use offset=\d+ to continue\.\)(?=\n<\/content>$)/

/** Lets the built-in `read` take `file#Symbol`. */
export function readSymbols(plugin: Plugin): void {
  const amend = amendText(plugin.ctx)
  standIn(plugin, contract, (call) => readSymbol(call, amend))
}

async function readSymbol(
  { args, exec, builtin, context }: Call<{ file_path: string }>,
  amend: Amend,
): Promise<Reply> {
  const { locateSymbol } = await import('./symbol.ts')
  const found = await locateSymbol(context, args.file_path)
  if (!('answer' in found)) return found
  const { path, name, startLine, endLine, changed } = found.answer

  // The built-in reads the lines, so its caps apply and it counts the file as read.
  const window = (await builtin.execute({ file_path: path, offset: startLine }, exec)) as Window
  if (changed()) return { error: new Error(`${path} changed while it was read. Read it again.`) }
  const lines = window.lines.filter(({ number }) => number <= endLine)
  if (lines.at(-1)?.number === endLine) {
    const footer = `(End of ${name} - lines ${startLine}-${endLine} of ${window.totalLines})`
    amend(exec, (text) => text.replace(READ_ON, () => footer))
  }
  return { answer: { ...window, lines } }
}
