import { candidate, certain, EXTERNAL, type Language, soleTarget } from '../language.ts'
import { ancestorsOf, folderOf, isWithin, joinPath } from '../paths.ts'
import { readCode, relativeFile } from './code.ts'

const directive = (keyword: string) =>
  new RegExp(
    String.raw`(?<=^|;[ \t]*)${keyword}\s*r?['"](?<spec>[^'"\r\n]+)['"](?:(?![^;]*\bif\b)[^;]*;)?`,
    'dgm',
  )
const DIRECTIVES = {
  import: directive('import'),
  export: directive('export'),
  part: directive(String.raw`part(?:\s+of)?`),
}
const ALTERNATIVE = /\bif\s*\(dart\.[^()]*\)\s*['"](?<spec>[^'"\r\n]+)['"]/dg

export const dart: Language = {
  async extract(file, parser) {
    const code = await readCode(file, parser)
    const plain = Object.entries(DIRECTIVES).flatMap(([kind, pattern]) =>
      code.statements(pattern, kind),
    )
    const others = code
      .statements(ALTERNATIVE, 'import')
      .map(([one]) => ({ ...one, conditional: true as const }))
    return code.facts([...plain.map(([one]) => one), ...others])
  },

  resolver(project) {
    const packages = Map.groupBy(project.named(/^pubspec\.yaml$/), (path) =>
      project.metadata(path, (text) => /^name:\s*['"]?(\w+)/m.exec(text)?.[1]),
    )
    return ({ spec }, site) => {
      if (!/^\w+:/.test(spec)) return relativeFile(spec, site)
      const [, name, rest = ''] = /^package:(\w+)\/(.*)/.exec(spec) ?? []
      const all = (name && packages.get(name)) || []
      // Of several packages with one name, the nearest is meant.
      const near = [...ancestorsOf(site.path)]
        .map((folder) => all.filter((manifest) => isWithin(folder, manifest)))
        .find((found) => found.length > 0)
      const rate = all.length === 1 ? certain : candidate
      const targets = (near ?? []).map((manifest) =>
        rate(joinPath(folderOf(manifest), 'lib', rest), 'workspace_package', manifest),
      )
      if (targets.length === 0) return EXTERNAL
      return soleTarget(targets.filter(({ to }) => site.exists(to))) ?? { reason: 'missing_target' }
    }
  },
}
