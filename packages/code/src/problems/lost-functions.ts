// The calls of a C function whose body is gone. Its prototype hides that from the compiler.
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import type { Resolver } from '../names/resolver.ts'
import type { Finding } from './change.ts'

const isC = (path: string) => traitsOf(path)?.modules === 'c'

export async function lostFunctions(
  old: FileNames | undefined,
  now: FileNames | undefined,
  after: Resolver,
): Promise<Finding[]> {
  if (!old || !isC(old.path) || (now && now.flaws.length > old.flaws.length)) return []
  const defines = (file: FileNames | undefined, name: string) =>
    file?.symbols.some((one) => one.name === name && !one.forward)
  const findings: Finding[] = []
  for (const { name, qualifiedName, kind, forward, signature } of old.symbols) {
    if (kind !== 'function' || forward || name !== qualifiedName || defines(now, name)) continue
    const isOwn = /^[^(]*\bstatic\b/.test(signature) && /\.c\w*$/.test(old.path)
    const paths = isOwn ? [old.path] : (await after.graph.containing(name)).filter(isC)
    const files = await Promise.all(
      paths
        .filter((path) => after.graph.files.has(path) && after.mentions(path, name))
        .map((path) => after.settle(() => after.file(path))),
    )
    if (files.some((file) => !file || defines(file, name))) continue
    // Without a prototype of ours, a library may have it.
    const isSure = isOwn || files.some((file) => file?.symbols.some((one) => one.name === name))
    for (const file of files) {
      const use = file
        ?.usesOf?.(name)
        .uses.find((one) => !one.shadowed && !one.qualifier && !isDeclared(file, name, one.line))
      if (!file || !use) continue
      findings.push({
        kind: 'import_export_missing',
        file: file.path,
        line: use.line,
        attribution: isSure ? 'new' : 'unknown',
        message: `${old.path} no longer defines ${name}`,
      })
    }
  }
  return findings
}

const isDeclared = (file: FileNames, name: string, line: number) =>
  file.symbols.some((one) => one.name === name && file.lines.lineOf(one.nameFrom) === line)
