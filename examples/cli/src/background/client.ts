import { resolve } from 'node:path'
import { type Handover, parseHandover, relay } from '@forge/daemon'
import envPaths from 'env-paths'
import { adoptClient, build } from '../installation.ts'

/** The command's exit code if the background process has run it. */
export async function tryBackground(handedOver: string | undefined): Promise<number | Handover> {
  if (handedOver) return parseHandover(handedOver)
  const [, invokedAs = '', ...args] = process.argv
  adoptClient(invokedAs)
  // As `readSettings` has it, which would load the whole program.
  const named = process.env.FORGE_DATA_DIR
  const dataDir = named?.trim() ? resolve(named) : envPaths('forge-tools', { suffix: '' }).data
  return relay({ dataDir, build, args })
}
