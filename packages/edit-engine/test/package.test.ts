import { runInNewContext } from 'node:vm'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { expect, it } from 'vitest'

it.each([
  ['{ applyEdit }', 25],
  ['*', 32],
])('bundles %s in under %d KB gzipped, to run with no globals of Node', async (names, size) => {
  const { outputFiles } = await build({
    stdin: { contents: `export ${names} from '../src/index.ts'`, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    platform: 'browser',
    globalName: 'engine',
    write: false,
  })
  const [{ text: bundle }] = outputFiles
  expect(gzipSync(bundle).length).toBeLessThan(size * 1000)
  const call = `engine.applyEdit('\\ta()\\n', [{ find: '  a()', replaceWith: '  b()' }]).text`
  expect(runInNewContext(`${bundle};${call}`)).toBe('\tb()\n')
})
