// Elixir. Any module can be named from anywhere, in full or through an `alias`.
import { candidate, type Language } from '../language.ts'
import { outwards, readCode } from './code.ts'
import { declaration, qualify, TypeIndex } from './type-index.ts'

const ALIAS =
  /\balias[ (](?<spec>(?:__MODULE__|[A-Z]\w*)(?:\.[A-Z]\w*)*(?:\.\{[^{}]*\})?)(?:,\s*as:\s*(?<alias>\w+))?/dg
const DIRECTIVE = /\b(?:import|require|use)[ (](?<spec>[A-Z]\w*(?:\.[A-Z]\w*)*)/dg
const MODULE = /(?<![\w.:~?@]|defmodule )(?:__MODULE__(?=\.[A-Z])|[A-Z]\w*)(?:\.[A-Z]\w*)*/g

export const elixir: Language = {
  async extract(file, parser) {
    const code = await readCode(file, parser)
    const aliases = code.statements(ALIAS, 'import').flatMap(([one, { alias }]) => {
      const [, prefix = '', list = ''] = /^(?:([^{]*)\{)?([^}]*)/.exec(one.spec) ?? []
      return (list.match(/[\w.]+/g) ?? []).map((name) => {
        const imported = name.slice(name.lastIndexOf('.') + 1)
        const scope = code.ownerAt(one.at?.[0] ?? 0)
        return {
          ...one,
          spec: prefix + name,
          scope,
          bindings: [{ imported, local: alias ?? imported }],
        }
      })
    })
    const directives = code.statements(DIRECTIVE, 'import').map(([one]) => one)
    const modules = code.symbols.filter(({ kind }) => kind === 'module' || kind === 'interface')
    return code.facts(
      [...aliases, ...directives, ...code.mentions(MODULE, code.ownerAt)],
      modules.map(({ qualifiedName }) => declaration('', qualifiedName)),
    )
  },

  resolver(project) {
    const index = new TypeIndex(project)
    return ({ spec, scope = '', bindings }, { facts }) => {
      const [head = '', ...rest] = spec.split('.')
      const alias = bindings
        ? undefined
        : facts.references.find((one) => one.bindings?.[0]?.local === head)
      // The alias has the edge.
      if (alias && rest.length === 0) return undefined
      const name = qualify(alias?.spec ?? head, ...rest).replace('__MODULE__', scope)
      const paths = ['', ...outwards(scope)].map((outer) => index.filesOf(qualify(outer, name)))
      return paths
        .find((found) => found.length > 0)
        ?.map((path) => candidate(path, 'qualified_name'))
    }
  },
}
