/** A file that the build puts in `dist/runtime`. This must stay directly in `src` to find it. */
export function runtimeFile(name: string): URL {
  return new URL(`../dist/runtime/${name}`, import.meta.url)
}
