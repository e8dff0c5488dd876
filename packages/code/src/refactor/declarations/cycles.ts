// What two modules cannot do that one could: assign to each other's variables, and load in a circle.
import { dependencyClosure } from '@forge/graph'
import type { Span } from '@forge/source'
import type { CodeSymbol } from '@forge/symbols'
import { liesIn } from '../../names/scopes.ts'
import { refusal, siteOf } from '../plan.ts'
import { holds, type Sheet } from '../sheet.ts'
import { loadedBy } from './loading.ts'
import type { Transfer } from './transfer.ts'

const ASSIGNED = /^\s*(?:[-+*/%|&^?]{0,2}=(?![=>])|\+\+|--)/
const IN_TYPE =
  /(<|\b(typeof|implements|as|satisfies))\s*$|^[^={(]*:\s*$|^(export )?(\{|type\b|interface\b)/

/** Those uses of a variable that must stay in its module. In Python, `global` makes all of them so. */
export async function assignmentsAmong(sheet: Sheet, name: string, uses: readonly Span[]) {
  const code = await sheet.code()
  const isGlobal =
    sheet.modules === 'python' && new RegExp(String.raw`^\s*global\s.*\b${name}\b`, 'm').test(code)
  return uses.filter(
    ({ from, to }) =>
      isGlobal ||
      (ASSIGNED.test(code.slice(to, to + 6)) &&
        !/[:|&<]\s*$/.test(code.slice(Math.max(0, from - 4), from))) ||
      /(\+\+|--)$/.test(code.slice(from - 2, from)),
  )
}

export async function refuseAssignment(
  { source, following }: Transfer,
  name: string,
  uses: readonly Span[],
) {
  if (following.includes(name)) return
  const { symbols } = await source.names()
  const going = symbols.filter(({ qualifiedName }) => following.includes(qualifiedName))
  const assigned = (await assignmentsAmong(source, name, uses)).find(
    (use) => !going.some((one) => holds(one, use)),
  )
  if (assigned)
    throw refusal('ASSIGNED', `${name} would be assigned outside the module that declares it.`, [
      siteOf(source, assigned.from),
    ])
}

/** Functions are hoisted and types erased. Anything else is not there yet in a circle. */
export async function noteEarlyUse(
  transfer: Transfer,
  declared: readonly CodeSymbol[],
  uses: readonly Span[],
) {
  const names = await transfer.source.names()
  const isHoisted = declared.some(({ from, nameFrom }) =>
    /\bfunction\b/.test(names.code.slice(from, nameFrom)),
  )
  if (isHoisted || transfer.isType(declared) || transfer.isType()) return
  transfer.earlyUse ??= await firstAtLoad(transfer.source, uses)
}

async function firstAtLoad(sheet: Sheet, uses: readonly Span[]): Promise<Span | undefined> {
  const names = await sheet.names()
  return uses.find(({ from }) => {
    if (liesIn(names.scopeAt(from), /function|lambda|class/)) return false
    return !IN_TYPE.test(names.code.slice(names.lines.lineStart(from), from))
  })
}

/** An ES module may survive a circle. In Python and CommonJS, one of the two gets nothing. */
export async function checkCircle(
  transfer: Transfer,
  isImported: boolean,
  offers: ReadonlyMap<string, string>,
): Promise<void> {
  const { plan, needed, earlyUse } = transfer
  const [source, target] = [transfer.source.file, transfer.target.file]
  const reaches = (from: string, to: string) =>
    from === to ||
    dependencyClosure(plan.graph, from, { edgeMode: 'certain' }).some(({ path }) => path === to)
  const keepsSource = transfer.imports
    .get(transfer.target)
    ?.all.some((one) => one.target === source && !offers.has(one.imported))
  const importsTarget = isImported || plan.graph.referrers(target).includes(source)
  const other =
    (isImported && keepsSource) || (importsTarget && needed.has(source))
      ? source
      : [...needed].find(
          (file) => file !== source && reaches(file, target) && !reaches(target, file),
        )
  if (other !== undefined && (other !== source || transfer.following.length === 0))
    judgeCircle(transfer, other, other === source ? earlyUse : undefined)

  // The target may already load a file that now has to import it.
  const below = loadedBy(
    plan.graph,
    target,
    ({ from, to }) => from === target && to === source && !keepsSource,
  )
  if (transfer.isType()) return
  if (isImported && other !== source && below.has(source)) {
    const staying = await transfer.source.freeUses(transfer.piece.name)
    const uses = staying.filter((use) => !transfer.leaves(use))
    judgeCircle(transfer, source, await firstAtLoad(transfer.source, uses))
  }
  for (const [sheet, uses] of transfer.followers)
    if (below.has(sheet.file)) judgeCircle(transfer, sheet.file, await firstAtLoad(sheet, uses))
}

/** `earlyUse` is where `other`, or the target, reads a value while it loads. */
function judgeCircle({ plan, target, format }: Transfer, other: string, earlyUse?: Span): void {
  const circle = `an import cycle between ${target.file} and ${other}`
  const refuse = (why: string, at?: Span) =>
    refusal(
      'CYCLE',
      `This would make ${circle}, ${why}. Move what it needs first, or choose another file.`,
      at && [siteOf(plan.sheet(other), at.from)],
    )
  if (format !== 'esm')
    throw refuse(`which ${format === 'python' ? 'Python' : 'CommonJS'} could not load`)
  if (earlyUse) throw refuse('in which a value is read before it is set', earlyUse)
  plan.notes.add(`This makes ${circle}.`)
}
