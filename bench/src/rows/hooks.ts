// What a hook adds to an agent's shell command, beside Git's way to take a snapshot.
import { equal, match } from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import { copyWithoutHistory } from '../corpora.ts'
import { nativeClient, outputOf } from '../interfaces.ts'
import { installedCommand, quoted } from '../shell/command.ts'

const COMMANDS = 5
const SNAPSHOT = 'git add -A && git write-tree >/dev/null'

export default async function hooks(bench: Bench): Promise<void> {
  for (const corpus of bench.corpora) {
    const root = copyWithoutHistory(bench.corpus(corpus), bench.scratch())
    const forge = installedCommand(bench, root)
    const sh = (script: string) => outputOf('sh', ['-ec', script], { cwd: root, env: forge.env })
    await sh(`git init --quiet; git config core.safecrlf false; ${SNAPSHOT}`)
    await forge.settle()

    const events = bench.scratch()
    const [before = '', after = ''] = ['PreToolUse', 'PostToolUse'].map((name) => {
      const call = { tool_name: 'Bash', tool_use_id: 'call', tool_input: { command: 'make' } }
      const event = { hook_event_name: name, session_id: 'bench', cwd: root, ...call }
      writeFileSync(join(events, name), JSON.stringify(event))
      return `${quoted([nativeClient, 'checkpoint', '--hook'])} <${quoted([join(events, name)])}`
    })
    const change = 'echo "// $$ $((n += 1))" >>changed.ts'
    await sh([before, change, after, before, change, after, SNAPSHOT].join('\n'))
    const last = (await sh('git show :changed.ts | tail -n 1')).trim()
    match(await forge.run('log', '-n', '1'), /make/)
    equal((await forge.run('diff')).trim().split('\n').at(-1), `+${last}`)

    for (const [what, command] of Object.entries({ nothing: ':', 'one file': change })) {
      const around = (first: string, second: string) => () =>
        sh(`${first}\n${command}\n${second}\n`.repeat(COMMANDS))
      const times = await timeInTurn([around(before, after), around(SNAPSHOT, SNAPSHOT)], 7, () =>
        // Each side starts with the other's changes taken in.
        sh([before, after, SNAPSHOT].join('\n')),
      )
      const [ours = 0, git = 0] = times.map((time) => time / COMMANDS / 2)
      bench.figure(`A hook, with ${what} changed by the command (${corpus})`, milliseconds(ours), {
        peer: `\`git add -A && git write-tree\` ${milliseconds(git)} (${(git / ours).toFixed(1)}x)`,
        target: '5x, and 10 ms',
        met: git / ours >= 5 && ours <= 10,
      })
    }
    await bench.finish()
  }
}
