// A caller's scope as the walks that cover it: one for each named folder, and one for all named files.
import { realpathSync } from 'node:fs'
import { isAbsolute, resolve } from 'node:path'
import type { Engine, EngineScope } from './engine.ts'
import { SearchError } from './error.ts'
import { escapeGlob, resolveScope, withFolders } from './scope.ts'
import type { Scope } from './types.ts'

/** No path has more folders in it. */
const DEEPEST = 2048

/** `names` are globs that a file's own path must match. */
export async function scopesOf(
  root: string,
  engine: Engine,
  scope: Scope,
  names: readonly string[],
  stop: AbortSignal,
): Promise<EngineScope[]> {
  if (scope.paths?.length && scope.path !== undefined) {
    throw new SearchError('BAD_PATH', 'A scope takes path or paths, not both')
  }
  const types = scope.types?.length
    ? [await (await import('./file-types.ts')).globsOfTypes(root, scope.types)]
    : []
  const scopes = (scope.paths?.length ? scope.paths : [{ path: scope.path }]).map((given) => {
    const { path, globs = [] } = typeof given === 'string' ? { path: given } : given
    const resolved = resolveScope(root, { ...scope, path }, names)
    const own = globs.length > 0 ? [withFolders(globs)] : []
    const depth = scope.maxDepth === undefined ? [] : [[tooDeep(resolved.path, scope.maxDepth)]]
    return { ...resolved, filters: [...resolved.filters, ...own, ...types, ...depth] }
  })

  const files = scopes.filter((one) => one.isFile).map((one) => one.path)
  const walks = files.length > 1 ? [scopeOfFiles([...new Set(files)])] : []
  for (const one of scopes.filter(({ isFile }) => !isFile || files.length === 1)) {
    const isLeftOut = await isWhollyIgnored(root, engine, one, stop)
    walks.push(isLeftOut ? { ...one, ignore: 'never', isPassing: true } : one)
  }
  return walks
}

function tooDeep(folder: string, depth: number): string {
  const start = `${isAbsolute(folder) ? '**' : ''}/${escapeGlob(folder)}/`.replaceAll('//', '/')
  return `!${start}${'*/'.repeat(Math.min(depth, DEEPEST))}*`
}

export function scopeOfFiles(files: readonly string[]): EngineScope {
  return {
    path: '',
    files,
    isFile: true,
    isPassing: true,
    hidden: true,
    ignore: 'never',
    overrides: [],
    filters: [],
  }
}

/** Whoever names `node_modules/x` wants its `dist` too, although the workspace ignores that name. */
async function isWhollyIgnored(
  root: string,
  engine: Engine,
  scope: EngineScope,
  stop: AbortSignal,
) {
  if (scope.isFile || scope.ignore !== 'always' || scope.path === '') return false
  const { path } = resolveScope(root, { path: realpathSync.native(resolve(root, scope.path)) })
  return path !== '' && !(await engine.sees(path, stop))
}
