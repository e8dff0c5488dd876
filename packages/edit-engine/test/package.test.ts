import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { expect, it } from 'vitest'

it('bundles for a browser in under 30 KB gzipped, and runs with no globals of Node', async () => {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, '../src/index.ts')],
    bundle: true,
    minify: true,
    platform: 'browser',
    globalName: 'engine',
    write: false,
  })
  const [{ text: bundle }] = outputFiles
  expect(gzipSync(bundle).length).toBeLessThan(30_000)
  const call = `engine.applyEdit('\\ta()\\n', [{ find: '  a()', replaceWith: '  b()' }]).text`
  expect(runInNewContext(`${bundle};${call}`)).toBe('\tb()\n')
})
