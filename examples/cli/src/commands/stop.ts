import { statusOf, stop } from '@forge/daemon'
import type { CallResult, Forge, ToolResult } from '@forge/tools'
import type { Command } from 'commander'
import { placeOf } from '../background/sharing.ts'
import { inert, print } from '../output.ts'
import { startsNothing, withForge } from '../run.ts'

export function addStop(program: Command): void {
  startsNothing(program.command('stop'))
    .description("end this repository's background process; the next command starts another")
    .action((_flags, command: Command) =>
      withForge(command, async (forge) => {
        const { folder, wasRunning } = await stopProcess(forge)
        print(
          inert(`${wasRunning ? 'Stopped the' : 'There is no'} background process for ${folder}.`),
        )
      }),
    )
}

export async function stopProcess({ workspace: { root, settings } }: Forge) {
  const place = placeOf(root, settings)
  return { folder: place.folder, wasRunning: await stop(place) }
}

/** Adds the background process to the status report. */
export async function withProcessStatus(
  { workspace: { root, settings } }: Forge,
  report: ToolResult<Record<string, unknown>>,
): Promise<CallResult<Record<string, unknown>>> {
  const status = await statusOf(placeOf(root, settings))
  const mb = (bytes: number) => Math.round(bytes / 2 ** 20)
  const line =
    typeof status === 'object'
      ? `pid ${status.pid} for ${status.folder}; ${status.calls} calls; ${mb(status.memoryBytes)} of ${mb(settings.memoryBytes)} MB`
      : status === 'silent'
        ? 'not answering; the next command replaces it'
        : settings.daemon
          ? 'not running'
          : 'off (FORGE_DAEMON)'
  const daemon = typeof status === 'object' ? { running: true, ...status } : { running: false }
  const text = `${report.text}\nBackground process: ${line}`
  return { ...report, isError: false, value: { ...report.value, daemon }, text }
}
