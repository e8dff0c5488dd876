import { candidate, EXTERNAL, type Language, type Site, soleTarget } from '../language.ts'
import { extensionOf } from '../paths.ts'
import type { Reference } from '../types.ts'
import { outwards } from './code.ts'
import { extractJvm } from './jvm.ts'
import { placeOf } from './place.ts'
import {
  blocksOf,
  firstOfEach,
  type Parsed,
  runQuery,
  scopeFinder,
  withoutSpaces,
} from './query.ts'
import { declaration, qualify, TypeIndex } from './type-index.ts'

const TYPES = ['class', 'interface', 'enum', 'record', 'annotation_type']
const QUERY = `
(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration [(identifier) (scoped_identifier)] @import (asterisk)? @all) @statement
${TYPES.map((kind) => `(${kind}_declaration name: (identifier) @type body: (_) @type.body)`).join('\n')}
(type_parameter (type_identifier) @shadow)
[(superclass) (super_interfaces) (extends_interfaces)] @parents
[(type_identifier) (scoped_type_identifier)] @use
(method_invocation object: [(identifier) (field_access)] @value)
(field_access object: [(identifier) (field_access)] @value)
(method_reference . [(identifier) (field_access)] @value)
(marker_annotation name: (_) @use)
(annotation name: (_) @use)
(module_declaration name: (_) @module)
(requires_module_directive module: (_) @requires) @statement
(exports_module_directive package: (_) @exports) @statement
(opens_module_directive package: (_) @exports) @statement
(uses_module_directive [(identifier) (scoped_identifier)] @use)
(provides_module_directive [(identifier) (scoped_identifier)] @use)
`
/** No package can be called this, so modules share the index with types. */
const MODULES = 'module'
/** A type by convention: `Name` or `a.b.Name`, but not `CONSTANT_NAME`. */
const TYPE_LIKE = /^(?:[a-z]\w*\.)*[A-Z](?![A-Z\d]*_)\w*/

export const java: Language = {
  async extract(file, parser, scripts) {
    if (extensionOf(file.path) !== '.java') return extractJvm(file, parser, scripts)
    const parsed = await runQuery(file, parser, QUERY)
    const home = withoutSpaces(parsed.all('package')[0]?.text ?? '')
    const blocks = blocksOf(parsed.matches, 'type')
    const scopeAt = scopeFinder(blocks)
    const declares = [
      ...blocks.map(({ from }) => declaration(home, qualify(...scopeAt(from)))),
      ...parsed.all('module').map(({ text }) => declaration(MODULES, withoutSpaces(text))),
    ]
    const shadowed = new Set([
      ...blocks.map(({ name }) => name),
      ...parsed.all('shadow').map(({ text }) => text),
    ])
    const types = typeReferences(parsed, file.text, home).filter(
      ({ spec }) => !shadowed.has(headOf(spec)),
    )
    return parsed.facts([...directives(parsed), ...firstOfEach(types)], declares)
  },

  resolver(project) {
    const index = new TypeIndex(project)
    return (reference, site) => {
      const { kind, spec } = reference
      if (kind === 'requires')
        return sole(index.filesOf(qualify(MODULES, spec)), 'module_name') ?? EXTERNAL
      if (kind === 'exports') return index.opened(spec, [])
      if (kind === 'opens') return undefined
      if (kind !== 'import') return resolveType(reference, site, index)
      const isOpening = spec.endsWith('.*')
      const mentions = isOpening ? site.facts.references.map((other) => other.spec) : []
      // Scala's imports may count from the file's package.
      const homes = isScala(site.path) ? outwards(site.facts.declares?.[0]?.split(' ')[0]) : ['']
      const found = homes.map((home) =>
        isOpening
          ? index.opened(qualify(home, spec.slice(0, -2)), mentions)
          : sole(index.filesOfLeading(home, spec), 'qualified_name'),
      )
      return found.find(Boolean) ?? EXTERNAL
    }
  },
}

function headOf(name: string): string {
  return name.split('.')[0] as string
}

function directives({ matches }: Parsed): Reference[] {
  return matches.flatMap(({ import: imported, all, requires, exports, statement }): Reference[] => {
    const capture = imported ?? requires ?? exports
    if (!capture) return []
    const site = {
      line: capture.line,
      at: placeOf({ from: capture.from, to: (all ?? capture).to }, statement),
    }
    const spec = withoutSpaces(capture.text)
    if (!imported) return [{ spec, ...site, kind: requires ? 'requires' : 'exports' }]
    if (all) return [{ spec: `${spec}.*`, ...site, kind: 'import' }]
    const local = spec.slice(spec.lastIndexOf('.') + 1)
    return [{ spec, ...site, kind: 'import', bindings: [{ imported: local, local }] }]
  })
}

/** Their `scope` is the file's package. */
function typeReferences(parsed: Parsed, text: string, scope: string): Reference[] {
  const inParents = scopeFinder(
    parsed.all('parents').map(({ from, to }) => ({ name: 'parents', from, to })),
  )
  const values = parsed.all('value').flatMap((capture) => {
    const name = TYPE_LIKE.exec(capture.text)?.[0]
    return name && !name.startsWith('this.') ? [{ ...capture, text: name }] : []
  })
  // The grammar also calls each part of `a.b.Name` a type.
  const whole = parsed.all('use').filter(({ from, to, text: name }) => {
    const isPackage = text[to] === '.' && text[to + 1] !== '.' && !/[A-Z]/.test(name)
    return text[from - 1] !== '.' && !isPackage
  })
  return [...whole, ...values]
    .sort((a, b) => a.from - b.from)
    .map(({ text: name, from, line }) => ({
      spec: withoutSpaces(name),
      line,
      kind: inParents(from).length > 0 ? 'extends' : 'type',
      scope,
    }))
}

const isScala = (path: string) => /\.(?:scala|sc|sbt)$/.test(path)

/** Outside Java, several files may declare one name: as overloads, or once for each platform. */
function sole(paths: readonly string[], basis: string) {
  const targets = [...new Set(paths)].map((path) => candidate(path, basis))
  return paths.some((path) => !path.endsWith('.java')) ? targets : soleTarget(targets)
}

/** Java's order: inherited member types, single imports, the package, imports on demand. */
function resolveType({ spec, kind, scope = '' }: Reference, { facts }: Site, index: TypeIndex) {
  const imports = facts.references.filter(({ kind }) => kind === 'import' || kind === 'opens')
  const importOf = (name: string) =>
    imports.find(({ bindings }) => bindings?.[0]?.local === headOf(name))
  const opened = imports.filter((other) => !other.bindings).map((other) => other.spec.slice(0, -2))

  const parents =
    kind === 'extends' ? [] : facts.references.filter((other) => other.kind === 'extends')
  const parentNames = parents.flatMap(({ spec: parent }) => {
    const single = importOf(parent)?.spec
    return single
      ? [single]
      : [parent, ...[scope, ...opened].map((prefix) => qualify(prefix, parent))]
  })
  const inherited = parentNames.flatMap((parent) => index.filesOf(qualify(parent, headOf(spec))))
  if (inherited.length > 0) return sole(inherited, 'inherited_member')
  // The import has the edge.
  if (importOf(spec)) return undefined
  return (
    sole(index.filesOfLeading(scope, spec), 'same_package') ??
    sole(
      opened.flatMap((prefix) => index.filesOfLeading(prefix, spec)),
      'import_on_demand',
    ) ??
    (/^[a-z].*\./.test(spec) ? sole(index.filesOfLeading('', spec), 'qualified_name') : undefined)
  )
}
