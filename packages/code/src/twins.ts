// A script's types, or a module's stub, lie beside it and declare its names a second time.

const ENDINGS = Object.entries({
  '.js': '.d.ts',
  '.mjs': '.d.mts',
  '.cjs': '.d.cts',
  '.py': '.pyi',
})

/** Where the declarations of a source would lie. */
export function declarationsOf(path: string): string | undefined {
  const [source, declarations] = ENDINGS.find(([ending]) => path.endsWith(ending)) ?? []
  return source && path.slice(0, -source.length) + declarations
}

export const areTwins = (a: string, b: string): boolean =>
  declarationsOf(a) === b || declarationsOf(b) === a
