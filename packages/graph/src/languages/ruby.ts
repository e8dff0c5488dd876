// Ruby: what a file requires, and the constants that it names, which Rails loads with no `require`.
import { candidate, EXTERNAL, type Language, soleTarget } from '../language.ts'
import { ancestorsOf, folderOf, joinPath, nameOf } from '../paths.ts'
import { isType, outwards, readCode, relativeFile } from './code.ts'
import { declaration, qualify, TypeIndex } from './type-index.ts'

const argument = (call: string) =>
  new RegExp(
    String.raw`(?<![\w.:$@]|def )${call}(?:(?<quote>['"])(?<spec>[^'"#\r\n]+)\k<quote>\)?(?![ \t]*[+.%])|(?<computed>[^\s=)|][^\r\n;]*))`,
    'dg',
  )
const RELATIVE = argument(String.raw`require_relative(?:\(\s*|[ \t]+)`)
const REQUIRE = argument(
  String.raw`(?:require(?:_dependency)?(?:\(\s*|[ \t]+)|load[ (](?=['"])|autoload[ (]\s*:\w+,\s*)`,
)
const EXPANDED = /^File\.expand_path\(\s*['"]([^'"#]+)['"]\s*,\s*(?:__dir__|(__FILE__))\s*\)/
const CONSTANT = /(?<![\w:@$.]|\w::)(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*(?![\w?!]|:(?!:))/g
/** What Bundler, RSpec and Rake put on the load path. */
const LOAD_FOLDERS = ['lib', 'test', 'spec', '']
/** A module that more files than this open is a namespace, on none of which a mention depends. */
const MAX_HOMES = 3

export const ruby: Language = {
  async extract(file, parser) {
    const code = await readCode(file, parser)
    const relative = code.statements(RELATIVE, 'require_relative').map(([one]) => one)
    const required = code.statements(REQUIRE, 'require').map(([one, { computed = '' }]) => {
      const [, path, fromFile] = EXPANDED.exec(computed) ?? []
      if (!path) return one
      // The text is not the specifier of a `require_relative`, so it has no place.
      return {
        spec: fromFile ? path.replace(/^\.\.\//, '') : path,
        line: one.line,
        kind: 'require_relative',
      }
    })
    const declares = code.symbols
      .filter((one) => isType(one) || /^[A-Z]/.test(one.name))
      .map(({ qualifiedName }) => declaration('', qualifiedName))
    return code.facts(
      [...relative, ...required, ...code.mentions(CONSTANT, code.ownerAt)],
      declares,
    )
  },

  resolver(project) {
    const index = new TypeIndex(project)
    const gems = project.named(/\.gemspec$/).map((path) => joinPath(folderOf(path), 'lib'))
    return ({ kind, spec, scope }, site) => {
      if (kind === 'type') return resolveConstant(spec, scope, index)
      const name = /\.(?:rb|rake|ru)$/.test(spec) ? spec : `${spec}.rb`
      if (kind === 'require_relative') return relativeFile(name, site)
      const among = (folders: string[]) => {
        const paths = folders.map((folder) => joinPath(folder, name))
        const found = paths.filter((path) => project.files.has(path) && path !== site.path)
        return soleTarget(found.map((path) => candidate(path, 'load_path')))
      }
      // A file's own folder is on the load path only if it is one of the usual ones.
      const near = [...ancestorsOf(site.path)].flatMap((folder) =>
        LOAD_FOLDERS.filter((below) => below || !folder || spec.startsWith('.')).map((below) =>
          joinPath(folder, below),
        ),
      )
      return near.map((folder) => among([folder])).find(Boolean) ?? among(gems) ?? EXTERNAL
    }
  },
}

/** The innermost scope that has the constant's first name decides. */
function resolveConstant(spec: string, scope: string | undefined, index: TypeIndex) {
  const parts = spec.split('::').filter(Boolean)
  for (const outer of spec.startsWith('::') ? [''] : outwards(scope)) {
    const names = parts.map((_, dropped) =>
      qualify(outer, ...parts.slice(0, parts.length - dropped)),
    )
    const name = names.find((each) => index.filesOf(each).length > 0)
    if (name === undefined) continue
    const paths = index.filesOf(name)
    const own = `${name.split('.').at(-1)}.rb`.toLowerCase()
    const homes = paths.filter((path) => nameOf(path).replaceAll('_', '') === own)
    const chosen = homes.length > 0 || paths.length > MAX_HOMES ? homes : paths
    return chosen.length > 0 ? chosen.map((path) => candidate(path, 'constant')) : undefined
  }
  return undefined
}
