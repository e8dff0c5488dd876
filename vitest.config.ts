import { defineConfig } from 'vitest/config'
import { projects } from './vitest.workspace.ts'

// Workspace packages resolve to their sources, so a test sees an edit without a build.
const conditions = ['forge-source', 'node', 'import']

export default defineConfig({
  // Node 22 has no `await using`.
  oxc: { target: 'node22' },
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  // Only the tests of the shared process and of language servers start them.
  test: {
    projects,
    env: { FORGE_DAEMON: '0', FORGE_TYPES: '0' },
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
