import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Agent } from './agents.ts'
import { PATH, runIsolated } from './isolation.ts'
import type { Step } from './model.ts'

const program = join(import.meta.dirname, '..', '..', 'dist', 'forge.js')

export function writeFiles(folder: string, files: Record<string, string | object>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(
      join(folder, name),
      typeof content === 'string' ? content : JSON.stringify(content, null, 2),
    )
  }
}

/** A user's machine with one agent on it, and `home` as the home folder. */
export function machineWith(agent: Agent, home: string) {
  writeFiles(home, agent.files)
  const env = { HOME: home, PATH, NO_COLOR: '1', ...agent.env }
  return {
    /** Gives the output of `forge ...args`, which must succeed. It leaves no process behind. */
    forge(cwd: string, ...args: string[]): string {
      const options = { cwd, env: { ...env, FORGE_DAEMON: '0' }, encoding: 'utf8' } as const
      const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...args], options)
      if (status !== 0)
        throw new Error(`forge ${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`)
      return stdout
    },
    commit(cwd: string): void {
      const git = (...args: string[]) => execFileSync('git', args, { cwd, env, stdio: 'pipe' })
      git('init')
      git('add', '.')
      git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Start')
    },
    turn: (cwd: string, prompt: string, steps: readonly Step[]) =>
      runIsolated({ argv: agent.argv(prompt), cwd, env, steps }),
  }
}
