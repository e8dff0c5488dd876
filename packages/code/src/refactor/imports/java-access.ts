// What Java lets only a package see, and has to be public once a type has left that package.
import { escapeRegex, type Span } from '@forge/source'
import type { CodeSymbol } from '@forge/symbols'
import type { Use } from '../../places.ts'
import { nameOf } from '../paths.ts'
import { type Plan, refusal } from '../plan.ts'
import { holds, type Sheet, wordPattern } from '../sheet.ts'

/** The top-level types that a file declares. */
export function typesOf({ graph }: Plan, file: string): string[] {
  return (graph.facts(file)?.declares ?? []).flatMap(
    (entry) => /^\S* ([\w$]+)$/.exec(entry)?.[1] ?? [],
  )
}

/** Asks to open what `file` and the neighbours that it leaves need of each other. */
export async function offerOpenings(plan: Plan, file: string, neighbours: readonly string[]) {
  await offerAccess(plan, [file], neighbours)
  await offerAccess(plan, neighbours, [file])
  await offerInherited(plan, file, neighbours)
}

/** What only a package can see is not inherited through a class that lies outside it. */
async function offerInherited(plan: Plan, file: string, neighbours: readonly string[]) {
  const extend = (heir: string, parent: string) =>
    typesOf(plan, parent).some((name) =>
      wordPattern(name, String.raw`(?<=\bextends\s+(?:[\w.]+\.)?)`).test(plan.sheet(heir).text),
    )
  const [parents, heirs] = [new Set([file]), new Set([file])]
  for (const heir of parents) for (const one of neighbours) if (extend(heir, one)) parents.add(one)
  for (const parent of heirs) for (const one of neighbours) if (extend(one, parent)) heirs.add(one)
  parents.delete(file)
  if (parents.size === 0) return
  const names = [...heirs].flatMap((heir) => typesOf(plan, heir))
  const users = neighbours.filter((one) =>
    names.some((name) => wordPattern(name).test(plan.sheet(one).text)),
  )
  await offerAccess(plan, [...parents], users)
}

/** Asks to make public what `users` need of `owners`, and could see only as their neighbours. */
async function offerAccess(
  plan: Plan,
  owners: readonly string[],
  users: readonly string[],
): Promise<void> {
  const codes = await Promise.all(users.map((file) => plan.sheet(file).code()))
  const isNamed = (pattern: RegExp) => codes.some((code) => code.search(pattern) !== -1)
  for (const sheet of owners.map((file) => plan.sheet(file))) {
    const { symbols } = await sheet.names()
    for (const symbol of symbols.filter(({ local }) => !local)) {
      if (!(await hiddenModifier(sheet, symbol))) continue
      const isType =
        symbol.kind !== 'method' && symbol.kind !== 'field' && symbol.kind !== 'function'
      // `a.b.c()` needs the type of `b`, and does not name it.
      const members = symbols.filter(
        (one) =>
          isType &&
          one.level > symbol.level &&
          holds(symbol, one) &&
          isNamed(wordPattern(one.name, '(?<=\\.)')),
      )
      const isSecondary =
        isType && symbol.level === 1 && nameOf(sheet.file) !== `${symbol.name}.java`
      const isReached = await usesAny(plan, sheet, members, users, isSecondary)
      if (!isReached && !isNamed(wordPattern(symbol.name))) continue
      const isConstructor = !isType && symbol.qualifiedName.split('.').at(-2) === symbol.name
      if (
        isConstructor &&
        !isNamed(
          new RegExp(
            String.raw`\b(new|extends)\s+[\w.]*\b${escapeRegex(symbol.name)}\b|\b${escapeRegex(symbol.name)}::new`,
          ),
        )
      )
        continue
      const definition = isConstructor
        ? undefined
        : await plan.code.resolve(sheet.file, symbol.nameFrom)
      const found = typeof definition === 'object' ? await plan.code.uses(definition) : undefined
      if (
        !isReached &&
        found &&
        ![...found.uses, ...found.declarations].some(({ file }) => users.includes(file))
      )
        continue
      if (isSecondary) {
        throw refusal(
          'UNREACHABLE',
          `${symbol.name} would be used from another package, and can be public only in a file of its own.`,
        )
      }
      // What overrides a public method must be public too.
      const places = [
        { file: sheet.file, from: symbol.nameFrom },
        ...(isType ? [] : (found?.declarations ?? [])),
      ]
      const widen = await Promise.all(
        places.map(async ({ file, from }) => {
          const other = plan.sheet(file)
          const declared = (await other.names()).symbols.find(({ nameFrom }) => nameFrom === from)
          const span = declared && (await hiddenModifier(other, declared))
          return () => span && other.replace(span, 'public ')
        }),
      )
      plan.ask(
        sheet,
        { from: symbol.nameFrom, to: symbol.nameFrom },
        () => {
          for (const apply of widen) apply()
        },
        'make it public',
      )
    }
  }
}

async function usesAny(
  plan: Plan,
  sheet: Sheet,
  members: readonly CodeSymbol[],
  users: readonly string[],
  mustBeCertain: boolean,
) {
  for (const { nameFrom } of members) {
    const definition = await plan.code.resolve(sheet.file, nameFrom)
    const uses = typeof definition === 'object' ? (await plan.code.uses(definition)).uses : []
    const counts = ({ file, via, confidence }: Use) =>
      users.includes(file) && !via && (confidence === 'certain' || !mustBeCertain)
    if (uses.some(counts)) return true
  }
  return false
}

/** Where `public` would go, if only the package and subclasses can see the declaration. */
async function hiddenModifier(sheet: Sheet, symbol: CodeSymbol): Promise<Span | undefined> {
  const header = (await sheet.code()).slice(symbol.from, symbol.nameFrom)
  const owner = (await sheet.names()).symbols.findLast(
    (one) => one.level === symbol.level - 1 && holds(one, symbol),
  )
  const start =
    /^(?:\s|@(?!interface\b)[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?)*/.exec(header)?.[0].length ?? 0
  const isImplied =
    owner?.kind === 'interface' ||
    (owner?.kind === 'enum' && start === header.length) ||
    (owner && symbol.from < (await sheet.code()).indexOf('{', owner.nameFrom))
  if (isImplied || /\b(public|private)\b/.test(header)) return undefined
  const { index = start, 0: old = '' } = /\bprotected\s+/.exec(header) ?? {}
  return { from: symbol.from + index, to: symbol.from + index + old.length }
}
