// For a language with no dialect: what the scopes of one file say, and the few rules of C.
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import type { Hit } from './by-server.ts'
import { roleByText, type Subject, type Verdict } from './subject.ts'

export function judgeByScope({ definition, home }: Subject, hits: readonly Hit[]): Hit[] {
  const { name, qualifiedName, kind } = definition
  const byFile = Map.groupBy(hits, ({ file }) => file)
  const namesakes = [...byFile.keys()].flatMap((file) =>
    file.symbols.filter((symbol) => symbol.name === name).map((symbol) => ({ file, ...symbol })),
  )
  const isC = traitsOf(home.path)?.modules === 'c'
  const isPlainC = /\.c$/i.test(home.path) && kind === 'function'
  // The constants of an enum are fields too, and are named bare.
  const isStructField =
    kind === 'field' &&
    namesakes.some((one) => one.file === home && one.qualifiedName === qualifiedName && !one.listed)
  const isStatic = ({ signature }: { signature: string }) => /^[^(]*\bstatic\b/.test(signature)
  const isFileLocal = isPlainC && namesakes.some((one) => one.file === home && isStatic(one))
  const isSole =
    isC &&
    namesakes.every(
      (one) =>
        one.file === home || one.forward || one.qualifiedName !== qualifiedName || isStatic(one),
    )

  return [...byFile].flatMap(([file, inFile]) => {
    const uses = new Map(
      file.usesOf?.(name).uses.map((use) => [file.lines.startOf(use.line) + use.col - 1, use]),
    )
    const declared = namesakes.filter((one) => one.file === file)
    const hasOwn =
      file !== home && declared.some((one) => one.qualifiedName === qualifiedName && !one.forward)

    const judge = (at: number): Verdict => {
      const symbol = declared.find(({ nameFrom }) => nameFrom === at)
      if (symbol) {
        if (symbol.qualifiedName !== qualifiedName || hasOwn || (isFileLocal && file !== home))
          return { is: 'other' }
        return { is: file === home || isSole ? 'certain' : 'candidate', role: 'declaration' }
      }
      const role = roleByText(file.text, at, name, definition)
      const use = uses.get(at)
      if (!use)
        return file.usesOf || !file.isCode(at) ? { is: 'mention' } : { is: 'candidate', role }
      if (use.tiedTo !== undefined && (use.tiedTo !== qualifiedName || hasOwn))
        return { is: 'other' }
      if (use.tiedTo !== undefined && file === home) return { is: 'certain', role }
      if (isPlainC && use.qualifier !== undefined && /\.c$/i.test(file.path)) return { is: 'other' }
      if (
        isStructField &&
        use.qualifier === undefined &&
        /\.c$/i.test(file.path) &&
        !mayBeMacroArgument(file, at, name, use.shadowed)
      )
        return { is: 'other' }
      // A source file may be included by another, so a static function is not ruled out there.
      const isProved =
        isPlainC &&
        isSole &&
        !isFileLocal &&
        !use.shadowed &&
        use.qualifier === undefined &&
        /\.c$/i.test(file.path)
      return { is: isProved ? 'certain' : 'candidate', role }
    }
    return inFile.map((hit) => ({ ...hit, verdict: judge(hit.at) }))
  })
}

/** C names a field without a dot only to a macro, as in `offsetof(struct node, next)`. */
function mayBeMacroArgument(
  file: FileNames,
  at: number,
  name: string,
  isShadowed: boolean,
): boolean {
  const before = file.expressions.before(at, 120)
  const isArgument =
    /[(,]$/.test(before) && /^[),.[]/.test(file.expressions.after(at + name.length))
  return (
    /(?:\.|->)$/.test(before) ||
    (isArgument && (!isShadowed || /(?:of|_entry\w*)\s*\([^;]*$/.test(before)))
  )
}
