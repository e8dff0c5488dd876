// `getattr(self, kind)` makes the names of a class's methods data. A rename can follow that only where
// the workspace's own strings are that data, and mean no other class.
import type { Definition, Place } from '../../places.ts'
import { isMember, type Plan, refusal, type Site, siteOf } from '../plan.ts'
import { isAmong, membersNamed } from './shapes.ts'

const DISPATCH = /(?:\bgetattr|__getattribute__)\(\s*self,\s*([\w.]+)\s*[,)[]/g

interface Found {
  declarations: readonly Place[]
  uses: readonly { confidence: string }[]
  /** The strings that may lead to it. */
  lookups: readonly Place[]
}

export async function refuseDispatch(plan: Plan, definition: Definition, found: Found) {
  const dispatch = isMember(definition) && (await dispatchOf(plan, definition))
  if (!dispatch) return
  const { name, kind, qualifiedName, file: home } = definition
  const { declarations, uses, lookups } = found
  const refuse = (why: string) =>
    refusal(
      'UNPROVED',
      `${qualifiedName} may be found by its name at run time, ${why}. Use replace.`,
      [dispatch],
    )
  const isMade = /^[A-Z]+$/.test(name) && plan.sheet(dispatch.file).text.includes('.upper()')
  if (isMade || (kind === 'method' && uses.length + lookups.length === 0))
    throw refuse('and no string says that name')

  const isData = lookups.some(({ text }) => !text.includes('attr('))
  if (kind !== 'method' || !isData || uses.some(({ confidence }) => confidence === 'certain'))
    return
  const members = await membersNamed(plan.code, name, home)
  if (members.some((member) => !isAmong([member], declarations)))
    throw refuse('and nothing tells its strings from those of its namesakes')
}

/** In the class or an ancestor. A loop over names, as in `__repr__`, chooses none. */
async function dispatchOf(plan: Plan, definition: Definition): Promise<Site | undefined> {
  for (const { file, from, to } of (await plan.code.parentsOf(definition)).own) {
    const sheet = plan.sheet(file)
    const body = sheet.text.slice(from, to)
    for (const { 1: variable, index } of body.matchAll(DISPATCH)) {
      const near = body.slice(Math.max(0, index - 300), index + 200)
      if (!new RegExp(String.raw`\bfor (?:\w+, )*${variable}\b`).test(near))
        return siteOf(sheet, from + index)
    }
  }
  return undefined
}
