// Eight clients edit, search and run hooks while the background process is killed again and again.
// Any wrong answer, and any write that is lost or repeated, throws.
import { deepEqual, equal, match } from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { statusOf, stop } from '@forge/daemon'
import { builtProgram, connectTo, nativeClient } from '../interfaces.ts'

const SHELLS = 4
const SERVERS = 4
/** More than one batch of output, so that some kills fall in the middle of a stream. */
const LONG_LINES = 6000
const LONGEST_LIFE_MS = 250

interface Client {
  /** Adds a line to the client's file. Done twice, it would add two. */
  append(file: string, line: string): Promise<void>
  /** Checks some answers that must show that line. */
  check(file: string, line: string, number: number): Promise<void>
  close?(): Promise<void>
}

export async function killSharedProcess(base: string, kills: number) {
  const root = join(base, 'repository')
  const place = { folder: root, dataDir: join(base, 'data') }
  const env = { FORGE_DAEMON: '1', FORGE_DATA_DIR: place.dataDir }
  mkdirSync(join(root, '.git'), { recursive: true })
  writeFileSync(join(root, 'long.txt'), 'hay in a stack\n'.repeat(LONG_LINES))
  const forge = commandIn(root, env)
  await forge(['checkpoint'])
  const clients = await Promise.all([
    ...Array.from({ length: SHELLS }, (_, index) => shellClient(root, forge, index)),
    ...Array.from({ length: SERVERS }, () => serverClient(root, env)),
  ])

  let isOver = false
  const written = clients.map(async (client, index) => {
    const file = `client${index}.py`
    const lines: string[] = []
    writeFileSync(join(root, file), '# end\n')
    while (!isOver) {
      const line = `def step_${index}_${lines.length}_(): pass`
      await client.append(file, line)
      lines.push(line)
      await client.check(file, line, lines.length)
      await delay(Math.random() * LONGEST_LIFE_MS)
    }
    equal(readFileSync(join(root, file), 'utf8'), `${lines.join('\n')}\n# end\n`)
    return lines
  })
  const all = Promise.all(written).finally(() => {
    isOver = true
  })
  all.catch(() => undefined)

  try {
    let served = 0
    for (let killed = 0; killed < kills && !isOver; await delay(10)) {
      const status = await statusOf(place)
      if (typeof status !== 'object') continue
      await delay(Math.random() * LONGEST_LIFE_MS)
      const latest = await statusOf(place)
      if (typeof latest !== 'object') continue
      process.kill(latest.pid, 'SIGKILL')
      served += latest.calls
      killed++
    }
    isOver = true
    const lines = (await all).flat()
    const { items } = JSON.parse(await forge(['log', '--kind', 'edit', '--json']))
    deepEqual(items.map(({ reason }: { reason: string }) => reason).sort(), lines.sort())
    match(await forge(['status', 'check']), /ok/)
    return { edits: lines.length, served }
  } finally {
    isOver = true
    await Promise.allSettled(written)
    await Promise.all(clients.map((client) => client.close?.()))
    await stop(place)
  }
}

type Run = (args: string[], input?: string) => Promise<string>

function commandIn(cwd: string, variables: Record<string, string>): Run {
  const options = { cwd, env: { ...process.env, ...variables }, maxBuffer: 2 ** 28 }
  return (args, input) =>
    new Promise((resolve, reject) => {
      const child = execFile(nativeClient, args, options, (error, stdout) =>
        error ? reject(error) : resolve(stdout),
      )
      child.stdin?.on('error', () => undefined).end(input)
    })
}

function shellClient(root: string, forge: Run, index: number): Client {
  const long = Array.from({ length: LONG_LINES }, (_, at) => `long.txt:${at + 1}:hay in a stack\n`)
  const hook = (name: string, command: string) => {
    const call = { tool_name: 'Bash', tool_use_id: command, tool_input: { command } }
    const event = { hook_event_name: name, session_id: `shell${index}`, cwd: root, ...call }
    return forge(['checkpoint', '--hook'], JSON.stringify(event))
  }
  return {
    async append(file, line) {
      await forge(['edit', file, '--find', '# end', '--replace-with', `${line}\n# end`, '-m', line])
    },
    async check(file, line, number) {
      const name = line.slice(4, line.indexOf('('))
      equal(await forge(['grep', name, '*.py']), `${file}:${number}:${line}\n`)
      match(await forge(['def', name]), new RegExp(`${file}:${number}\\b`))
      equal((await forge(['grep', 'hay in'])) === long.join(''), true, 'a long answer differs')

      const made = `${name}.log`
      await hook('PreToolUse', name)
      // In one step, or another client's hook could record it half written.
      writeFileSync(join(root, '..', made), 'made by a command\n')
      renameSync(join(root, '..', made), join(root, made))
      await hook('PostToolUse', name)
      const { items } = JSON.parse(await forge(['log', '--file', made, '--json']))
      equal(items.length, 1, `${made} is in ${items.length} batches`)
    },
  }
}

async function serverClient(root: string, env: Record<string, string>): Promise<Client> {
  const client = await connectTo([builtProgram, 'mcp', '--cwd', root], env)
  const call = async (name: string, args: Record<string, unknown>) => {
    const { content, isError } = await client.callTool({ name, arguments: args })
    const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('')
    if (isError) throw new Error(`${name}: ${text}`)
    return text
  }
  return {
    async append(path, line) {
      await call('ff_edit', { path, find: '# end', replaceWith: `${line}\n# end`, reason: line })
    },
    async check(file, line, number) {
      // What an earlier write's checks found late comes before the next answer.
      const found = (await call('ff_grep', { pattern: line })).replace(/^(Batch \d+ .*\n)+/, '')
      equal(found, `${file}\n${number}: ${line}`)
    },
    close: () => client.close(),
  }
}
