// What `import` and `export` statements mean. The addon and `oxc-parser` only hand over their entries.
import type { ModuleRecord } from '@forge/symbols'
import type { Binding, Export, Reference } from '../../types.ts'
import type { Findings } from './findings.ts'

/** By local name. */
type Imports = Map<string | undefined, NonNullable<Export['from']>>

/** The `a` of `a`, `a as b` and `type a`. */
const LOCAL_NAME = /^(?:type\s+(?!as\s+\S+$))?([^\s/]+)/

export function readModuleRecord(record: ModuleRecord): Findings {
  const found: Findings = { references: record[1].map(importOf), exports: [], declares: [] }
  const imports: Imports = new Map()
  for (const { spec, bindings = [] } of record[2].length > 0 ? found.references : []) {
    for (const { local, imported } of bindings) imports.set(local, { spec, imported })
  }
  for (const row of record[2].sort(([a], [b]) => a - b)) readExport(row, imports, found)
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
  [start, name, line, local, request]: ModuleRecord[2][number],
  imports: Imports,
  { references, exports }: Findings,
): void {
  if (request && request[3][2] <= start && start < request[3][3]) {
    const [spec, imported, statementLine, at] = request
    exports.push({ name, line, from: { spec, imported } })
    const last = references.at(-1)
    if (last?.at?.[0] === at[0]) last.bindings?.push({ imported })
    else
      references.push({ spec, line: statementLine, kind: 'export', at, bindings: [{ imported }] })
    return
  }
  // oxc files `import a from 'x'; export { a }` under the import, each release in another way.
  const own = request ? LOCAL_NAME.exec(request[4])?.[1] : local
  const from = imports.get(own ?? undefined)
  exports.push(from ? { name, line, from } : { name, line, ...(own && { local: own }) })
}
