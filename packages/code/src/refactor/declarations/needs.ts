// The target imports what the moved declaration used of its old file.
import type { Span } from '@forge/source'
import { liesIn } from '../../names/scopes.ts'
import { folderOf } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import { holds } from '../sheet.ts'
import { noteEarlyUse, refuseAssignment } from './cycles.ts'
import type { Exports } from './exports.ts'
import type { Bound } from './imports.ts'
import { followPatches } from './python-reach.ts'
import type { Transfer } from './transfer.ts'

const OWN_FOLDER = /\b(__file__|__dirname|__filename|import\.meta\.(url|dirname|filename))\b/
const OWN_FILE =
  /\b(import\.meta|__file__|__name__|__dirname|__filename)\b|\b(import|require)\(\s*['"`]\.|^\s+from \./m

export async function takeNeeds(transfer: Transfer, exports: Exports): Promise<void> {
  const { plan, piece, source, target } = transfer
  const [from, to] = [await transfer.importsOf(source), await transfer.importsOf(target)]
  const names = await source.names()
  const { top, code } = names
  const isLocal = ({ statement }: Bound) => liesIn(names.scopeAt(statement.from), /function|class/)
  const has = (text: string, pattern: RegExp) =>
    piece.spans.some((span) => pattern.test(text.slice(span.from, span.to)))
  if (target.text === '' && /^from __future__ import annotations/m.test(code))
    to.add({ spec: '__future__', imported: 'annotations', local: 'annotations' })
  if (folderOf(source.file) !== folderOf(target.file) && has(code, OWN_FOLDER))
    throw refusal(
      'UNPROVED',
      `${piece.name} finds files from the place of its own. Put that path in a constant first, or choose a file in the same folder.`,
    )
  if (has(source.text, OWN_FILE))
    plan.notes.add(`Not proved: ${piece.name} speaks of its own file or module.`)
  const bound = from.all.filter(({ isPassedOn }) => !isPassedOn)
  for (const one of bound) if (one.local === undefined) await carry(transfer, one)

  // An import of React that nothing names is there for JSX.
  const react = bound.find(({ local }) => local === 'React')
  if (
    react &&
    !to.all.some(({ local }) => local === 'React') &&
    has(code, /<\/|\/>/) &&
    (await source.freeUses('React')).every((use) => holds(react.statement, use))
  )
    await carry(transfer, react)

  for (const name of new Set([...bound.flatMap(({ local }) => local ?? []), ...top.names.keys()])) {
    if (name === piece.name && !piece.isInline) continue
    const uses = (await source.freeUses(name)).filter((use) => transfer.leaves(use))
    const imported = bound.filter(
      (one) => one.local === name && !transfer.leaves(one.statement) && !isLocal(one),
    )
    if (uses.length === 0 || (imported.length === 0 && !top.names.has(name))) continue
    await take(transfer, exports, name, uses, imported)
    if (transfer.format === 'python') await followPatches(transfer, name)
  }
}

/** `imported` are the source's imports of the name. Without any, the source declares it. */
async function take(
  transfer: Transfer,
  exports: Exports,
  name: string,
  uses: Span[],
  imported: Bound[],
) {
  const { plan, piece, source, target, format } = transfer
  const refuse = (cause: string) => refusal('UNPROVED', cause, [siteOf(source, uses[0]?.from ?? 0)])
  const [bound] = imported
  if (bound?.target === target.file) {
    const { imported: offered } = bound
    const local = plan.graph.facts(target.file)?.exports?.find((one) => one.name === offered)?.local
    if (!local && (offered === '*' || offered === 'default' || format === 'commonjs'))
      throw refuse(`It reaches ${target.file} through ${name}. Import what it needs by name first.`)
    for (const use of uses) source.replace(use, local ?? offered)
    return
  }

  const declared = (await source.names()).symbols.filter((one) => one.qualifiedName === name)
  const isType = bound?.isType ?? transfer.isType(declared)
  const offered = plan.graph
    .facts(source.file)
    ?.exports?.find((one) => (one.local ?? one.name) === name && !one.from)?.name
  const to = await transfer.importsOf(target)
  const there = to.all.find(({ local, isPassedOn }) => local === name && !isPassedOn)
  const isSame = bound
    ? there?.imported === bound.imported &&
      (there.target ?? there.spec) === (bound.target ?? bound.spec)
    : there?.target === source.file && there.imported === (offered ?? name)
  if (there && isSame) {
    if (!there.isType || isType) return
    to.remove(there)
  } else if (
    (await target.freeUses(name)).length > 0 &&
    !(bound?.imported === '*' && there?.imported === '*' && format === 'python')
  ) {
    throw refusal(
      'CLASH',
      `${piece.name} needs ${name}, which means something else in ${target.file}.`,
    )
  }
  const isIndented = ({ statement: { from } }: Bound) => source.lines.lineStart(from) !== from
  const isConditional = format === 'python' && imported.some(isIndented)
  if (bound && isConditional && imported.every(({ isType }) => isType)) {
    const future = /^from __future__ import .*\bannotations\b/m
    if (target.text !== '' && future.test(source.text) && !future.test(target.text))
      throw refuse(
        `${name} is imported only for types. Import annotations from __future__ in ${target.file} first.`,
      )
    if (!to.all.some(({ local }) => local === 'TYPE_CHECKING'))
      to.add({ spec: 'typing', imported: 'TYPE_CHECKING', local: 'TYPE_CHECKING' })
  } else if (isConditional) {
    // The source goes on deciding what the name means, and the target takes it from there.
    for (const each of imported.splice(0)) each.isFixed = true
  }
  for (const each of imported) await carry(transfer, each)
  if (imported.length > 0) return

  await refuseAssignment(transfer, name, uses)
  if (format !== 'python' && !offered) {
    if (format === 'esm' && (declared.length === 0 || declared.some(({ shared }) => shared)))
      throw refuse(`${name} must be exported, and is no plain declaration.`)
    exports.share(name, declared)
    if (!transfer.following.includes(name)) plan.notes.add(`Exported ${name} from ${source.file}.`)
  }
  const isErased = isType && !isConditional
  to.add({
    spec: transfer.spec(to, source.file),
    imported: offered ?? name,
    local: name,
    isType: isErased,
  })
  if (!isErased) transfer.needed.add(source.file)
  await noteEarlyUse(transfer, declared, uses)
}

async function carry(transfer: Transfer, bound: Bound): Promise<void> {
  const { target, spec, imported, local, isType = false } = bound
  const to = await transfer.importsOf(transfer.target)
  if (target === undefined && spec.startsWith('.'))
    throw refusal('UNPROVED', `The import of ${spec} in ${transfer.source.file} leads to no file.`)
  to.add({
    spec: target === undefined ? spec : transfer.spec(to, target, bound),
    imported,
    local,
    isType,
  })
  if (target !== undefined && !isType) transfer.needed.add(target)
}
