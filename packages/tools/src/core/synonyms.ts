// Models carry over the parameter names of their host's own tools, and a host may add parameters of
// its own. A name with only one reading is mended; any other is left for validation to refuse.
import type * as z from 'zod'
import type { Fields } from './repair.ts'

/** A hook adds this to a call, to tell the server whose it is. It then stands in the host's log too. */
export const SESSION_PARAMETER = 'forge_session'

/** Gemini CLI adds the first to every schema, and passes it on. */
const HOST_PARAMETERS = ['wait_for_previous', SESSION_PARAMETER]

/** By Forge's name. The others are in lower case, without `_` and `-`. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  path: ['file', 'filepath', 'glob', 'include'],
  pathContains: ['path'],
  pattern: ['query'],
  to: ['newname'],
  files: ['path', 'paths', 'file', 'filepath'],
  find: ['oldstring', 'oldtext'],
  replaceWith: ['newstring', 'newtext'],
}

/** What may stand beside the one path that a list of files was given as. */
const SELECTORS = ['symbol', 'startLine', 'endLine']

export function underOwnNames({ shape }: z.ZodObject, given: Fields): Fields {
  const fields = new Map(Object.entries(given).filter(([name]) => !HOST_PARAMETERS.includes(name)))
  const isStranger = (name: string) => !Object.hasOwn(shape, name)
  for (const [name, value] of [...fields].filter(([name]) => isStranger(name))) {
    const plain = name.toLowerCase().replace(/[-_]/g, '')
    const means = (own: string) => own.toLowerCase() === plain || SYNONYMS[own]?.includes(plain)
    const readings = Object.keys(shape).filter(means)
    const own = readings.includes('path') ? 'path' : readings[0]
    if (own === undefined || fields.get(own) != null) continue
    fields.delete(name)
    fields.set(own, value)
  }

  const path = fields.get('files')
  const selectors = SELECTORS.filter((name) => isStranger(name) && fields.get(name) != null)
  if (typeof path === 'string' && selectors.length > 0) {
    const selection = selectors.map((name) => [name, fields.get(name)])
    fields.set('files', [{ path, ...Object.fromEntries(selection) }])
    for (const name of selectors) fields.delete(name)
  }
  return Object.fromEntries(fields)
}
