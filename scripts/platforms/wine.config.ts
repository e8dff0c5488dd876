import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { defineConfig, mergeConfig } from 'vitest/config'
import base from '../../vitest.config.ts'
import { projects } from '../../vitest.workspace.ts'
import { repository } from '../commands.ts'

/** These install a host or drive a browser, and the benchmark's tests need its peers. */
const LEFT_OUT = ['bench', 'dsh', 'ledger-ui']
const WITHOUT_DSH = { name: 'dsh', include: ['examples/dsh/test/ripgrep.test.ts'] }

/** Under wine Node cannot read links, so it would load a workspace package once for each importer. */
const alias = globSync('packages/*/package.json', { cwd: repository }).flatMap((file) => {
  const { name, exports } = JSON.parse(readFileSync(join(repository, file), 'utf8'))
  return Object.keys(exports).flatMap((entry) => {
    const source = exports[entry]['forge-source']
    const find = new RegExp(`^${name}${entry.slice(1)}$`)
    return source ? { find, replacement: join(repository, dirname(file), source) } : []
  })
})

export default defineConfig({
  ...mergeConfig(base, { root: repository, resolve: { alias } }),
  test: {
    ...base.test,
    projects: [
      ...projects.filter(({ test }) => !LEFT_OUT.includes(String(test?.name))),
      { extends: true, test: WITHOUT_DSH },
    ],
    setupFiles: [join(import.meta.dirname, 'wine.setup.ts')],
  },
})
