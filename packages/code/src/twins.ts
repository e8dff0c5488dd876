// A script's types, or a module's stub, lie beside it and declare its names a second time.

const ENDINGS = Object.entries({
  '.js': '.d.ts',
  '.mjs': '.d.mts',
  '.cjs': '.d.cts',
  '.jsx': '.d.ts',
  '.svelte': '.svelte.d.ts',
  '.vue': '.vue.d.ts',
  '.py': '.pyi',
})

/** Where the declarations of a source would lie. */
export function declarationsOf(path: string): string | undefined {
  const [source, declarations] = ENDINGS.find(([ending]) => path.endsWith(ending)) ?? []
  return source && path.slice(0, -source.length) + declarations
}

export const areTwins = (a: string, b: string): boolean =>
  declarationsOf(a) === b || declarationsOf(b) === a

const DECLARATIONS = /\.d\.[cm]?ts$|\.pyi$/

/** Declarations that lie apart, as a package's `types` do, may be those of any source. */
export function mayBeTwins(a: string, b: string, files: ReadonlySet<string>): boolean {
  const [declarations, ...others] = [a, b].filter((path) => DECLARATIONS.test(path))
  if (declarations === undefined || others.length > 0) return false
  return !ENDINGS.some(
    ([source, ending]) =>
      declarations.endsWith(ending) && files.has(declarations.slice(0, -ending.length) + source),
  )
}
