// Python can reach a module's names, or the module itself, without spelling them. Nothing can follow
// that, so the receipt says where it happens.
import { escapeRegex } from '@forge/source'
import type { Definition } from '../../places.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan } from '../plan.ts'
import { moduleOf } from './python-modules.ts'

export async function noteListedNames(plan: Plan, definition: Definition): Promise<void> {
  if (!isIn('python', definition.file) || isMember(definition)) return
  const modules = `(?:${moduleOf(definition.file).split('/').map(escapeRegex).join('|')})`
  const listing = String.raw`\b(?:vars|dir|getmembers)\((?:\w+\.)*${modules}[,)]|\b${modules}\.__dict__`
  const words = ['vars(', 'dir(', 'getmembers(', '__dict__']
  await noteFirst(plan, words, new RegExp(listing), "goes through the module's names at run time")
}

export const noteImportHooks = (plan: Plan) =>
  noteFirst(plan, ['meta_path'], /\bmeta_path\.(?:append|insert)\(/, 'finds modules in its own way')

async function noteFirst(plan: Plan, words: string[], pattern: RegExp, what: string) {
  const holders = await Promise.all(words.map((word) => plan.graph.containing(word)))
  for (const file of [...new Set(holders.flat())].filter((one) => isIn('python', one)).sort()) {
    const at = plan.code.textOf(file)?.search(pattern) ?? -1
    if (at === -1) continue
    plan.notes.add(`Not proved: ${file}:${plan.sheet(file).lines.lineOf(at)} ${what}.`)
    return
  }
}
