import type { Command } from 'commander'
import { jsonFlag } from '../flags.ts'
import { readsOnly, report, startsNothing, withForge } from '../run.ts'
import { stopProcess, withProcessStatus } from './stop.ts'

const ACTIONS = `
Actions:
  check                 read back every snapshot
  rescan                rescan the workspace indexes
  prune                 free unreferenced snapshots; list workspaces that are gone
  prune older-than=30d  preview deleting older history (h, d or w)
  purge                 preview erasing this repository's history, projects and caches
  recover               end an interrupted commit

Add confirm=yes to carry out a preview.`

export function addStatus(program: Command): void {
  // The indexes that it reports on, and rescans, are those of the background process.
  const reads = (_: unknown, [action]: readonly string[]) => !action || action === 'rescan'
  startsNothing(readsOnly(program.command('status'), reads))
    .description('show the state of the indexes and the ledger, and look after them')
    .argument('[action...]', 'see below')
    .addOption(jsonFlag())
    .addHelpText('after', ACTIONS)
    .action((words: string[], _flags, command: Command) =>
      withForge(command, async (forge) => {
        // It would write what it holds in memory back into the caches.
        if (words[0] === 'purge' && words.includes('confirm=yes')) await stopProcess(forge)
        const status = await forge.perform('status', { words })
        const isReport = words.length === 0 && !status.isError
        report(command, isReport ? await withProcessStatus(forge, status) : status)
      }),
    )
}
