// For a language with no dialect: what the scopes of one file say, and the few rules of C.
import { type CodeSymbol, wordOffsets } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import type { Hit, Verdict } from './by-syntax.ts'
import { roleByText } from './roles.ts'
import type { Subject } from './subject.ts'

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
  // A header's macro stands in for the function of its name, in another configuration.
  const isMacro = (one: (typeof namesakes)[number]) => one.file.text[one.from] === '#'
  const own = namesakes.find((one) => one.file === home && one.nameFrom === definition.nameFrom)
  const isTwin = (one: (typeof namesakes)[number]) => {
    const [macro, body] = isMacro(one) ? [one, own] : [own, one]
    if (!isC || !macro || !body || !isMacro(macro) || isMacro(body)) return false
    return /\.h\w*$/i.test(macro.file.path) && body.kind === 'function' && !isStatic(body)
  }
  const isSole =
    isC &&
    namesakes.every(
      (one) =>
        one.file === home ||
        one.forward ||
        isTwin(one) ||
        one.qualifiedName !== qualifiedName ||
        isStatic(one),
    )

  // A Swift extension or a Ruby class adds to the type of its name.
  const reopens = (one: CodeSymbol) =>
    one.kind === 'impl' ||
    (traitsOf(home.path)?.modules === 'ruby' && /^(?:class|module)$/.test(one.kind))

  return [...byFile].flatMap(([file, inFile]) => {
    const uses = new Map(
      file.usesOf?.(name).uses.map((use) => [file.lines.startOf(use.line) + use.col - 1, use]),
    )
    const declared = namesakes.filter((one) => one.file === file)
    const hasOwn =
      file !== home &&
      declared.some(
        (one) =>
          one.qualifiedName === qualifiedName && !one.forward && !reopens(one) && !isTwin(one),
      )
    // Either class may extend the other, if its file names it.
    const mayOverride = (other: string) => {
      const symbol = declared.find((one) => one.qualifiedName === other)
      if (!symbol || !isMember(symbol) || !isMember(definition) || isPlainCFile(file)) return false
      const [mine, theirs] = [ownerOf(qualifiedName), ownerOf(other)]
      return (
        mine !== theirs &&
        (/\boverride\b/.test(symbol.signature) ||
          heirOf(file, theirs, mine) ||
          heirOf(home, mine, theirs))
      )
    }

    const judge = (at: number): Verdict => {
      const symbol = declared.find(({ nameFrom }) => nameFrom === at)
      if (symbol) {
        // A constructor bears the name of its class.
        if (symbol.qualifiedName === `${qualifiedName}.${name}` && !isMember(definition))
          return { is: file === home ? 'certain' : 'candidate', role: 'declaration' }
        if (mayOverride(symbol.qualifiedName)) return { is: 'candidate', role: 'declaration' }
        if (symbol.qualifiedName !== qualifiedName || hasOwn || (isFileLocal && file !== home))
          return { is: 'other' }
        return { is: file === home || isSole ? 'certain' : 'candidate', role: 'declaration' }
      }
      const role = roleByText(file.text, at, name, definition)
      const use = uses.get(at)
      if (!use)
        return file.usesOf || !file.isCode(at) ? { is: 'mention' } : { is: 'candidate', role }
      if (use.tiedTo !== undefined && mayOverride(use.tiedTo)) return { is: 'candidate', role }
      // What the grammar made of text that it could not read hides nothing for sure.
      const isGuess = (one: (typeof declared)[number]) =>
        one.local && one.qualifiedName === use.tiedTo && file.isDoubtful(one.nameFrom)
      if (declared.some(isGuess)) return { is: 'candidate', role }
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

/** If the hit is an import that gives another name, the uses of that name in its file. */
export function aliasUses({ file, name, at }: Hit): Hit[] {
  const before = file.text.slice(file.lines.lineStart(at), at)
  const [, alias] =
    /^(?: as |, as: | => )(\w+)/.exec(file.text.slice(at + name.length, at + 200)) ?? []
  if (!alias || !/^\s*(?:import|use|alias) /.test(before)) return []
  return (file.usesOf?.(alias).uses ?? [])
    .filter(({ line }) => line !== file.lines.lineOf(at))
    .map(({ line, col }) => ({
      file,
      name: alias,
      at: file.lines.startOf(line) + col - 1,
      verdict: { is: 'candidate', role: 'read' },
    }))
}

const isMember = ({ kind }: { kind: string }) => kind === 'method' || kind === 'field'
const isPlainCFile = ({ path }: FileNames) => /\.c$/i.test(path)
const ownerOf = (qualifiedName: string) => qualifiedName.split('.').at(-2) ?? ''

/** Whether a type of this file names `parent` in its head, or takes it in as a trait or a mixin. */
function heirOf(file: FileNames, type: string, parent: string): boolean {
  return file.symbols.some(
    ({ name, signature, from, to }) =>
      name === type &&
      [
        signature,
        ...(file.text.slice(from, to).match(/^\s*(?:use|include|prepend|extend) .*/gm) ?? []),
      ].some((line) => wordOffsets(line, parent).length > 0),
  )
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
