// What the tests and the bench share: the system's Chromium, the built `forge ui`, and a busy agent.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { type Browser, chromium } from 'playwright-core'

const program = join(import.meta.dirname, '../../../examples/cli/dist/forge.js')

/** How long one step in the browser may take on a busy machine. */
export const PATIENCE_MS = 90_000

/** The `chromium` on PATH, or else Google Chrome where it is usually installed. */
export function launchBrowser(): Promise<Browser> {
  const executablePath = onPath('chromium')
  return chromium.launch(executablePath ? { executablePath } : { channel: 'chrome' })
}

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return folders.map((folder) => join(folder, name)).find(existsSync)
}

/** Another process that keeps writing batches as `actor`, to files under `busy/`. */
export async function startWriter(root: string, dataDir: string, actor: string) {
  const script = join(import.meta.dirname, 'writer.ts')
  const child = spawn(
    process.execPath,
    ['--conditions=forge-source', script, root, dataDir, actor],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  )
  const ended = once(child, 'exit')
  const lines = createInterface(child.stdout)
  async function next(): Promise<number> {
    const [line] = await Promise.race([once(lines, 'line'), ended.then(() => [])])
    if (line === undefined) throw new Error('The writer has ended')
    return Number(line)
  }
  await next()
  return {
    /** Waits for its next batch, and gives that one's number. */
    next,
    async stop(): Promise<void> {
      child.stdin.end()
      await ended
    },
  }
}

export async function startForgeUi(root: string, dataDir: string, flags: string[] = []) {
  const child = spawn(process.execPath, [program, 'ui', '--cwd', root, ...flags], {
    env: { ...process.env, FORGE_DATA_DIR: dataDir },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  async function stop(): Promise<void> {
    if (child.kill()) await once(child, 'exit')
  }
  for await (const url of createInterface(child.stdout)) return { url, stop }
  throw new Error('forge ui ended before it printed its address')
}
