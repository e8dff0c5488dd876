import type { Language } from '../../language.ts'
import { excerpt } from '../../text.ts'
import type { Reference } from '../../types.ts'
import { placeOf, spanIn } from '../place.ts'
import {
  type Match,
  type Parsed,
  runQuery,
  type SiteFinder,
  siteFinder,
  withoutSpaces,
} from '../query.ts'

const IMPORTS = `
(import_statement name: (dotted_name) @module) @statement
(import_statement name: (aliased_import name: (dotted_name) @module alias: (identifier) @alias)) @statement
(import_from_statement module_name: (_) @from name: (dotted_name) @name) @statement
(import_from_statement
  module_name: (_) @from
  name: (aliased_import name: (dotted_name) @name alias: (identifier) @alias)) @statement
(import_from_statement module_name: (_) @from (wildcard_import) @name) @statement
`
const LOADER = '"^(__import__|import_module|importlib)$"'
const WITH_CALLS = `${IMPORTS}
((call function: (_) @loader arguments: (argument_list . (_) @argument) @arguments)
  (#match? @loader "^(\\\\w+\\\\.)?(__import__|import_module)$"))
((function_definition name: (identifier) @rebound) (#match? @rebound ${LOADER}))
((assignment left: (identifier) @rebound) (#match? @rebound ${LOADER}))
((parameters (identifier) @rebound) (#match? @rebound ${LOADER}))
`
const FUNCTIONS = '(function_definition name: (identifier) @function body: (_) @function.body)'
const INDENTED_IMPORT = /^[ \t]+(?:import|from)[ \t]/m
const PLAIN_STRING = /^[ru]?(['"])([\w.]+)\1$/i

export const extract: Language['extract'] = async (file, parser) => {
  const loads = /__import__|import_module/.test(file.text)
  const functions = loads || INDENTED_IMPORT.test(file.text) ? FUNCTIONS : ''
  const parsed = await runQuery(file, parser, (loads ? WITH_CALLS : IMPORTS) + functions)
  const siteOf = siteFinder(parsed.matches)
  const imports = staticImports(parsed.matches, siteOf)
  return parsed.facts(loads ? [...imports, ...dynamicImports(parsed, imports, siteOf)] : imports)
}

function staticImports(matches: readonly Match[], siteOf: SiteFinder): Reference[] {
  const byOffset = new Map<number, Required<Pick<Reference, 'bindings'>> & Reference>()
  for (const { module, from, name, alias, statement } of matches) {
    const source = module ?? from
    if (!source) continue
    const spec = withoutSpaces(source.text)
    const reference = byOffset.get(source.from) ?? {
      spec,
      ...siteOf(source),
      kind: module ? 'import' : 'from',
      at: placeOf(source, statement),
      bindings: [],
    }
    byOffset.set(source.from, reference)
    const imported = name?.text ?? '*'
    const local = alias?.text ?? name?.text ?? spec
    reference.bindings.push(local === '*' ? { imported } : { imported, local })
  }
  return [...byOffset.values()]
}

function dynamicImports(
  parsed: Parsed,
  imports: readonly Reference[],
  siteOf: SiteFinder,
): Reference[] {
  const loaders = new Set(['__import__'])
  for (const { spec, kind, bindings = [] } of imports) {
    for (const { imported, local = '' } of bindings) {
      if (kind === 'import' && /^importlib(\.|$)/.test(spec)) {
        loaders.add(`${local.split('.')[0]}.import_module`)
      } else if (spec === 'importlib' && imported === 'import_module') loaders.add(local)
    }
  }
  const rebound = new Set(parsed.all('rebound').map(({ text }) => text))

  return parsed.matches.flatMap(({ loader, argument, arguments: list }): Reference[] => {
    if (!loader || !argument || !loaders.has(loader.text)) return []
    if (rebound.has(loader.text.split('.')[0] as string)) return []
    const name = PLAIN_STRING.exec(argument.text)?.[2]
    const call = { from: loader.from, to: (list ?? argument).to }
    const at = placeOf(spanIn(argument, name ?? argument.text), call)
    const site = { ...siteOf(loader), kind: 'dynamic_import', at }
    const spec = absoluteName(name, list?.text ?? '')
    return [spec ? { spec, ...site } : { spec: excerpt(argument.text), ...site, computed: true }]
  })
}

/** `import_module('.a', package)` counts from `package`, which must be known. */
function absoluteName(name: string | undefined, call: string): string | undefined {
  if (!name?.startsWith('.') || /,\s*(package\s*=\s*)?__package__\s*,?\s*\)$/.test(call))
    return name
  const anchor = /,\s*(?:package\s*=\s*)?['"]([\w.]+)['"]\s*,?\s*\)$/.exec(call)?.[1]
  return anchor && !name.startsWith('..') ? anchor + name : undefined
}
