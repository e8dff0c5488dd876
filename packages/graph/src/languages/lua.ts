import { unique } from '../collections.ts'
import { candidate, EXTERNAL, type Language, soleTarget } from '../language.ts'
import { ancestorsOf, folderOf, joinPath } from '../paths.ts'
import { excerpt } from '../text.ts'
import type { Reference } from '../types.ts'
import { placeOf, spanIn } from './place.ts'
import { runQuery, siteFinder } from './query.ts'

const QUERY = `
((function_call name: (identifier) @callee arguments: (arguments . (_) @module)) @statement
  (#eq? @callee "require"))
((function_call name: (identifier) @guard arguments: (arguments . (identifier) @callee . (_) @module)) @statement
  (#eq? @guard "pcall") (#eq? @callee "require"))
((assignment_statement (variable_list (_) @target) (expression_list) @value)
  (#any-of? @target "require" "package.path"))
((function_declaration name: (identifier) @target) (#eq? @target "require"))
((parameters (identifier) @parameter) @parameters (#eq? @parameter "require"))
(function_declaration name: (_) @function body: (_) @function.body)
`
const PLAIN_STRING = /^(?:"([^"\\]*)"|'([^'\\]*)'|\[\[([^\]]*)\]\])$/
const DEFAULT_TEMPLATES = ['?.lua', '?/init.lua']
/** Where rocks and editor plugins keep their modules. */
const USUAL_FOLDERS = ['', 'lua', 'src', 'lib']

export const lua: Language = {
  async extract(file, parser) {
    const parsed = await runQuery(file, parser, QUERY)
    const rebindings = parsed.matches.flatMap(({ target, value, parameter }) => {
      const rebinds = target?.text === 'require' && value?.text !== 'require'
      return (rebinds ? target : parameter)?.from ?? []
    })
    const reboundAt = Math.min(...rebindings)
    const siteOf = siteFinder(parsed.matches)

    const references = parsed.matches.flatMap(({ callee, module, statement }): Reference[] => {
      if (!callee || !module || callee.from > reboundAt) return []
      const spec = PLAIN_STRING.exec(module.text)?.slice(1).join('')
      const at = placeOf(spec ? spanIn(module, spec) : module, statement)
      const site = { ...siteOf(callee), kind: 'require', at }
      return [spec ? { spec, ...site } : { spec: excerpt(module.text), ...site, computed: true }]
    })
    const templates = parsed.matches.flatMap(({ target, value }) =>
      target?.text === 'package.path' ? (value?.text.match(/[^;'"\s]*\?[^;'"\s]*/g) ?? []) : [],
    )
    return parsed.facts(references, templates)
  },

  /** A file's `declares` are the templates that it adds to `package.path`, which is global. */
  resolver({ declarations, files }) {
    const written = [...declarations].flatMap(([path, templates]) =>
      templates.flatMap((template) => [joinPath(template), joinPath(folderOf(path), template)]),
    )
    const configured = unique([...DEFAULT_TEMPLATES, ...written])

    return ({ spec }, site) => {
      const name = spec.replaceAll('.', '/')
      const among = (templates: readonly string[], basis: string) => {
        const paths = templates.map((template) => joinPath(template.replaceAll('?', () => name)))
        return soleTarget(
          paths.filter((path) => files.has(path)).map((path) => candidate(path, basis)),
        )
      }
      const above = (folder: string) =>
        USUAL_FOLDERS.flatMap((below) =>
          DEFAULT_TEMPLATES.map((template) => joinPath(folder, below, template)),
        )
      const guesses = () =>
        [...ancestorsOf(site.path)].map((folder) => among(above(folder), 'folder_above'))
      return among(configured, 'package_path') ?? guesses().find(Boolean) ?? EXTERNAL
    }
  },
}
