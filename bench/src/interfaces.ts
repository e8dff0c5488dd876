// The built program, as its users reach it.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import type { Bench } from './bench.ts'

export const builtProgram = join(import.meta.dirname, '../../examples/cli/dist/forge.js')

export const nativeClient = join(builtProgram, '../runtime/forge-client')

type Variables = Record<string, string>

/** A program's standard output. Exit code 1 means "nothing found" to the programs measured here. */
export function outputOf(
  program: string,
  args: readonly string[],
  options: { cwd?: string; env?: Variables; lenient?: boolean } = {},
): Promise<string> {
  const settings = { cwd: options.cwd, env: { ...process.env, ...options.env }, maxBuffer: 2 ** 29 }
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, settings, (error, stdout, stderr) =>
      error && (error.code !== 1 || (stderr !== '' && !options.lenient))
        ? reject(error)
        : resolve(stdout),
    )
    child.stdin?.end()
  })
}

/** The variables under which commands and servers share a process, which ends with the suite. */
export function sharedProcess(bench: Bench, root: string): Variables {
  const env = { FORGE_DAEMON: '1', FORGE_DATA_DIR: bench.scratch() }
  bench.defer(() => outputOf(process.execPath, [builtProgram, 'stop'], { cwd: root, env }))
  return env
}

/** Runs `forge ...args` in `root`, cold each time, with one data folder for all runs. */
export function commandLine(bench: Bench, root: string, variables: Variables = {}) {
  const env = { FORGE_DATA_DIR: bench.scratch(), ...variables }
  return (...args: string[]) =>
    outputOf(process.execPath, [builtProgram, ...args], { cwd: root, env })
}

/** The official client, connected to a Node program. */
export async function connectTo(args: string[], variables: Variables = {}): Promise<Client> {
  const client = new Client({ name: 'bench', version: '1.0.0' })
  const env = { ...(process.env as Variables), ...variables }
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }),
  )
  return client
}

/** Calls tools on a running `forge mcp`, which ends with the suite. */
export async function mcpServer(bench: Bench, root: string, variables: Variables = {}) {
  const client = await connectTo([builtProgram, 'mcp', '--structured', '--cwd', root], {
    ...sharedProcess(bench, root),
    ...variables,
  })
  bench.defer(() => client.close())
  const call = async <Value>(name: string, args: Record<string, unknown>) => {
    const result = await client.callTool({ name, arguments: args }, { timeout: 600_000 })
    const text = result.content.map((block) => (block.type === 'text' ? block.text : '')).join('')
    if (result.isError) throw new Error(`${name}: ${text}`)
    return { text, value: result.structuredContent as Value }
  }
  const { pid } = client.transport as StdioClientTransport
  return Object.assign(call, { pid: pid as number, listTools: () => client.listTools() })
}
