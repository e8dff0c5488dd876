// What the background process does for its clients: commands that only read, and other programs'
// questions. Anything else is declined, and so runs in the client's own process and sandbox.
import { existsSync, globSync, watch } from 'node:fs'
import { join, resolve } from 'node:path'
import { Declined, type Place, type Service } from '@forge/daemon'
import {
  answerQuestion,
  type Forge,
  leftRecovery,
  type Question,
  readOnlyHost,
  readSettings,
  warmUp,
} from '@forge/tools'
import type { Command } from 'commander'
import { lending } from '../background/lending.ts'
import { surroundingsOf } from '../background/sharing.ts'
import { type Caller, caller, callers } from '../caller.ts'
import { build, buildOnDisk, packageFolder } from '../installation.ts'
import { createProgram, runProgram } from '../program.ts'
import { onlyReads } from '../run.ts'
import { Workspaces } from './workspaces.ts'

export function backgroundService(place: Place, retire: () => void): Service {
  const settings = readSettings(process.env, { dataDir: place.dataDir })
  const surroundings = surroundingsOf(process.env)
  const workspaces = new Workspaces(place, settings)
  // Making one takes longer than a search, and each holds the flags of one command at a time.
  const idlePrograms: Command[] = []

  // A command may catch what its work throws.
  const declined = new WeakSet<Caller>()
  const lent = new WeakMap<Caller, Forge>()

  lending.lend = ({ root, settings, defaults }, work) => {
    const { cwd, signal } = caller()
    const options = { ...defaults, host: readOnlyHost(defaults.host), signal }
    return workspaces
      .use(resolve(cwd, root), settings, (forge) => {
        lent.set(caller(), forge)
        return work(forge.with(options))
      })
      .catch((error) => {
        if (error instanceof Declined) declined.add(caller())
        throw error
      })
  }
  // A failure here comes again with the first call, which can report it.
  workspaces.use(place.folder, settings, warmUp).catch(() => undefined)
  retireWhenSourcesChange(retire)

  return {
    async command(client) {
      if (surroundingsOf(client.env) !== surroundings) decline()
      const program = idlePrograms.pop() ?? readingProgram()
      try {
        await callers.run(client, runProgram, program, client.args)
        const failedOn = client.exitCode === 0 ? undefined : lent.get(client)
        if (declined.has(client) || (failedOn && leftRecovery(failedOn))) decline()
      } finally {
        idlePrograms.push(program)
      }
    },
    async answer(asked, signal, theirs) {
      if (theirs !== surroundings) decline()
      const question = asked as Question
      return workspaces.use(question.root, question.settings, (forge) =>
        answerQuestion(forge, question, signal),
      )
    },
    tick(quietMs) {
      // The parts that it has not loaded yet are gone.
      if (buildOnDisk() !== build) retire()
      workspaces.tend(quietMs)
    },
    close: () => workspaces.close(),
  }
}

function readingProgram(): Command {
  const program = createProgram()
  // Commander works out each flag's name several times for every command line, and grep has seventy.
  for (const option of program.commands.flatMap((command) => command.options)) {
    const name = option.attributeName()
    option.attributeName = () => name
  }
  return program.hook('preAction', (_, command) => {
    if (!onlyReads(command)) decline()
  })
}

function decline(): never {
  throw new Declined()
}

/** `scripts/forge` rebuilds a checkout, but it looks at the sources only when no process answers. */
function retireWhenSourcesChange(retire: () => void): void {
  if (!existsSync(join(packageFolder, '.toolchain', 'built'))) return
  const sources = ['{packages,examples,crates}/*/{src,queries}/**/', 'scripts', 'pnpm-lock.yaml']
  const manifests = '{packages,examples,crates}/*/{package.json,tsup.config.ts,Cargo.toml}'
  for (const path of globSync([...sources, manifests], { cwd: packageFolder })) {
    watch(join(packageFolder, path), retire).on('error', retire)
  }
}
