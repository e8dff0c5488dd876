import { onTestFinished } from 'vitest'
import { scratchFolder } from '../../../packages/tools/test/support.ts'
import { Config, inject } from '../src/index.ts'
import { mount } from '../src/mount.ts'
import { mountHost } from './host/in-process.ts'

/** The real host without the plugin, and one session in `root`. Disposed when the test ends. */
export async function bareHost(root, options = {}) {
  const host = await mountHost(options)
  onTestFinished(() => host.dispose())
  return { ...host, ...(await host.startSession(root)) }
}

/** The real host with the plugin, and one session in a scratch folder that holds `files`. */
export async function scratchSession(files = {}, { config = {}, env = {}, ...options } = {}) {
  const folder = scratchFolder(files)
  const host = await bareHost(folder.root, options)
  const environment = { DSH_FORGE_DATA_DIR: folder.dataDir, ...env }
  const mounted = Promise.withResolvers()
  const apply = (ctx, parsed) => mounted.resolve(mount(ctx, parsed, environment))
  const fiber = await host.ctx.plugin({ name: 'forge', inject, Config, apply }, config)
  const plugin = await mounted.promise

  return {
    ...folder,
    ...host,
    plugin,
    unload: () => fiber.dispose(),
    toolNames: (agent = host.agent) => host.ctx.tools.schemas(agent).map((tool) => tool.name),
    /** The text of a slash command. */
    async command(line) {
      const signal = new AbortController().signal
      return (await host.ctx.commands.execute(host.agent, line, [], signal)).result.text
    },
    prompt: async () => (await host.standing()).prompt,
    setMode: (mode) => host.agent.session.append('sandbox/mode', { mode }),
    startTurn: (turn) => host.agent.session.append('turn/start', { turn }),
    /** The ledger's batches, oldest first. */
    history: () =>
      plugin.workspaces.use({ agent: host.agent, signal: AbortSignal.any([]) }, async (forge) => {
        const { ledgerOf } = await import('../../../packages/workspace/src/index.ts')
        const ledger = await ledgerOf(forge.workspace)
        return ledger.batchIds({}).map((id) => ledger.batch(id))
      }),
  }
}
