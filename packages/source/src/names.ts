// Windows and macOS take names that differ only in letter case for one, and macOS also those that
// differ in Unicode composition. So does Linux on their disks, as in WSL or a container. A file's
// name is the one that its folder lists, and any other spelling only leads to it.
import { lstatSync, readdirSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { contains } from './paths.ts'

/** Equal for all spellings that some file system joins. */
export function foldName(path: string): string {
  return path.normalize('NFC').toLowerCase()
}

/** Equal for the spellings that the file system of `root` joins. For names that do not exist yet. */
export function nameKey(root: string, path: string): string {
  const cased = joinsCase(root) ? path.toLowerCase() : path
  return mayJoin(root) && process.platform !== 'win32' ? cased.normalize('NFC') : cased
}

/** `path`, with each name below `root` that exists spelled as its folder lists it. */
export function spelledOnDisk(root: string, path: string): string {
  return mayJoin(root) && contains(root, path) ? spell(root, path) : path
}

function spell(root: string, path: string): string {
  if (path.length <= root.length) return path
  const exists = isThere(path)
  // Only Linux's `realpath` keeps the spelling that it is given.
  const isListed = () => orNothing(() => realpathSync.native(path)) === path
  if (exists && process.platform !== 'linux' && isListed()) return path
  const [folder, name] = [spell(root, dirname(path)), basename(path)]
  const names = (exists && orNothing(() => readdirSync(folder))) || []
  const isSame = (other: string) => foldName(other) === foldName(name)
  return join(folder, names.includes(name) ? name : (names.find(isSame) ?? name))
}

function mayJoin(root: string): boolean {
  return process.platform !== 'linux' || joinsCase(root)
}

const caseByRoot = new Map<string, boolean>()

/** Asks for one of the folder's entries in another case, or else for the folder itself. */
function joinsCase(root: string): boolean {
  const known = caseByRoot.get(root)
  if (known !== undefined) return known
  const names = orNothing(() => readdirSync(root)) ?? []
  const swapped = (name: string) =>
    name.replace(/[a-z]/i, (one) => (one < 'a' ? one.toLowerCase() : one.toUpperCase()))
  const name = names.find((one) => !names.includes(swapped(one)))
  if (name === undefined) return dirname(root) !== root && joinsCase(dirname(root))
  const joins = isThere(join(root, swapped(name)))
  caseByRoot.set(root, joins)
  return joins
}

const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i

/** Why no file may be given this path here. Node would make it, but few programs could open it. */
export function whyUnusable(file: string): string | undefined {
  if (process.platform !== 'win32') return undefined
  for (const name of file.split('/')) {
    const sign = [...name].find((one) => one < ' ' || '<>:"|?*'.includes(one))
    if (sign) return `Windows allows no ${JSON.stringify(sign)} in a name`
    if (DEVICE.test(name)) return `Windows keeps the name ${name.split('.')[0]} for a device`
    if (/[. ]$/.test(name)) return 'Windows allows no dot or space at the end of a name'
  }
  return undefined
}

function isThere(path: string): boolean {
  return orNothing(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined
}

/** Whoever goes on to use the path meets the error again, and can say more about it. */
function orNothing<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
