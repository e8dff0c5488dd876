import { spawnSync } from 'node:child_process'
import { badArguments } from '../error.ts'

/** From the loosest to the strictest. */
export const SANDBOXES = ['off', 'restricted', 'bwrap'] as const
export type Sandbox = (typeof SANDBOXES)[number]

const KEPT_VARIABLES = ['HOME', 'PATH', 'LANG', 'USER']

export interface Launch {
  argv: readonly string[]
  cwd: string
  env: NodeJS.ProcessEnv
}

/** Throws unless commands can run in that sandbox here: none may run less confined than was asked. */
export function checkSandbox(name: string, root: string): Sandbox {
  const sandbox = SANDBOXES.find((each) => each === name)
  if (!sandbox) {
    throw badArguments(`There is no sandbox ${JSON.stringify(name)}. Use ${SANDBOXES.join(', ')}.`)
  }
  if (sandbox !== 'bwrap') return sandbox

  const [program = '', ...args] = bubblewrap(['/bin/sh', '-c', ':'], root, root)
  const { status, error, stderr } = spawnSync(program, args, { encoding: 'utf8' })
  if (status === 0) return sandbox
  const cause =
    (error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT'
      ? 'it needs Linux and bubblewrap on PATH'
      : (error?.message ?? stderr)
  throw badArguments(`The bwrap sandbox is unavailable: ${cause.trim()}.`)
}

export function confine(launch: Launch, sandbox: Sandbox, root: string): Launch {
  if (sandbox === 'off') return launch
  if (sandbox === 'bwrap') return { ...launch, argv: bubblewrap(launch.argv, launch.cwd, root) }
  const kept = Object.entries(launch.env).filter(([name]) =>
    KEPT_VARIABLES.includes(name.toUpperCase()),
  )
  return { ...launch, env: Object.fromEntries(kept) }
}

function bubblewrap(argv: readonly string[], cwd: string, root: string): string[] {
  return [
    'bwrap',
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--bind', root, root],
    // Other processes stay out of sight: their /proc entries lead to the writable filesystem.
    ...['--unshare-pid', '--proc', '/proc'],
    // As root, a command could otherwise mount the filesystem again.
    ...['--cap-drop', 'ALL'],
    ...['--die-with-parent', '--chdir', cwd, '--', ...argv],
  ]
}
