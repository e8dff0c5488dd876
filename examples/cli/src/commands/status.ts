import type { Command } from 'commander'
import { jsonFlag } from '../flags.ts'
import { report, withForge } from '../run.ts'

const ACTIONS = `
Actions:
  check                 read back every snapshot
  rescan                rescan the workspace indexes
  prune                 free unreferenced snapshots; list workspaces that are gone
  prune older-than=30d  preview deleting older history (h, d or w)
  purge                 preview erasing this workspace's history and projects
  recover               end an interrupted commit

Add confirm=yes to carry out a preview.`

export function addStatus(program: Command): void {
  program
    .command('status')
    .description('show the state of the indexes and the ledger, and look after them')
    .argument('[action...]', 'see below')
    .addOption(jsonFlag())
    .addHelpText('after', ACTIONS)
    .action((words: string[], _flags, command: Command) =>
      withForge(command, async (forge) => {
        report(command, await forge.perform('status', { words }))
      }),
    )
}
