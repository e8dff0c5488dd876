// Runs tests on the oldest Node that Forge takes. By default, those of the ledger and the main flow.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { repository, run } from '../commands.ts'
import { fetchOldestNode } from './node.ts'

const folder = join(repository, '.toolchain', 'oldest-node')
const node = join(folder, 'node')
if (!existsSync(node)) fetchOldestNode(`${process.platform}-${process.arch}`, folder)

const given = process.argv.slice(2)
process.env.PATH = [folder, process.env.PATH].join(delimiter)
const tests = given.length > 0 ? given : ['packages/ledger/', 'main-flow']
run(node, 'node_modules/vitest/vitest.mjs', 'run', ...tests)
