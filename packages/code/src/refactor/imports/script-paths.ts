// How a specifier's path relates to the file that it means.
import { escapeRegex } from '@forge/source'
import type { Move } from '../move.ts'
import { folderOf, nameOf } from '../paths.ts'

const EXTENSION = /(\.d)?\.([cm]?)([jt])s(x?)$|\.(json|node|vue|svelte)$/i

export function isRelative(spec: string): boolean {
  return /^\.\.?(\/|$)/.test(spec)
}

/** Without the extension that a specifier may leave out. */
export function stemOf(path: string): string {
  return path.replace(EXTENSION, '')
}

/** Whether the path of a specifier can stand for `target`. */
export function standsFor(written: string, target: string): boolean {
  const stem = stemOf(target)
  return (
    [written, stemOf(written), `${written}/index`.replace(/^\//, '')].includes(stem) ||
    written === target
  )
}

/** `written` stood for `target`. Gives the path that stands for its new place in the same style. */
export function respelled(move: Move, written: string, target: string): string {
  const place = move.placeOf(target)
  if (place === target || !standsFor(written, target)) return move.placeOf(written)
  if (written === target) return place
  const stem = stemOf(place)
  const [ending = '', , format = ''] = EXTENSION.exec(place) ?? []
  const isSameKind = target.endsWith(ending)
  const hasExtension = written !== stemOf(target) && stemOf(written) === stemOf(target)
  if (hasExtension)
    return stem + (isSameKind ? written.slice(stemOf(written).length) : `.${format}js`)
  if (format && !isSameKind) return `${stem}.${format}js`
  const namesIndex = nameOf(written) === 'index' && written === stemOf(target)
  const folder = folderOf(stem)
  const isShadowed = ['.ts', '.tsx', '.js', '.jsx'].some((end) => move.filesAfter.has(folder + end))
  return nameOf(stem) === 'index' && !namesIndex && !isShadowed ? folder : stem
}

/** Finds the `vi.mock` or `jest.mock` of calls that may mean this file, going by its name. */
export function mocksOf(file: string): RegExp {
  const module = escapeRegex(nameOf(stemOf(file).replace(/\/index$/, '')))
  return new RegExp(
    String.raw`\b(?:vi|jest)\.\w*[mM]ock\w*(?=\(\s*['"](?:[^'"]*/)?${module}(?:/index)?(?:\.\w+)?['"])`,
    'g',
  )
}
