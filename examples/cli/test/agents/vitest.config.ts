import { defineConfig } from 'vitest/config'

// Apart from the other tests, since it installs 1.4 GB and needs Linux's namespaces.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['*.real.ts'],
    globalSetup: 'install.ts',
    testTimeout: 600_000,
  },
})
