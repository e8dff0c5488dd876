import { candidate, EXTERNAL, type Language, soleTarget } from '../language.ts'
import { nameOf } from '../paths.ts'
import { readCode, relativeFile } from './code.ts'

const IMPORT = /@(?:import|embedFile)\(\s*"(?<spec>[^"\r\n]+)"\s*\)/dg

export const zig: Language = {
  async extract(file, parser) {
    const code = await readCode(file, parser)
    return code.facts(code.statements(IMPORT, 'import').map(([one]) => one))
  },

  /** Only running `build.zig` tells which file a module is. Most are named after it. */
  resolver(project) {
    const byName = Map.groupBy(project.declarations.keys(), nameOf)
    return ({ spec }, site) => {
      if (spec.includes('.')) return relativeFile(spec, site)
      const namesakes = /^(?:builtin|root)$/.test(spec) ? [] : (byName.get(`${spec}.zig`) ?? [])
      return soleTarget(namesakes.map((path) => candidate(path, 'module_name'))) ?? EXTERNAL
    }
  },
}
