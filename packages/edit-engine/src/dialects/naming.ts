// Which file a block is for, when a model wraps its patch in prose. A block goes to the file that
// the prose names, or is refused. It stays with the file before it only if nothing says otherwise.
import { applyEdit } from '../apply.ts'
import { hintOfOtherFile } from './hints.ts'
import { PatchSyntaxError } from './patch.ts'

export interface PatchContext {
  /** The file of the blocks that name none. */
  path?: string | undefined
  /** A file's text, or `undefined` if there is no such file. With it, fewer patches are refused. */
  textOf?: ((path: string) => string | undefined) | undefined
}

interface Block {
  /** The lines since the block before. */
  prose: readonly string[]
  /** Empty if the block creates its file. */
  find: string
  /** In the patch, from 1. */
  line: number
  isFirst: boolean
}

export interface PlacedBlock extends Block {
  /** The index of the line after it. */
  end: number
  file: string | undefined
  /** It stands under a diff's own header. */
  hasHeader?: boolean
}

export const FENCE = /^\s*(?:```|~~~)/
const NAME = String.raw`(?:[\p{L}\p{N}_@.~[\]+-]+[/\\])*[\p{L}\p{N}_@.[\]+-]*[\p{L}\p{N}]`
const EXTENSION =
  /\.(?:[cm]?[jt]sx?|pyi?|ipynb|go|rs|[ch]|[ch]pp|cc|cs|java|kts?|swift|scala|dart|zig|exs?|rb|php|lua|sh|sql|vue|svelte|s?css|html?|xml|jsonc?|ya?ml|toml|ini|cfg|conf|env|mdx?|rst|txt|lock|proto|tf)$|^(?:Make|Docker|Container|Gem|Rake|Just|Proc|Pod|Jenkins|Vagrant)file$|^\.\w+(?:rc|ignore)$/
const UNSPACED =
  /^[\p{sc=Han}\p{sc=Hira}\p{scx=Kana}]*([!-~]+\.\w+)[\p{sc=Han}\p{sc=Hira}\p{scx=Kana}]*$/u
/** The start of a sentence that goes on to name the block's file. */
const POINTS =
  /(?:^|[.!:] )[\W\d]*(?:(?:then|now|next|finally|lastly|also|and|first|second|let's|I'll|I will|we|need to),? )*(?:(?:in|inside|for|update|edit|modify|change|fix|create|add|(?:apply|add) (?:this|these|the following)(?: \w+)? to|(?:here(?:'s| is| are) )?(?:the )?(?:changes?|edits?|updates?|patch|diff) (?:to|for|in)) )?(?:(?:the|a|new|file|module|called|named):? )*$/i
/** What stands before a file that is only spoken of. */
const COMPARES =
  /\b(?:like|than|match(?:es)?|as(?: \w+)? in|(?:defined|declared|did|done) in) (?:the )?$/i
/** "Use the helper from b.py" only speaks of it, but "Remove the import from b.py" means it. */
const MAY_COMPARE = /\b(?:from|see|with) (?:the )?$/i
/** A file that a sentence calls by less than its name: "the cart module", "the same in cart:". */
const CALLS = /\bthe `?([\w-]+)`? (?:module|file)\b|\b(?:in|to|for) `?([\w-]+)`?[:.]?$/i
/** A sentence about the block above it, up to the name of a file. */
const POINTS_BACK =
  /\b(?:above|preceding|previous|last|that|those|this|these|it)\b.*\b(?:go(?:es)?|belongs?|is|are|was|were|appl(?:y|ies)|put|meant)\b.*\b(?:in|into|to|for) $|\b(?:put|apply) (?:that|those|it|the above)\b|^\W*[(^↑]\W*(?:(?:in|for|file):? )?$/i

/** `current` is the file of the block before. */
export function fileOfBlock(
  block: Block,
  current: string | undefined,
  context: PatchContext,
): string | undefined {
  const { prose, find, line } = block
  const { textOf } = context
  const standing = current ?? context.path
  const isFile = (name: string) => textOf?.(name) !== undefined
  const filled = prose.filter((text) => !/^\s*(?:<\/?\w+>\s*)?$/.test(text))
  const sentences = filled.filter((text) => !FENCE.test(text))
  const opening = filled.slice(-2).findLast((text) => FENCE.test(text))
  // Prose may call a file by the end of its path, unless that is another file's whole path.
  const isSame = (name: string, path: string | undefined) =>
    isFile(name)
      ? plainPath(name) === plainPath(path ?? '')
      : `/${path}`.endsWith(`/${plainPath(name)}`)
  const alone = (text = '') => pathAlone(text, isFile, standing === undefined || find === '')

  const above = alone(sentences.at(-1))
  const fenced = pathInFence(opening ?? '')
  if (above && fenced && !isSame(above, fenced)) throw unclear(line, [above, fenced])
  // "Write util.py" may be a sentence, and "Release Notes.md" a name.
  if (
    above &&
    find === '' &&
    /^\p{Lu}\p{Ll}+ \P{Lu}/u.test(above) &&
    sentences.at(-1)?.trim() === above
  ) {
    throw unclear(line, [`"${above}"`, above.replace(/.* /, '')], 'in backticks')
  }
  if (above ?? fenced) return above ?? fenced

  // A heading names the file until the next one. What follows it may speak of others.
  const heading = sentences.findLastIndex((text) => /^#+ |^\*\*|\./.test(text) && alone(text))
  const presumed = heading === -1 ? standing : alone(sentences[heading])
  const mentions = sentences.slice(heading + 1).flatMap((text) => mentionsIn(text, isFile))
  const pointed = mentions.findLast(({ before }) => POINTS.test(before))
  const rivals = mentions
    .slice(pointed ? mentions.indexOf(pointed) + 1 : 0)
    .filter(({ before }) => !COMPARES.test(before) && !MAY_COMPARE.test(before))
    .map(({ name }) => name)
  const chosen = pointed && !isSame(pointed.name, presumed) ? pointed.name : presumed
  const others = [...new Set(rivals)].filter((name) => !isSame(name, chosen))
  if (others.length === 0) {
    const saysOther =
      !pointed && /\b(?:other|another|second|next) file\b/i.test(sentences.at(-1) ?? '')
    if (saysOther && chosen) throw unclear(line, [chosen, 'another'])
    if (chosen && !pointed && heading === -1) {
      const [, called, ending] = CALLS.exec(sentences.at(-1)?.trim() ?? '') ?? []
      const stem = called ?? ending
      const rival = mentions
        .filter(({ before }) => MAY_COMPARE.test(before))
        .map(({ name }) => name)
        .concat(stem ? chosen.replace(/[^/]*?(?=(?:\.\w+)?$)/, stem) : [])
        .find((name) => !isSame(name, chosen) && find !== '' && fits(textOf?.(name), find))
      if (rival) throw unclear(line, [chosen, rival])
      const isOwn = /^(?:same|whole|entire|current)$/i.test(called ?? '')
      if (called && !isOwn && !chosen.toLowerCase().includes(called.toLowerCase())) {
        throw unclear(line, [chosen, called])
      }
      const isNamed = mentions.some(
        ({ name, before }) =>
          isSame(name, chosen) && !COMPARES.test(before) && !MAY_COMPARE.test(before),
      )
      const hint =
        !block.isFirst &&
        !isNamed &&
        hintOfOtherFile(sentences, opening, chosen, () => textOf?.(chosen))
      if (hint) throw unclear(line, [chosen, hint])
    }
    return heading === -1 && chosen === standing ? current : chosen
  }

  // Only the text can tell now. That it fits the file before is no proof: it may be misquoted.
  const candidates = [...(chosen ? [chosen] : []), ...others]
  const [fitting, ...more] = candidates.filter((name) => fits(textOf?.(name), find))
  const isNamed = fitting !== chosen || pointed !== undefined || heading !== -1
  if (textOf && fitting && more.length === 0 && isNamed) return fitting
  throw unclear(line, candidates)
}

/** Throws if a block only took the file of the one before, and the prose after it names another. */
export function refuseLateNames(
  blocks: readonly PlacedBlock[],
  lines: readonly string[],
  { path, textOf }: PatchContext,
): void {
  const isFile = (name: string) => textOf?.(name) !== undefined
  for (const [at, { line }] of [...blocks, { line: lines.length + 1 }].entries()) {
    refuseWholeFiles(lines, blocks[at - 1]?.end ?? 0, line - 1)
  }
  const isSame = (name: string, file = '') => `/${plainPath(file)}`.endsWith(`/${plainPath(name)}`)
  for (const [at, { prose, find, line, end, file = path, hasHeader }] of blocks.entries()) {
    if (at === 0 || hasHeader || !file || file !== (blocks[at - 1]?.file ?? path)) continue
    if (prose.some((text) => mentionsIn(text, isFile).some(({ name }) => name === file))) continue
    const next = blocks[at + 1]
    const late = lines
      .slice(end, next && next.line - 1)
      .filter((text) => !FENCE.test(text) && !/^(?:diff --git|---|\+\+\+) /.test(text))
      .flatMap((text) => mentionsIn(text, isFile))
      .filter(({ name, before }) => !isSame(name, file) && !COMPARES.test(before))
      .find(({ name, before }) => {
        const mayBeNext = isSame(name, next?.file)
        // Before another block, "this" is that one.
        if (POINTS_BACK.test(mayBeNext ? before.replace(/\b(?:this|these|it)\b/gi, '') : before))
          return true
        return !mayBeNext && find !== '' && fits(textOf?.(name), find)
      })
    if (late) throw unclear(line, [file, late.name])
  }
}

/** A file's whole text under its path is a change too, but in no dialect. */
function refuseWholeFiles(lines: readonly string[], from: number, to: number): void {
  for (let at = from; at < to; at++) {
    const fence = /^\s*(`{3,}|~{3,})(.*)/.exec(lines[at] ?? '')
    // A bare fence right after a block closes that block's.
    if (!fence || (at === from && from > 0 && fence[2]?.trim() === '')) continue
    const end = lines.findIndex((line, later) => later > at && line.trim() === fence[1])
    if (end === -1 || end >= to) return
    const above = lines.slice(from, at).findLast((line) => line.trim() !== '') ?? ''
    const name = pathInFence(lines[at] ?? '') ?? pathAlone(above, () => false, false)
    if (name && EXTENSION.test(name) && end > at + 1) {
      const problem = `this text for ${name} would be left out. Send it as a change in the same dialect`
      throw new PatchSyntaxError(at + 1, problem)
    }
    at = end
  }
}

