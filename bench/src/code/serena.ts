// Serena over MCP, on TypeScript's native server, in a network namespace that has only loopback.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import type { Bench } from '../bench.ts'
import { cached, runIn } from '../packages.ts'

function installed() {
  const variables = (folder: string) => ({
    ...(process.env as Record<string, string>),
    SERENA_HOME: join(folder, 'home'),
    SERENA_USAGE_REPORTING: 'false',
  })
  const folder = cached('serena 2.1.0', (place) => {
    runIn(place, 'python3', '-m', 'venv', 'env')
    runIn(place, 'env/bin/pip', 'install', '--quiet', 'serena-agent==2.1.0')
    execFileSync(join(place, 'env/bin/serena'), ['download-ls-dependencies', 'typescript_tsgo'], {
      env: variables(place),
      stdio: 'ignore',
    })
  })
  return { program: join(folder, 'env/bin/serena'), env: variables(folder) }
}

/** It keeps its project's settings in `root`, which must be a copy. */
export async function startSerena(bench: Bench, root: string) {
  const { program, env } = installed()
  execFileSync(program, ['project', 'create', '--language', 'typescript_tsgo', root], {
    env,
    stdio: 'ignore',
  })
  const serve = [
    program,
    'start-mcp-server',
    '--project',
    root,
    '--agent-interface',
    'tools',
    '--enable-web-dashboard',
    'false',
  ]
  const args = [
    '--net',
    '--map-root-user',
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    ...serve,
  ]
  const client = new Client({ name: 'bench', version: '1.0.0' })
  await client.connect(
    new StdioClientTransport({ command: 'unshare', args, env, stderr: 'ignore' }),
  )
  bench.defer(() => client.close())
  return async (name: string, fields: Record<string, unknown>) => {
    const result = await client.callTool({ name, arguments: fields }, { timeout: 600_000 })
    const text = result.content.map((block) => (block.type === 'text' ? block.text : '')).join('')
    if (result.isError) throw new Error(`${name}: ${text}`)
    return text
  }
}
