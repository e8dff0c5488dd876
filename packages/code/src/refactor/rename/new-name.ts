// Names that a grammar accepts, and that the language rejects or gives a meaning of their own.
import { traitsOf } from '@forge/symbols'
import type { Definition, Place } from '../../places.ts'
import { isListed } from '../imports/python-modules.ts'
import { type Plan, refusal } from '../plan.ts'
import { holds } from '../sheet.ts'

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u
/** A grammar takes a keyword for a name wherever the keyword itself could not stand. */
const RESERVED: Record<string, string> = {
  javascript:
    'arguments await break case catch class const continue debugger default delete do else enum eval export extends false finally for function if implements import in instanceof interface let new null package private protected public return static super switch this throw true try typeof undefined var void while with yield',
  python:
    'False None True and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield',
  go: '_ break case chan const continue default defer else fallthrough for func go goto if import interface map package range return select struct switch type var',
  java: '_ abstract assert boolean break byte case catch char class const continue default do double else enum extends false final finally float for goto if implements import instanceof int interface long native new null package private protected public return short static strictfp super switch synchronized this throw throws transient true try void volatile while',
  rust: '_ Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof unsafe unsized use virtual where while yield',
}

/** These mean something only in some places, so that only a parser can tell. */
const CONTEXTUAL =
  'abstract accessor any as assert asserts async bigint boolean case declare default from get global infer is keyof match module namespace never number object of out override permits print raw readonly record require satisfies sealed set string symbol type union unique unknown using var when yield'

/** Whether it is a name wherever it stands, given that it is one in its declaration. */
export function isPlainName(name: string): boolean {
  return ![CONTEXTUAL, ...Object.values(RESERVED)].some((words) => words.split(' ').includes(name))
}

export function refuseIllegalName({ file, kind }: Definition, name: string): void {
  const modules = traitsOf(file)?.modules ?? ''
  const word = /^(?:ruby|elixir)$/.test(modules) ? name.replace(/[?!=]$/, '') : name
  if (!IDENTIFIER.test(word) || (name.includes('$') && /^(python|go|rust)$/.test(modules)))
    throw refusal(
      'BAD_ARGUMENTS',
      `${JSON.stringify(name)} is not a name. Give only the new last part.`,
    )
  const isMember = kind === 'method' || kind === 'field'
  const isReserved =
    (RESERVED[modules]?.split(' ').includes(name) && !(modules === 'javascript' && isMember)) ||
    (modules === 'javascript' && isMember && name === 'constructor') ||
    (modules === 'go' && !isMember && name === 'init')
  if (isReserved) throw refusal('BAD_ARGUMENTS', `${name} is reserved. Choose another name.`)
}

/** In Python, `import *` leaves out `_name`, and a class makes `__name` its own. */
export async function refuseUnderscores(
  plan: Plan,
  { file: home, name: old, kind }: Definition,
  name: string,
  places: readonly Place[],
): Promise<void> {
  if (traitsOf(home)?.modules !== 'python' || !name.startsWith('_')) return
  const isMember = kind === 'method' || kind === 'field'
  const isMangled = /^__(?!.*__$)/.test(name)
  const classes = new Map<unknown, Place>()
  const starred: Place[] = []
  for (const place of places) {
    const sheet = plan.sheet(place.file)
    const { symbols, code } = await sheet.names()
    const around = symbols.findLast(
      (one) => one.kind === 'class' && one.nameFrom !== place.from && holds(one, place),
    )
    classes.set(around, place)
    const isBare = !isMember && place.file !== home && code[place.from - 1] !== '.'
    if (isBare && !(await sheet.binds(old)) && !isListed(plan.sheet(home), old)) starred.push(place)
  }
  if (isMangled && classes.size > 1)
    throw refusal('CLASH', `${name} would mean another name in each class.`, [...classes.values()])
  if (starred.length > 0)
    throw refusal('UNEXPORTED', `import * would no longer bring ${name} here.`, starred)
}
