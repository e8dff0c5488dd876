import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { adapter, copyRuntimeFiles, type Plugin } from '../../scripts/package-build.ts'

/** The launchers stay apart, since they turn on the cache that the program is loaded through. */
const programApart: Plugin = {
  name: 'program-apart',
  setup(build) {
    build.onResolve({ filter: /\/(program|service)\.ts$/ }, ({ path }) => ({
      path: `./${basename(path, '.ts')}.js`,
      external: true,
    }))
  },
}

const launchers = adapter(
  { forge: 'src/forge.ts', background: 'src/background.ts' },
  { esbuildPlugins: [programApart], onSuccess: undefined },
)

const program = adapter(
  { program: 'src/program.ts', service: 'src/service/service.ts' },
  {
    // esbuild makes a chunk for each set of late imports that shares some code, and Node takes half
    // a millisecond to load one. What they all seem to import stays in one piece.
    inject: [join(import.meta.dirname, 'src/program.ts')],
    async onSuccess() {
      copyRuntimeFiles()
      // A client sends this, and so replaces a background process of another build.
      writeFileSync(join(import.meta.dirname, 'dist', 'build-id'), randomUUID())
    },
  },
)

export default [launchers, program]
