// Renames a symbol: each name that declares it, and each use that is proved to be it. Any other
// place that may be it is a candidate. Strings, comments and documents are only listed.
import { some } from '@forge/output-budget'
import { kindOf, type Span } from '@forge/source'
import { traitsOf } from '@forge/symbols'
import type { Definition, Place } from '../places.ts'
import { isListed } from './declarations/imports.ts'
import { isIn } from './move.ts'
import { folderOf } from './paths.ts'
import { type Plan, refusal, siteOf } from './plan.ts'
import { escaped, type Sheet, spansOf, wordPattern } from './sheet.ts'

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u
/** A string in which a program looks a name up. */
const REFLECTED =
  /(\b(getattr|hasattr|setattr|delattr|spyOn|patch\.object|getDeclared(Method|Field)|get(Method|Field)|(Method|Field)ByName)\([^\n]*|\bpatch\(\s*|\b__slots__\b[^\])]*)['"]([\w.]+\.)?$/
/** The fixed start and end of a string that is formatted or added to. */
const PIECED = /['"](\w*)(?:\{[^}\n]*\}|%s)(\w*)['"]|['"](\w+)['"]\s*\+|\+\s*['"](\w+)['"]/g
/** Methods that Go's standard library finds by name, with no declaration that says so. */
const GO_PROTOCOLS =
  /^(String|GoString|Format|Error|Unwrap|Is|As|Read(At|From|Byte|Rune)?|Write(At|To|Byte|String)?|Close|Seek|Len|Less|Swap|Push|Pop|ServeHTTP|RoundTrip|Scan|Value|Set|(Un)?[mM]arshal\w+|Gob\w+)$/

/** The uses of a symbol. Wherever its name stands in a file of an unknown language is a candidate. */
export async function provedUses(plan: Plan, definition: Definition) {
  const { name, file: home } = definition
  const found = await plan.code.uses(definition)
  const blind = found.gaps.filter(
    (file) => traitsOf(file)?.modules === traitsOf(home)?.modules || !plan.graph.read(file),
  )
  if (blind.length > 0) {
    throw refusal(
      'UNPROVED',
      `${name} stands in files that could not be understood: ${some(blind, 5)}.`,
    )
  }
  for (const sheet of found.gaps.map((file) => plan.sheet(file))) {
    for (const span of spansOf(sheet.text, wordPattern(name))) {
      found.uses.push({
        ...siteOf(sheet, span.from),
        ...span,
        col: 1,
        name,
        role: 'read',
        confidence: 'candidate',
      })
    }
  }
  return found
}

/** In Go, a method ties together each interface that it serves, and each other method that does. */
async function familyUses(plan: Plan, definition: Definition) {
  const found = await provedUses(plan, definition)
  if (!isIn('go', definition.file) || definition.kind !== 'method') return found
  const keyOf = ({ file, from }: Place) => `${file}:${from}`
  const declarations = new Map(found.declarations.map((place) => [keyOf(place), place]))
  const uses = new Map(found.uses.map((use) => [keyOf(use), use]))
  for (const { file, from } of declarations.values()) {
    if (file === definition.file && from === definition.nameFrom) continue
    const more = await plan.code.uses({ ...definition, file, nameFrom: from })
    for (const place of more.declarations) declarations.set(keyOf(place), place)
    for (const use of more.uses)
      if (use.confidence === 'certain' || !uses.has(keyOf(use))) uses.set(keyOf(use), use)
  }
  for (const key of declarations.keys()) uses.delete(key)
  return { ...found, declarations: [...declarations.values()], uses: [...uses.values()] }
}

/** Returns the places that it rewrites for certain. */
export async function planRename(
  plan: Plan,
  definition: Definition,
  name: string,
): Promise<Place[]> {
  const old = definition.name.replace(/^#/, '')
  if (!IDENTIFIER.test(name))
    throw refusal(
      'BAD_ARGUMENTS',
      `${JSON.stringify(name)} is not a name. Give only the new last part.`,
    )
  if (name === old) throw refusal('BAD_ARGUMENTS', `It is called ${name} already.`)
  const found = await familyUses(plan, definition)
  const uses = found.uses.filter((use) => use.name.replace(/^#/, '') === old)
  // In `const { total } = cart`, the name counts as a use of the key, and declares the variable too.
  const own = { from: definition.nameFrom, to: definition.nameFrom + definition.name.length }
  const isOwn = ({ file, from }: Place) => file === definition.file && from === own.from
  if (
    !found.declarations.some(isOwn) &&
    !uses.some((use) => isOwn(use) && use.confidence === 'certain')
  ) {
    found.declarations.push({ ...siteOf(plan.sheet(definition.file), own.from), ...own, col: 1 })
  }
  await refuseContracts(plan, definition, found.declarations, uses)
  if (isIn('go', definition.file) && !/^\p{Lu}/u.test(name)) {
    const afar = uses.filter(
      ({ file, confidence }) =>
        confidence === 'certain' &&
        (folderOf(file) !== folderOf(definition.file) ||
          plan.graph.facts(file)?.declares?.[0] !==
            plan.graph.facts(definition.file)?.declares?.[0]),
    )
    if (afar.length > 0)
      throw refusal('UNEXPORTED', `${name} would not be exported, and other packages use it.`, afar)
  }

  await refuseComputed(plan, definition)
  const isMember = definition.kind === 'field' || definition.kind === 'method'
  const rewrite = (place: Place, role: string) => {
    const sheet = plan.sheet(place.file)
    const span = { from: place.to - old.length, to: place.to }
    if (sheet.text.slice(span.from, span.to) !== old)
      throw refusal('UNPROVED', `${old} is spelled in another way here.`, [
        siteOf(sheet, place.from),
      ])
    rewriteName(sheet, span, { old, name, role, isMember })
  }
  const certain = [
    ...found.declarations,
    ...uses.filter(({ confidence }) => confidence === 'certain'),
  ]
  for (const place of found.declarations)
    rewrite(place, await roleOfDeclaration(plan.sheet(place.file), place, isMember))
  for (const use of uses) {
    if (use.confidence === 'certain') rewrite(use, use.role)
    else plan.ask(plan.sheet(use.file), use, () => rewrite(use, use.role))
  }

  const edited = new Set(certain.map(({ file }) => file))
  for (const mention of found.mentions) {
    const imports = plan.graph.facts(mention.file)?.references ?? []
    // A file is often named for what it declares.
    if (
      imports.some(
        ({ at, computed }) => at && !computed && at[0] <= mention.from && mention.to <= at[1],
      )
    )
      continue
    const sheet = plan.sheet(mention.file)
    const [before, after] = [
      sheet.text.slice(Math.max(0, mention.from - 2000), mention.from),
      sheet.text.slice(mention.to, mention.to + 2),
    ]
    const isWhole =
      /^['"]/.test(after) && traitsOf(mention.file)?.modules === traitsOf(definition.file)?.modules
    const isOffer =
      isWhole &&
      !isMember &&
      edited.has(mention.file) &&
      isListed(sheet, old) &&
      /__all__[^\])]*['"]$/.test(before)
    const isKey =
      isMember && isIn('javascript', mention.file) && /\b(Pick|Omit)<[^>]*['"]$/.test(before)
    if (isOffer) sheet.replace(mention, name)
    else if (isWhole && (isKey || REFLECTED.test(before.slice(-300))))
      plan.ask(sheet, mention, () => sheet.replace(mention, name))
    else plan.mentions.push(siteOf(sheet, mention.from))
  }
  // Documents, manifests and other languages.
  for (const file of await plan.graph.containing(old)) {
    const isOther =
      traitsOf(file)?.modules !== traitsOf(definition.file)?.modules && kindOf(file) !== 'generated'
    if (isOther && !found.gaps.includes(file) && plan.graph.read(file))
      plan.mention(plan.sheet(file), old)
  }
  if (found.noServer) plan.notes.add(`Candidates are by syntax alone: ${found.noServer}`)
  return certain
}

/** `{ total }` may declare a variable from a key, or a field from a variable. */
async function roleOfDeclaration(
  sheet: Sheet,
  { from, to }: Span,
  isMember: boolean,
): Promise<string> {
  if (!isIn('javascript', sheet.file)) return 'declaration'
  const names = await sheet.names()
  const isLabel = /^\s*[:(<?]/.test(names.code.slice(to, to + 20))
  const isShort = isMember ? names.scopeAt(from).kind === 'literal' : names.destructured.has(from)
  return isShort && !isLabel ? 'shorthand' : 'declaration'
}

/** A shorthand keeps its other half, and a pair whose halves come to be alike becomes one. */
function rewriteName(
  sheet: Sheet,
  span: Span,
  { old, name, role, isMember }: { old: string; name: string; role: string; isMember: boolean },
) {
  const hasShorthand = isIn('javascript', sheet.file) || isIn('rust', sheet.file)
  const [before, after] = [
    sheet.text.slice(Math.max(0, span.from - 200), span.from),
    sheet.text.slice(span.to, span.to + 200),
  ]
  const isPair = /^\s*:/.test(after)
  if ((role === 'shorthand' || role === 'destructure') && !isPair) {
    // In Rust, `ref` and `mut` belong to the variable.
    const [mode = ''] = (isMember && /(?:\b(?:ref|mut)\s+)*$/.exec(before)) || []
    return sheet.replace(
      { from: span.from - mode.length, to: span.to },
      isMember ? `${name}: ${mode}${old}` : `${old}: ${name}`,
    )
  }
  const opening = String.raw`[{,]\s*(?:(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)\s*)*`
  const closing = String.raw`(?=\s*(?:[,}]|=(?![=>])|//))`
  const value =
    isMember &&
    role !== 'declaration' &&
    new RegExp(`^: ((?:(?:ref|mut) )*${escaped(name)})${closing}`).exec(after)
  const isValue =
    !isMember &&
    role !== 'type' &&
    new RegExp(`${opening}${escaped(name)}: $`).test(before) &&
    new RegExp(`^${closing}`).test(after)
  if (hasShorthand && value && role !== 'type' && new RegExp(`${opening}$`).test(before)) {
    sheet.replace({ from: span.from, to: span.to + value[0].length }, value[1] ?? name)
  } else if (hasShorthand && isValue) sheet.replace({ from: span.from - 2, to: span.to }, '')
  else sheet.replace(span, name)
}

/** A name that code outside the workspace asks for cannot change. */
async function refuseContracts(
  plan: Plan,
  definition: Definition,
  declarations: readonly Place[],
  uses: readonly Place[],
) {
  const { file, name, kind, qualifiedName } = definition
  const modules = traitsOf(file)?.modules
  const headers = await Promise.all(
    declarations.map(async (place) => {
      const { symbols, code } = await plan.sheet(place.file).names()
      const symbol = symbols.find(({ nameFrom }) => nameFrom === place.from)
      const owner =
        symbol &&
        symbols.findLast(
          ({ from, to, kind: own }) => own === 'impl' && from < symbol.from && symbol.to <= to,
        )
      return {
        own: code.slice(symbol?.from ?? place.from, place.from),
        owner: owner?.signature ?? '',
      }
    }),
  )
  // Nothing declares what a Python method overrides. One that only its parent could call gives it away.
  const isOpen =
    modules === 'python' && kind === 'method' && (await plan.code.hasForeignParent(definition))
  const isInherited =
    isOpen &&
    (uses.length === 0 ||
      (uses.length < declarations.length + 1 &&
        uses.some(({ text }) => text.includes(`super().${name}`))))
  if (isOpen) plan.notes.add(`Not proved: a parent class outside the workspace may call ${name}.`)
  const isBound =
    isInherited ||
    (headers.every(({ own, owner }) => /@?\b[oO]verride\b/.test(own) || /\sfor\s/.test(owner)) &&
      declarations.length > 0) ||
    headers.some(({ own }) => /\bnative\b|no_mangle/.test(own)) ||
    (modules === 'go' && kind === 'method' && GO_PROTOCOLS.test(name)) ||
    (modules === 'python' && /^__\w+__$/.test(name)) ||
    (modules === 'javascript' && name === 'constructor') ||
    (modules !== 'python' &&
      modules !== 'javascript' &&
      /^(main|init)$/.test(name) &&
      (name === 'main' || (modules === 'go' && kind === 'function')))
  if (isBound)
    throw refusal(
      'UNPROVED',
      `Code outside the workspace asks for ${qualifiedName} by that name: it overrides, implements or is an entry.`,
    )
}

/** `getattr(self, f'visit_{type(node).__name__}')` ties `visit_Call` to `Call`. No rename can follow it. */
async function refuseComputed(plan: Plan, { file, name, kind }: Definition): Promise<void> {
  if (!isIn('python', file)) return
  const { graph } = plan
  const near = [file, ...graph.referrers(file), ...graph.dependencies(file).map(({ to }) => to)]
  for (const sheet of Array.from(new Set(near), (path) => plan.sheet(path))) {
    if (!/\b(getattr|globals|vars)\(/.test(sheet.text)) continue
    for (const {
      1: before,
      2: after,
      3: start = before ?? '',
      4: end = after ?? '',
      index,
    } of sheet.text.matchAll(PIECED)) {
      const { length } = start + end
      const isPieced = length < name.length && name.startsWith(start) && name.endsWith(end)
      const isPiece =
        kind === 'class' &&
        sheet.text.includes('.__name__') &&
        new RegExp(`def ${start}${name}${end}\\(`, 'i').test(sheet.text)
      if (length < 3 || !(isPieced || isPiece)) continue
      throw refusal('UNPROVED', `A name that is put together here may depend on ${name}.`, [
        siteOf(sheet, index),
      ])
    }
  }
}
