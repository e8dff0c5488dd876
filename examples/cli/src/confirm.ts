import { printError } from './output.ts'

/** Asks whether to apply the plan that was just shown. */
export async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) {
    printError(
      'Nothing was written, as there is no terminal to ask on. Add --yes to apply the plan.',
    )
    return false
  }
  const { createInterface } = await import('node:readline')
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  // Ctrl+C and Ctrl+D close the interface, which is a no.
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve(''))
    terminal.question('Apply? [y/N] ', resolve)
  })
  terminal.close()
  const agreed = /^y(es)?$/i.test(answer.trim())
  if (!agreed) process.stderr.write('Nothing was written.\n')
  return agreed
}
