import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { explain, readSettings, repositoryOf } from '@forge/tools'
import { type Command, InvalidArgumentError } from 'commander'
import { serverSharing } from '../background/sharing.ts'
import { print } from '../output.ts'
import { flagsOf } from '../run.ts'
import { isTerminal } from '../standard-output.ts'

const OTHER_PORT = 'Choose another --port, or leave it out.'

export function addUi(program: Command): void {
  program
    .command('ui')
    .description('serve the ledger page on loopback, and print its address')
    .option('--port <number>', 'default: any free port', portNumber)
    .action(async ({ port }: { port?: number }, command: Command) => {
      const { servePage } = await import('@forge/ledger-ui')
      const settings = readSettings(process.env, { resident: false })
      const here = resolve(flagsOf(command).cwd ?? '.')
      // Like `forge log`, the page covers the repository from any folder in it.
      const root = existsSync(here) ? await repositoryOf(here, settings.dataDir) : here
      const page = await servePage({
        root,
        folders: [here],
        settings,
        port,
        sharing: serverSharing(settings),
      }).catch((error) => {
        throw explain(error, { EADDRINUSE: OTHER_PORT, EACCES: OTHER_PORT })
      })
      const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
      print(page.url)
      if (isTerminal) print('Open that address in a browser. Ctrl-C stops the page.')
      await stopped
      await page.close()
    })
}

function portNumber(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value)
  throw new InvalidArgumentError('Give a number from 0 to 65535.')
}
