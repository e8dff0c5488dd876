// Python can reach a module's names, or the module itself, without spelling them.
import { escapeRegex } from '@forge/source'
import type { Definition } from '../../places.ts'
import { isIn } from '../move.ts'
import { nameOf } from '../paths.ts'
import { isMember, type Plan, refusal, type Site, siteOf } from '../plan.ts'
import { moduleOf } from './python-modules.ts'

/** Where code goes through all names of the module that declares it, or of a package around that. */
export async function listingOf(plan: Plan, definition: Definition): Promise<Site | undefined> {
  if (!isIn('python', definition.file) || isMember(definition)) return undefined
  const modules = `(?:${moduleOf(definition.file).split('/').map(escapeRegex).join('|')})`
  const listing = String.raw`\b(?:vars|dir|getmembers)\((?:\w+\.)*${modules}[,)]|\b${modules}\.__dict__`
  return firstSite(plan, ['vars(', 'dir(', 'getmembers(', '__dict__'], new RegExp(listing))
}

/** An import hook may serve the module under another name, which Forge could not work out anew. */
export async function refuseHookedImports(plan: Plan, module: string): Promise<void> {
  const hook = await firstSite(plan, ['meta_path'], /\bmeta_path\.(?:append|insert)\(/)
  if (!hook) return
  const { graph } = plan
  const name = nameOf(module)
  for (const file of (await graph.containing(name)).filter((one) => isIn('python', one))) {
    const known = graph.dependencies(file).filter(({ to }) => nameOf(moduleOf(to)) === name)
    const hooked = graph
      .facts(file)
      ?.references.find(
        ({ spec, at }) =>
          /^\w/.test(spec) &&
          spec.endsWith(`.${name}`) &&
          !known.some((edge) => edge.at?.[0] === at?.[0]) &&
          graph.sources.some((one) => `/${moduleOf(one)}`.endsWith(`/${spec.split('.')[0]}`)),
      )
    if (hooked)
      throw refusal(
        'UNPROVED',
        `The import hook at ${hook.file}:${hook.line} may serve ${module} as ${hooked.spec}. Import it by its own name first.`,
        [siteOf(plan.sheet(file), hooked.at?.[0] ?? 0)],
      )
  }
  plan.notes.add(`Not proved: ${hook.file}:${hook.line} finds modules in its own way.`)
}

/** A line of a doctest that is run. */
export const PROMPT = /^\s*(?:>>>|\.\.\.) /

/** Whether the project has its documents run as doctests. */
export async function testsDocuments({ graph }: Plan): Promise<boolean> {
  const words = ['doctest-glob', 'DocFileSuite', 'doctest.testfile', 'ext.doctest']
  return (await Promise.all(words.map((word) => graph.containing(word)))).flat().length > 0
}

function firstSite(plan: Plan, words: string[], pattern: RegExp): Promise<Site | undefined> {
  return plan.code.once(`site ${pattern}`, async () => {
    const holders = await Promise.all(words.map((word) => plan.graph.containing(word)))
    for (const file of [...new Set(holders.flat())].filter((one) => isIn('python', one)).sort()) {
      const at = plan.code.textOf(file)?.search(pattern) ?? -1
      if (at !== -1) return siteOf(plan.sheet(file), at)
    }
    return undefined
  })
}
