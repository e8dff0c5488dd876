import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { installLocked } from '../../../dsh/test/host/install.ts'

const folder = join(import.meta.dirname, 'programs')
/** Each only links its platform's program into place. No other install script is run. */
const LINKERS = ['@anthropic-ai/claude-code/install.cjs', 'opencode-ai/postinstall.mjs']

/** Installs the locked releases of the five agents beside this file, unless they are there already. */
export default function installAgents(): Promise<void> {
  return installLocked(folder, () => {
    for (const script of LINKERS)
      execFileSync(process.execPath, [join(folder, 'node_modules', script)])
  })
}
