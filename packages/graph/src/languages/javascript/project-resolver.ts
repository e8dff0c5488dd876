import type { Project, Resolver } from '../../language.ts'
import { Packages } from './packages.ts'
import { ScriptResolver } from './resolver.ts'
import { loadConfigs } from './tsconfig.ts'

export async function resolverOf(project: Project): Promise<Resolver> {
  const packages = await Packages.load(project)
  const configs = loadConfigs(project, packages)
  project.describe({
    project: { configs: configs.length, workspacePackages: packages.memberCount },
  })
  const resolver = new ScriptResolver(project, packages, configs)
  return (reference, site) => resolver.resolveAny(reference, site)
}
