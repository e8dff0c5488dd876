// The first process of an agent's namespaces: starts the model, then the agent. When it ends, the
// kernel ends whatever the agent has left running.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { startModel } from './model.ts'

const [jobFile = ''] = process.argv.slice(2)
const { steps, port, argv } = JSON.parse(readFileSync(jobFile, 'utf8'))

execFileSync('ip', ['link', 'set', 'lo', 'up'])
const requests = await startModel(steps, port)
const agent = spawn(argv[0], argv.slice(1), { stdio: ['ignore', 'inherit', 'inherit'] })
const [status] = await once(agent, 'exit')
writeFileSync(jobFile, JSON.stringify(requests))
process.exit(status ?? 1)
