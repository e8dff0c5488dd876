import { join } from 'node:path'
import { usedBuiltInsOnly } from '../../scripts/built-ins.ts'
import { adapter, type Plugin } from '../../scripts/package-build.ts'

/**
 * On Node the MCP server library evaluates Ajv as it loads, to check elicited forms, which Forge
 * never asks for. Its browser variant has a light validator, and lacks only default stdio streams.
 */
const lightMcpValidator: Plugin = {
  name: 'light-mcp-validator',
  setup(build) {
    build.onResolve({ filter: /^@modelcontextprotocol\/server\/_shims$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, 'shimsBrowser.mjs'),
    }))
  },
}

/** The launcher stays apart, since it turns on the cache that the program is loaded through. */
const programApart: Plugin = {
  name: 'program-apart',
  setup(build) {
    build.onResolve({ filter: /^\.\/program\.ts$/ }, () => ({
      path: './program.js',
      external: true,
    }))
  },
}

const launcher = adapter(
  { forge: 'src/forge.ts' },
  { esbuildPlugins: [usedBuiltInsOnly, programApart], onSuccess: undefined },
)

const program = adapter(
  { program: 'src/program.ts' },
  {
    esbuildPlugins: [usedBuiltInsOnly, lightMcpValidator],
    // esbuild makes a chunk for each set of late imports that shares some code, and Node takes half
    // a millisecond to load one. What they all seem to import stays in one piece.
    inject: [join(import.meta.dirname, 'src/program.ts')],
  },
)

export default [launcher, program]