function fits(text: string | undefined, find: string): boolean {
  if (text === undefined || find === '') return text === undefined && find === ''
  const result = applyEdit(text, [{ find, replaceWith: '' }])
  return result.status !== 'refused' || result.code !== 'no_match'
}

const plainPath = (name: string) => name.replace(/^\.\//, '')

/** Without the quotes, link, tag or line numbers around a path. */
function unwrapped(name: string): string {
  const wrapped =
    /^(?:["'](.+)["']|\[(.+)\]\(.*\)|<\w+ (?:path|name)="(.+)">|<(?:file_?)?path>(.+)<\/\w+>|-- (\S+))$/.exec(
      name,
    )
  return (wrapped?.slice(1).find(Boolean) ?? name).replace(/(?::|#L)\d+(?:[-:]L?\d+)?$/, '')
}

/** The path of a line that holds nothing else but marks such as `###`, `File:` or `**`. */
function pathAlone(line: string, isFile: (name: string) => boolean, isNeeded: boolean) {
  const [, label, written = '', after = ''] =
    /^(?:#+ |\/\/ |<!-- |[-*] |\d+\. )?[*]*((?:file(?:name)?|path)\**: *\**)? *[`*]*(.*?)([`*:]*(?: \(\w[\w ]*\)[*:]*)?(?: -->)?)$/i.exec(
      line.trim(),
    ) ?? []
  const name = isFile(written) ? written : unwrapped(written)
  if (name === '' || /[`*]/.test(name)) return undefined
  if (label || isFile(name)) return name
  if (/\s/.test(name)) {
    // A sentence is not a path, but a path may hold spaces.
    const isMarked = after.startsWith('`') || /^\S*\//.test(name)
    const isSentence =
      after.includes(':') ||
      /\b(?:now|then|next|create|update|edit|add|in|to|the|for|is|file)\s/i.test(name)
    return /^[^,:]*\.\w+$/.test(name) && (isMarked || !isSentence) ? name : undefined
  }
  if (/[.!?,]$|^\W+$|[：。，]/.test(name)) return undefined
  return /[./]/.test(name) ||
    EXTENSION.test(name) ||
    (isNeeded && after === '' && !/^[A-Z][a-z]+$/.test(name))
    ? name
    : undefined
}

/** As in `python:b.py`, `b.py` and `python title="b.py"`. */
function pathInFence(fence: string): string | undefined {
  const info = fence.replace(/^\s*[`~]+/, '').trim()
  const [, quoted, plain] =
    /\b(?:title|file(?:name|path)?|path)=(?:["'](.+?)["']|([^\s}]+))/.exec(info) ?? []
  return (
    quoted ??
    plain ??
    /^(?:[\w+#-]+[: ] *)?(\S*[./]\w+|\w+file)$/.exec(
      info.replace(/^(?:make|docker)file$/i, ''),
    )?.[1]
  )
}

function mentionsIn(sentence: string, isFile: (name: string) => boolean) {
  return [...sentence.matchAll(new RegExp(NAME, 'gu'))].flatMap(({ 0: word, index }) => {
    // Chinese and Japanese put no space around a name.
    const name = isFile(word) ? word : (UNSPACED.exec(word)?.[1] ?? word)
    const isQuoted = sentence[index - 1] === '`'
    const isProduct = !isQuoted && /^[A-Z]\w+\.js$/.test(name)
    const mayBeFile = isQuoted || /[./]|^\p{Lu}/u.test(name)
    const isMention =
      (EXTENSION.test(name) && !isProduct) || /\/.*\.\w+$/.test(name) || (mayBeFile && isFile(name))
    return isMention ? { name, before: sentence.slice(0, index).replace(/[`*"']+$/, '') } : []
  })
}

function unclear(line: number, files: readonly string[], how = 'alone'): PatchSyntaxError {
  const which = files.slice(0, 4).join(' or ')
  return new PatchSyntaxError(
    line,
    `it is unclear whether this block is for ${which}. Put its path ${how} on the line above it`,
  )
}
