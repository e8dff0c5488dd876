import type { ModuleRecord } from '@forge/symbols'
import type { Binding, Export, Reference } from '../../types.ts'
import type { Findings } from './findings.ts'

/** By local name. */
type Imports = Map<string | undefined, NonNullable<Export['from']>>

/** Reads the `import` and `export` statements. */
export function readModuleRecord(record: ModuleRecord): Findings {
  const found: Findings = { references: record[1].map(importOf), exports: [], declares: [] }
  const imports: Imports = new Map()
  for (const { spec, bindings = [] } of record[2].length > 0 ? found.references : []) {
    for (const { local, imported } of bindings) imports.set(local, { spec, imported })
  }
  for (const row of record[2]) readExport(row, imports, found)
  return found
}

function importOf([spec, line, names, at]: ModuleRecord[1][number]): Reference {
  if (names.length === 0) return { spec, line, kind: 'import', at }
  const bindings: Binding[] = []
  for (let next = 0; next < names.length; next += 2) {
    bindings.push({ imported: names[next] as string, local: names[next + 1] as string })
  }
  return { spec, line, kind: 'import', at, bindings }
}

function readExport(
  [name, line, local, source]: ModuleRecord[2][number],
  imports: Imports,
  { references, exports }: Findings,
): void {
  if (!source) {
    exports.push(local === null ? { name, line } : exportOf(name, line, local, imports))
    return
  }
  const [spec, imported, site] = source
  exports.push({ name, line, from: { spec, imported } })
  if (!site) return
  const [statementLine, at] = site
  const last = references.at(-1)
  if (last?.at?.[0] === at[0]) last.bindings?.push({ imported })
  else references.push({ spec, line: statementLine, kind: 'export', at, bindings: [{ imported }] })
}

/** Releases of oxc differ in which exported imports they present as re-exports themselves. */
function exportOf(name: string, line: number, local: string, imports: Imports): Export {
  const from = imports.get(local)
  return from ? { name, line, from } : { name, line, local }
}
