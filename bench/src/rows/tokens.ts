import { deepStrictEqual, ok } from 'node:assert'
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describeTools, guidanceFor, readSettings, type SettingOverrides } from '@forge/tools'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import type { Bench } from '../bench.ts'
import { mcpServer, outputOf } from '../interfaces.ts'
import { condaPackages, npmPackages } from '../packages.ts'
import { ON_MANY_FILES, ON_ONE_FILE, REPOSITORY, type Task } from '../tokens/tasks.ts'

const VERIFY = { action: 'verify' }
const COMPILER = 'typescript@7.1.2'
const OPTIONS = {
  strict: true,
  noEmit: true,
  target: 'es2022',
  module: 'preserve',
  types: [],
  useDefineForClassFields: false,
}

export default async function tokens(bench: Bench): Promise<void> {
  standingPrompt(bench, 'full', { surface: 'full', allowEval: true }, 2400)
  standingPrompt(bench, 'retrieval', { surface: 'retrieval' }, 700)

  const all: [Transcript, Transcript] = [new Transcript(), new Transcript()]
  for (const [name, tasks] of Object.entries({
    'one file': ON_ONE_FILE,
    'many files': ON_MANY_FILES,
  })) {
    const group: typeof all = [new Transcript(), new Transcript()]
    for (const task of tasks.filter(({ name }) => bench.wants(name))) {
      const [ours, shell] = await runBothWays(bench, task)
      // Every call and answer, so that a reader can judge whether both ways are right and fair.
      console.error([`\n# ${task.name}`, ...ours.calls, ...shell.calls].join('\n'))
      bench.figure(task.name, ours.cost, { peer: shell.cost })
      for (const totals of [group, all]) {
        totals[0].calls.push(...ours.calls)
        totals[1].calls.push(...shell.calls)
      }
    }
    bench.figure(`ten tasks on ${name}`, group[0].cost, { peer: group[1].cost })
  }
  const [ours, shell] = all
  const asked = ({ calls }: Transcript) =>
    `${countTokens(calls.map((call) => call.split('\n', 1)).join('\n'))} tokens`
  bench.figure('their arguments alone', asked(ours), { peer: asked(shell) })
  const met = ours.tokens * 2 <= shell.tokens
  bench.figure('all twenty tasks', ours.cost, { peer: shell.cost, target: 'half the tokens', met })
}

function standingPrompt(
  bench: Bench,
  name: string,
  settings: SettingOverrides,
  most: number,
): void {
  const tools = describeTools(readSettings({}, settings))
  const schemas = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parameters: inputSchema,
  }))
  const count = countTokens(JSON.stringify(schemas) + guidanceFor(tools.map((tool) => tool.name)))
  bench.figure(`standing prompt, \`${name}\` (MCP)`, `${count} tokens`, {
    target: `${most}`,
    met: count <= most,
  })
}

/** Every call's name, arguments and result, as the model writes and reads them. */
class Transcript {
  readonly calls: string[] = []

  note(tool: string, args: object, result: string): void {
    this.calls.push(`${tool} ${JSON.stringify(args)}\n${result}`)
  }

  get tokens(): number {
    return countTokens(this.calls.join('\n'))
  }

  get cost(): string {
    return `${this.tokens} tokens, ${this.calls.length} ${this.calls.length === 1 ? 'call' : 'calls'}`
  }
}

async function runBothWays(bench: Bench, task: Task): Promise<[Transcript, Transcript]> {
  const [forgeRoot, plainRoot] = [freshCopy(bench), freshCopy(bench)]
  const [ours, plain] = [new Transcript(), new Transcript()]
  const call = await mcpServer(bench, forgeRoot)
  // In a session the language server is running, so a receipt need not leave its checks for later.
  await call('ff_symbols', { symbol: 'Subscription.add', view: 'references' })
  for (const [tool, first] of task.forge) {
    // A ticket's id is known only from the answer before.
    const ticket = /"ticket":"(\w+)"/.exec(ours.calls.at(-1) ?? '')?.[1]
    let args = 'choice' in first ? { ...first, ticket } : first
    let cursor: string | undefined
    do {
      const { text, value } = await call(tool, args)
      ours.note(tool, args, text)
      if (text.includes('Still checking'))
        ours.note('ff_edit', VERIFY, (await call('ff_edit', VERIFY)).text)
      cursor = /"nextCursor":"([^"]+)"/.exec(JSON.stringify(value))?.[1]
      args = tool === 'ff_read' ? { cursor } : { ...first, cursor }
    } while (cursor !== undefined)
  }
  const programs = [
    join(condaPackages('ripgrep'), 'bin'),
    join(npmPackages(COMPILER), 'node_modules/.bin'),
  ]
  const env = { PATH: [...programs, process.env.PATH].join(delimiter) }
  for (const command of task.shell) {
    // With a pipe for its input, ripgrep would search that. `/dev/stdout` cannot open Node's socket.
    const script = `{\n${command}\n} 2>&1 </dev/null | cat`
    plain.note('bash', { command }, await outputOf('bash', ['-c', script], { cwd: plainRoot, env }))
  }

  for (const fact of task.facts ?? []) {
    for (const { calls } of [ours, plain])
      ok(calls.join('\n').includes(fact), `${task.name}: no ${fact}`)
  }
  deepStrictEqual(linesOf(forgeRoot), linesOf(plainRoot), `${task.name}: the files differ`)
  return [ours, plain]
}

function freshCopy(bench: Bench): string {
  const root = bench.scratch()
  const source = join(npmPackages(REPOSITORY), 'node_modules/rxjs/src')
  cpSync(source, join(root, 'src'), { recursive: true, filter: (path) => !/\.js(on)?$/.test(path) })
  // One line is an error to today's compiler, and would be in every answer of it.
  const socket = join(root, 'src/internal/observable/dom/WebSocketSubject.ts')
  writeFileSync(socket, readFileSync(socket, 'utf8').replace('serializer!(x!)', '$& as string'))
  writeFileSync(join(root, 'tsconfig.json'), JSON.stringify({ compilerOptions: OPTIONS }))
  return root
}

/** Blank lines and the order of imports are a matter of taste, so they are left out. */
function linesOf(root: string): string[][] {
  const files = globSync('**/*.*', { cwd: root }).sort()
  return files.map((file) => {
    const lines = readFileSync(join(root, file), 'utf8').split(/\n+/).filter(Boolean)
    const isImport = (line: string) => line.startsWith('import ')
    return [file, ...lines.filter(isImport).sort(), ...lines.filter((line) => !isImport(line))]
  })
}
