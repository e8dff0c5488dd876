// A Python file finds other files from its own place, by `__file__`. What stays must still be found.
import type { Span } from '@forge/source'
import type { Move } from '../move.ts'
import { folderOf, joined, wayTo } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import type { Sheet } from '../sheet.ts'

const WRAPPER = /((?:\w+\.)*)(dirname|abspath|realpath|normpath|Path|PurePath)\(\s*$/
const STEP = /^\s*\.(?:(?:resolve|absolute)\(\)|(parent)\b|parents\[(\d+)\])/
const BESIDE = /^\s*\.(?:with_(?:name|suffix|stem)|replace|r?split|r?partition)\(|^\[/
const BY_PACKAGE =
  /\b(?:files|get_data|read_(?:text|binary)|open_(?:text|binary)|resource_\w+|path)\(\s*__(?:name|package)__/

/** An expression for the folder that lies `levels` above a file. `dirname` is as the file spells it. */
interface Climb extends Span {
  levels: number
  dirname: string | undefined
}

export async function mendPlaces(move: Move, file: string): Promise<void> {
  const sheet = move.plan.sheet(file)
  if (!move.changesFolder(file) || !/__(?:file|name|package)__/.test(sheet.text)) return
  const code = await sheet.code()
  const refuse = (at: number) =>
    refusal(
      'UNPROVED',
      `${file} finds files from its own place, in a way that Forge cannot mend. Take that folder from a module that stays first.`,
      [siteOf(sheet, at)],
    )
  const leavesFolder = move.placeOf(folderOf(file)) !== folderOf(move.placeOf(file))
  if (leavesFolder && BY_PACKAGE.test(code)) throw refuse(code.search(BY_PACKAGE))

  for (const use of await sheet.freeUses('__file__')) {
    const climb = climbFrom(code, use)
    const line = sheet.text.slice(sheet.lines.lineStart(use.from), sheet.lines.lineEnd(climb.to))
    const isOdd =
      BESIDE.test(code.slice(climb.to, climb.to + 80)) || /\b(?:split|splitext)\(/.test(line)
    const wayFor = (levels: number) => {
      const above = (path: string) => joined(path, '../'.repeat(levels))
      return wayTo(above(move.placeOf(file)), move.placeOf(above(file)))
    }
    const way = wayFor(Math.max(climb.levels, 1))
    // From a folder that moves whole, `..` may lead out of it.
    const ups = line.match(/(?<=['"/])\.\.(?=['"/])|\bpardir\b/g)?.length ?? 0
    if (way === '' && ups > 0 && wayFor(Math.max(climb.levels, 1) + ups) !== '')
      throw refuse(use.from)
    if (way === '' || (climb.levels === 0 && !isOdd && ups === 0)) continue
    if (climb.levels === 0) throw refuse(use.from)
    redirect(sheet, climb, way)
  }
}

function climbFrom(code: string, { from, to }: Span): Climb {
  const climb: Climb = { from, to, levels: 0, dirname: undefined }
  for (;;) {
    const rest = code.slice(climb.to, climb.to + 80)
    const step = STEP.exec(rest)
    const wrapper = WRAPPER.exec(code.slice(Math.max(0, climb.from - 80), climb.from))
    const closing = /^\s*\)/.exec(rest)
    if (step) {
      climb.to += step[0].length
      climb.levels += step[2] ? Number(step[2]) + 1 : Number(step[1] !== undefined)
    } else if (wrapper && closing) {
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
function redirect(sheet: Sheet, { from, to, dirname }: Climb, way: string): void {
  const parts = way.split('/')
  const down = parts.filter((part) => part !== '..').map((part) => JSON.stringify(part))
  const ups = parts.length - down.length
  if (dirname === undefined) {
    const below = down.length > 0 ? `.joinpath(${down.join(', ')})` : ''
    sheet.insert(to, '.parent'.repeat(ups) + below)
    return
  }
  const join = dirname.replace(/dirname$/, 'join')
  const [open, close] =
    down.length === 0
      ? ['', '']
      : join === 'join'
        ? ['(', ` + ${JSON.stringify(`/${parts.slice(ups).join('/')}`)})`]
        : [`${join}(`, `, ${down.join(', ')})`]
  sheet.insert(from, open + `${dirname}(`.repeat(ups))
  sheet.insert(to, ')'.repeat(ups) + close)
}
