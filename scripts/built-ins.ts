import { relative } from 'node:path'
import { repository } from './commands.ts'
import type { Plugin } from './package-build.ts'

const NAMESPACE = 'built-in'

/** Each takes milliseconds to load, and most runs that import it never call it. */
const COSTLY = /^node:(child_process|crypto|fs\/promises|net|stream\/\w+|tty|v8|vm|zlib)$/

const ON_FIRST_USE = `const onFirstUse = (load) => new Proxy(() => {}, {
  get: (_, key) => load()[key],
  apply: (_, self, args) => Reflect.apply(load(), self, args),
})`

/**
 * Takes from Node's built-ins only the names that a bundle uses, and a costly module's functions
 * only when they are used. An `import` reads every export, and so runs the getters by which Node
 * puts off loading web crypto, promises and more.
 */
export const usedBuiltInsOnly: Plugin = {
  name: 'used-built-ins-only',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ kind, path, importer }) => {
      if (kind !== 'import-statement') return undefined
      // One copy for each importer: a shared module would become a chunk of its own.
      const suffix = `?${relative(repository, importer)}`
      return { path, suffix, namespace: NAMESPACE, sideEffects: false }
    })
    build.onLoad({ filter: /^node:/, namespace: NAMESPACE }, ({ path }) => ({
      contents: exportsOf(path),
    }))
  },
}

function exportsOf(builtIn: string): string {
  const loaded = `globalThis.process.getBuiltinModule('${builtIn}')`
  const members = Object.getOwnPropertyDescriptors(process.getBuiltinModule(builtIn) ?? {})
  const taken = (code: string, mayWait: boolean) =>
    `/* @__PURE__ */ ${mayWait ? `onFirstUse(() => ${code})` : `(() => ${code})()`}`
  const named = Object.entries(members).flatMap(([name, { value, enumerable }]) => {
    const isPlainFunction = typeof value === 'function' && /^[a-z]/.test(name)
    const code = taken(`${loaded}.${name}`, COSTLY.test(builtIn) && isPlainFunction)
    return enumerable ? `export const ${name} = ${code}` : []
  })
  // Commander imports this one whole, for subcommands that are programs of their own.
  const whole = taken(loaded, builtIn === 'node:child_process')
  return [ON_FIRST_USE, `export default ${whole}`, ...named].join('\n')
}
