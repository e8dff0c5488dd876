#!/usr/bin/env node
// The launcher: it lets the repository's background process run the command, or else loads the
// program. The native client has done the first step already when it comes here.
import module from 'node:module'
import type { Handover } from '@forge/daemon'

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
// Node 24.0 to 24.5 ignore Zstandard dictionaries, and would call a sound ledger damaged.
if (!(major > 24 || (major === 24 && minor >= 6) || (major === 22 && minor >= 19))) {
  console.error(
    `forge: this is Node ${process.versions.node}. Run Forge with Node 22.19+ or 24.6+.`,
  )
  process.exit(2)
}

// The cache covers only what is loaded after this call, hence the late imports.
module.enableCompileCache()
const handedOver = process.env.FORGE_HANDOVER
delete process.env.FORGE_HANDOVER

let outcome: number | Handover | undefined
if (process.env.FORGE_DAEMON !== '0') {
  outcome = await (await import('./background/client.ts')).tryBackground(handedOver)
}
if (typeof outcome === 'number') process.exitCode = outcome
else await (await import('./program.ts')).main(process.argv.slice(2), outcome)
