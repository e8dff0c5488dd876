// A Python file finds other files from its own place, by `__file__`. What stays must still be found.
import type { Span } from '@forge/source'
import type { Move } from '../move.ts'
import { folderOf, isWithin, joined, nameOf, wayTo } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import { type Sheet, wordPattern } from '../sheet.ts'

const WRAPPER = /((?:\w+\.)*)\b(dirname|abspath|realpath|normpath|str|Path|PurePath)\(\s*$/
const STEP =
  /^\s*\.(?:(?:resolve|absolute|expanduser)\([\w=]*\)|(parent)\b|parents\[(\d+)\]|(?=(with_name\(\s*)))/
/** The file itself, or its name, is as good at any place. */
const ITSELF =
  /(?:\b(?:basename|open|print|getLogger|getmtime|Flask)\(|\bmain\(\s*\[.*|[{%]|[=!]=)\s*$/
const OWN_PART = /^\s*(?:\.(?:name|stem|suffix|read_\w+|stat|exists)\b|[=!]=)/
const BY_PACKAGE =
  /\b(?:files|get_data|read_(?:text|binary)|open_(?:text|binary)|resource_\w+|path)\(\s*__(?:name|package)__/

/** An expression for what lies `levels` above a path. A `Path` has no `dirname` to spell. */
interface Climb extends Span {
  levels: number
  dirname: string | undefined
  /** The `.with_name(` that follows it, and counts as a level. */
  sibling?: Span
}

/** What a name held before the move, and what it holds after. */
interface Held {
  before: string
  after: string
  isFolder: boolean
}

export async function mendPlaces(move: Move, file: string): Promise<void> {
  const sheet = move.plan.sheet(file)
  if (!move.changesFolder(file) || !/__(?:file|name|package)__/.test(sheet.text)) return
  const at = (await sheet.code()).search(BY_PACKAGE)
  if (at !== -1 && move.placeOf(folderOf(file)) !== folderOf(move.placeOf(file)))
    throw unmendable(sheet, at)
  const held = { before: file, after: move.placeOf(file), isFolder: false }
  await follow(move, sheet, await sheet.freeUses('__file__'), held)
}

async function follow(move: Move, sheet: Sheet, uses: readonly Span[], held: Held): Promise<void> {
  const { code, bindings, expressions, lines } = await sheet.names()
  for (const use of uses) {
    const climb = climbFrom(code, use)
    const isFolder = held.isFolder || climb.levels > 0
    const before = above(held.before, climb.levels)
    const after = move.placeOf(before)
    const way = wayTo(above(held.after, climb.levels), after)
    if (way !== '') redirect(sheet, climb, way)

    const variable = [...bindings.values()].find(
      ({ value }) => value?.from === climb.from && value.to === climb.to,
    )
    const others = variable?.scope.names.get(variable.name)?.length
    if (variable && others === 1 && variable.scope.kind !== 'class') {
      const { name, at, scope } = variable
      const later = [...code.matchAll(wordPattern(name, '(?<!\\.)'))]
        .filter(({ index }) => index > climb.to && index < scope.to && index !== at)
        .map(({ index }) => ({ from: index, to: index + name.length }))
      await follow(move, sheet, later, { before, after, isFolder })
      continue
    }
    if (!isFolder) {
      const next = expressions.after(climb.to)
      const isItself =
        OWN_PART.test(next) || (ITSELF.test(expressions.before(climb.from)) && !/^[.[+]/.test(next))
      const takesNeighbours = move.isMoved(folderOf(before)) && !sheet.text.includes('..')
      if (!isItself && !takesNeighbours) throw unmendable(sheet, use.from)
      continue
    }
    // The strings that go on from there may lead out of a folder that moves, or into one.
    const open = expressions.opening(climb.from)
    const end = Math.max(lines.lineEnd(climb.to), open === -1 ? 0 : expressions.closing(open))
    const parts = [
      ...sheet.text.slice(climb.to, end).matchAll(/['"]([^'"\n]*)['"]|\bpardir\b/g),
    ].flatMap(([, path = '..']) => path.split('/'))
    const path = joined(before, ...parts)
    const leaves = parts.includes('..') && joined(after, ...parts) !== move.placeOf(path)
    const enters = [...move.folders.keys(), ...move.plan.moves.keys()].some(
      (moved) =>
        !isWithin(moved, before) &&
        !move.isMoved(folderOf(moved)) &&
        isWithin(moved, path) &&
        parts.includes(nameOf(moved)),
    )
    if (leaves || enters) throw unmendable(sheet, use.from)
  }
}

const above = (path: string, levels: number) => joined(path, '../'.repeat(levels))

const unmendable = (sheet: Sheet, at: number) =>
  refusal(
    'UNPROVED',
    `${sheet.file} finds files from its own place, in a way that Forge cannot mend. Take that path from a module that stays first.`,
    [siteOf(sheet, at)],
  )

function climbFrom(code: string, { from, to }: Span): Climb {
  const climb: Climb = { from, to, levels: 0, dirname: undefined }
  for (;;) {
    const rest = code.slice(climb.to, climb.to + 200)
    const step = STEP.exec(rest)
    const wrapper = WRAPPER.exec(code.slice(Math.max(0, climb.from - 200), climb.from))
    const closing = /^\s*,?\s*\)/.exec(rest)
    if (step?.[3]) {
      const sibling = { from: climb.to, to: climb.to + step[0].length + step[3].length }
      return { ...climb, levels: climb.levels + 1, sibling }
    }
    if (step) {
      climb.to += step[0].length
      climb.levels += step[2] ? Number(step[2]) + 1 : Number(step[1] !== undefined)
    } else if (wrapper && closing && (wrapper[2] !== 'str' || climb.levels === 0)) {
      const [whole, prefix, name = ''] = wrapper
      climb.from -= whole.length
      climb.to += closing[0].length
      climb.levels += Number(name === 'dirname')
      if (name.endsWith('Path')) climb.dirname = undefined
      else if (name === 'dirname' || climb.levels > 0) climb.dirname ??= `${prefix}dirname`
    } else return climb
  }
}

/** Makes the expression go on by `way`, in its own style. */
function redirect(sheet: Sheet, { from, to, dirname, sibling }: Climb, way: string): void {
  const parts = way.split('/')
  const down = parts.filter((part) => part !== '..')
  const listed = down.map((part) => JSON.stringify(part)).join(', ')
  const ups = parts.length - down.length
  if (sibling) {
    sheet.replace(sibling, `${'.parent'.repeat(ups + 1)}.joinpath(${listed && `${listed}, `}`)
  } else if (dirname === undefined) {
    sheet.insert(to, '.parent'.repeat(ups) + (listed && `.joinpath(${listed})`))
  } else {
    // A bare `dirname` does not say that `join` is imported too.
    const [open, close] = dirname.includes('.')
      ? [`${dirname.replace(/dirname$/, 'join')}(`, `, ${listed})`]
      : ['(', ` + ${JSON.stringify(`/${down.join('/')}`)})`]
    sheet.insert(from, (listed && open) + `${dirname}(`.repeat(ups))
    sheet.insert(to, ')'.repeat(ups) + (listed && close))
  }
}
