// Renames a symbol: each name that declares it, and each use that is proved to be it. Any other
// place that may be it is a candidate. Strings, comments and documents are only listed.
import { some } from '@forge/output-budget'
import { escapeRegex, isNotebook, kindOf, type Span } from '@forge/source'
import { traitsOf } from '@forge/symbols'
import type { Definition, Place } from '../../places.ts'
import { isListed } from '../imports/python-modules.ts'
import { testsDocuments } from '../imports/python-reflection.ts'
import { isIn } from '../move.ts'
import { folderOf } from '../paths.ts'
import { isMember, type Plan, refusal, siteOf } from '../plan.ts'
import { type Sheet, spansOf, wordPattern } from '../sheet.ts'
import { refuseContracts } from './contracts.ts'
import { isInExample } from './examples.ts'
import { doubtUnions } from './kin.ts'
import { impliedUses, isInTemplate, isLookedUp } from './lookups.ts'
import { refuseIllegalName, refuseUnderscores } from './new-name.ts'
import { refuseDispatch } from './python-dispatch.ts'
import { settingsOf } from './python-strings.ts'
import { planOtherSpellings } from './spellings.ts'

/** The uses of a symbol. Wherever its name stands in a file of an unknown language is a candidate. */
async function provedUses(plan: Plan, definition: Definition) {
  const { name, file: home } = definition
  const found = await plan.code.uses(definition)
  // A notebook's Python has been read, and only some of its lines have not.
  const isBlind = (file: string) =>
    !plan.graph.read(file) ||
    (traitsOf(file)?.modules === traitsOf(home)?.modules && !isNotebook(file))
  const blind = found.gaps.filter(isBlind)
  if (blind.length > 0) {
    throw refusal(
      'UNPROVED',
      `${name} stands in files that could not be understood: ${some(blind, 5)}.`,
    )
  }
  for (const sheet of found.gaps.map((file) => plan.sheet(file))) {
    const spans = spansOf(sheet.text, wordPattern(name))
    if (spans.length === 0)
      plan.notes.add(`Not proved: ${sheet.file} may use ${name} under another spelling.`)
    const traits = traitsOf(sheet.file)
    const isOtherMarkup = !traits || (traits.markup && !isIn('javascript', home))
    const known = [...found.uses, ...found.declarations].filter(({ file }) => file === sheet.file)
    for (const span of spans.filter((one) => !known.some(({ from }) => from === one.from))) {
      // Any language takes a member from something, or calls it.
      const isBare = !/[.:>#]/.test(sheet.text[span.from - 1] ?? '') && sheet.text[span.to] !== '('
      if (isMember(definition) && isBare && isOtherMarkup) {
        plan.mentions.push(siteOf(sheet, span.from))
        continue
      }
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
  found.mentions = found.mentions.filter(({ file }) => !found.gaps.includes(file))
  found.uses.push(...(await impliedUses(plan, definition, found.uses)))
  return found
}

/**
 * In Go, a method ties together each interface that it serves, and each other method that does.
 * Elsewhere a class does that, if it inherits the method from two parents.
 */
export async function familyUses(plan: Plan, definition: Definition) {
  const found = await provedUses(plan, definition)
  const isShared = isIn('python', definition.file)
    ? isMember(definition)
    : definition.kind === 'method'
  if (!isShared) return found
  const keyOf = ({ file, from }: Pick<Place, 'file' | 'from'>) => `${file}:${from}`
  const declarations = new Map(found.declarations.map((place) => [keyOf(place), place]))
  const uses = new Map(found.uses.map((use) => [keyOf(use), use]))
  const add = async (other: Definition) => {
    const more = await plan.code.uses(other)
    for (const place of more.declarations) declarations.set(keyOf(place), place)
    for (const use of more.uses)
      if (use.confidence === 'certain' || !uses.has(keyOf(use))) uses.set(keyOf(use), use)
  }
  const isGo = isIn('go', definition.file)
  for (const { file, from } of declarations.values()) {
    const own = { ...definition, file, nameFrom: from }
    if (isGo && file === definition.file && from === definition.nameFrom) continue
    for (const other of isGo ? [own] : await plan.code.joinedWith(own)) {
      if (!isGo && declarations.has(keyOf({ file: other.file, from: other.nameFrom }))) continue
      await add(other)
    }
  }
  for (const key of declarations.keys()) uses.delete(key)
  return { ...found, declarations: [...declarations.values()], uses: [...uses.values()] }
}

export interface Renaming {
  definition: Definition
  name: string
  /** The places that are rewritten for certain. */
  certain: Place[]
  /** Those that declare it, of those. */
  declarations: Place[]
  /** The strings that are just the old name, and those of them that were candidates. */
  strings: Place[]
  lookups: Place[]
}

export async function planRename(
  plan: Plan,
  definition: Definition,
  name: string,
): Promise<Renaming> {
  const old = definition.name.replace(/^#/, '')
  refuseIllegalName(definition, name)
  if (name === old) throw refusal('BAD_ARGUMENTS', `It is called ${name} already.`)
  const found = await familyUses(plan, definition)
  await doubtUnions(plan, definition, found.uses)
  const plain = await planOtherSpellings(plan, definition, name, found.uses)
  const uses = plain.filter((use) => use.name.replace(/^#/, '') === old)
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
    if (definition.kind === 'field' && /^\p{Lu}/u.test(old))
      plan.notes.add(`Not proved: encoders and templates no longer see ${name}.`)
  }

  const home = await plan.sheet(definition.file).names()
  const isKey = isMember(definition) || home.bindings.get(own.from)?.scope.kind === 'literal'
  const rewrite = (place: Place, role: string) => {
    const sheet = plan.sheet(place.file)
    const span = { from: place.to - old.length, to: place.to }
    if (sheet.text.slice(span.from, span.to) !== old)
      throw refusal('UNPROVED', `${old} is spelled in another way here.`, [
        siteOf(sheet, place.from),
      ])
    rewriteName(sheet, span, { old, name, role, isMember: isKey })
  }
  const certain = [
    ...found.declarations,
    ...uses.filter(({ confidence }) => confidence === 'certain'),
  ]
  await refuseUnderscores(plan, definition, name, certain)
  await aliasFallbacks(plan, definition, name)
  for (const place of found.declarations)
    rewrite(place, await roleOfDeclaration(plan.sheet(place.file), place, isKey))
  for (const use of uses) {
    if (use.confidence === 'certain')
      rewrite(use, isOwn(use) && !isKey && use.role === 'destructure' ? 'shorthand' : use.role)
    else plan.ask(plan.sheet(use.file), use, () => rewrite(use, use.role))
  }

  const { modules } = plan.sheet(definition.file)
  const [strings, lookups]: [Place[], Place[]] = [[], []]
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
    if (sheet.isChanged(mention)) continue
    const [before, after] = [
      sheet.text.slice(Math.max(0, mention.from - 2000), mention.from),
      sheet.text.slice(mention.to, mention.to + 2),
    ]
    const isWhole = /^['"]/.test(after) && sheet.modules === modules
    const isOffer =
      isWhole &&
      !isKey &&
      edited.has(mention.file) &&
      isListed(sheet, old) &&
      /__all__[^\])]*['"]$/.test(before)
    if (isWhole && /['"]$/.test(before)) strings.push(mention)
    if (isOffer) sheet.replace(mention, name)
    else if (await isLookedUp(plan, mention, definition)) {
      lookups.push(mention)
      plan.ask(sheet, mention, () => sheet.replace(mention, name))
    } else if (sheet.modules === modules && isInExample(sheet, mention, definition))
      plan.ask(sheet, mention, () => sheet.replace(mention, name))
    else plan.mentions.push(siteOf(sheet, mention.from))
  }
  if (modules === 'python')
    await refuseDispatch(plan, definition, { declarations: found.declarations, uses, lookups })
  await planOtherFiles(plan, definition, name, found.gaps)
  if (found.noServer) plan.notes.add(`Candidates are by syntax alone: ${found.noServer}`)
  return { definition, name, certain, declarations: found.declarations, strings, lookups }
}

/** In `try: import a` with `except: a = None`, the import binds the variable, and the library keeps its name. */
async function aliasFallbacks(plan: Plan, { file, name: old, nameFrom }: Definition, name: string) {
  if (!isIn('python', file)) return
  const sheet = plan.sheet(file)
  const twins = (await sheet.names()).bindings.get(nameFrom)?.scope.names.get(old) ?? []
  for (const { at, kind, source } of twins) {
    if (kind !== 'import' || typeof (await plan.code.resolve(file, at)) === 'object') continue
    const span = { from: at, to: at + old.length }
    if (sheet.text[span.to] === '.')
      throw refusal('UNPROVED', `This import binds ${old} too, and can have no alias.`, [
        siteOf(sheet, at),
      ])
    sheet.replace(
      span,
      source || /\bas\s+$/.test(sheet.text.slice(Math.max(0, at - 9), at))
        ? name
        : `${old} as ${name}`,
    )
  }
}

/** Documents, manifests and other languages. Settings, doctests and templates are run. */
async function planOtherFiles(plan: Plan, definition: Definition, name: string, gaps: string[]) {
  const old = definition.name.replace(/^#/, '')
  const { modules } = plan.sheet(definition.file)
  const areTested = modules === 'python' && (await testsDocuments(plan))
  for (const file of await plan.code.holders(old)) {
    const isOther = plan.graph.modulesOf(file) !== modules && kindOf(file) !== 'generated'
    if (!isOther || gaps.includes(file) || !plan.code.textOf(file)) continue
    const sheet = plan.sheet(file)
    const settings = modules === 'python' ? settingsOf(plan, sheet, definition) : []
    for (const span of spansOf(sheet.text, wordPattern(old))) {
      const isRun =
        settings.some(({ from }) => from === span.from) ||
        isInTemplate(sheet.text, span.from, definition) ||
        (areTested && isInExample(sheet, span, definition))
      if (isRun) plan.ask(sheet, span, () => sheet.replace(span, name))
      else if (!sheet.isChanged(span)) plan.mentions.push(siteOf(sheet, span.from))
    }
  }
}

/** `{ total }` may declare a variable from a key, or a field from a variable. */
async function roleOfDeclaration(
  sheet: Sheet,
  { from, to }: Span,
  isMember: boolean,
): Promise<string> {
  if (sheet.modules !== 'javascript') return 'declaration'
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
  const hasShorthand = sheet.modules === 'javascript' || sheet.modules === 'rust'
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
      isMember || role === 'destructure' ? `${name}: ${mode}${old}` : `${old}: ${name}`,
    )
  }
  const opening = String.raw`[{,]\s*(?:(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)\s*)*`
  const closing = String.raw`(?=\s*(?:[,}]|=(?![=>])|//))`
  const value =
    isMember &&
    role !== 'declaration' &&
    new RegExp(`^: ((?:(?:ref|mut) )*${escapeRegex(name)})${closing}`).exec(after)
  const isValue =
    !isMember &&
    role !== 'type' &&
    new RegExp(`${opening}${escapeRegex(name)}: $`).test(before) &&
    new RegExp(`^${closing}`).test(after)
  if (hasShorthand && value && role !== 'type' && new RegExp(`${opening}$`).test(before)) {
    sheet.replace({ from: span.from, to: span.to + value[0].length }, value[1] ?? name)
  } else if (hasShorthand && isValue) sheet.replace({ from: span.from - 2, to: span.to }, '')
  else sheet.replace(span, name)
}
