import type { Step, TargetStep } from '../types.ts'
import { lengthBeforeBullets } from './bullets.ts'
import {
  FENCE,
  fileOfBlock,
  type PatchContext,
  type PlacedBlock,
  refuseLateNames,
} from './naming.ts'
import {
  type FilePatch,
  hunkStep,
  PatchSyntaxError,
  patchLines,
  refuseStrayChange,
  withoutTrailingEmpty,
} from './patch.ts'

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/
const NO_FILE = '/dev/null'

interface Hunk {
  header: string
  marked: string[]
  /** The header's line in the patch. */
  line: number
}

interface FileDiff {
  from?: string | undefined
  to?: string | undefined
  /** Opened by `diff --git`, so `---` and `+++` may still follow. */
  awaitsNames?: boolean
  isPrefixed?: boolean
  isRename?: boolean
  executable?: true
  /** It has Git's `index` line. */
  generated?: boolean
  hunks: Hunk[]
  line: number
}

/** Reads a unified diff. Its line numbers and counts may be wrong or missing: the text decides. */
export function parseUnifiedDiff(given: string, context: PatchContext = {}): FilePatch[] {
  const patch = withHunkHeaders(given)
  const lines = patchLines(patch)
  // Git's own lines end in LF, so every CR in its hunks is the file's.
  const gitLines = /^[^\r]*\n/.test(patch) ? patch.split('\n') : lines
  const isMail = /^(?:From|commit) [\da-f]{40}/.test(patch)
  const diffs: FileDiff[] = []
  const open = (at: number): FileDiff => {
    const diff = { hunks: [], line: at + 1 }
    diffs.push(diff)
    return diff
  }
  const blocks: PlacedBlock[] = []
  let proseStart = 0
  let inFence = false
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? ''
    const current = diffs.at(-1)
    if (line.startsWith('diff --git ')) {
      Object.assign(open(at), gitNames(line), { awaitsNames: true })
    } else if (startsFile(lines, at)) {
      const diff = current?.awaitsNames && current.hunks.length === 0 ? current : open(at)
      const [toLine = '', header = ''] = lines.slice(++at, at + 2)
      Object.assign(diff, namesOf(line.slice(4), toLine.slice(4), diff.isPrefixed))
      if (isAtEpoch(line) && header.startsWith('@@ -0,0 ')) diff.from = NO_FILE
      else if (isAtEpoch(toLine) && header.includes(' +0,0 @@')) diff.to = NO_FILE
      diff.awaitsNames = false
      proseStart = at + 1
    } else if (line.startsWith('@@')) {
      let end = hunkEnd(lines, at, current?.generated === true)
      if (!inFence)
        end = at + 1 + lengthBeforeBullets(lines.slice(at + 1, end), countsOf(line), at + 1)
      const marked = withoutTrailingEmpty(
        (current?.generated ? gitLines : lines).slice(at + 1, end),
      )
      const hunk = { header: line, marked, line: at + 1 }
      const stopsEarly = inFence && !/^\s*(?:```|~~~|diff |--- |@@|$)/.test(lines[end] ?? '')
      if (current?.from === NO_FILE && (marked.length === 0 || stopsEarly)) {
        throw new PatchSyntaxError(end + 1, 'each line of a new file starts with "+"')
      }
      if (current?.generated && end === lines.length) refuseCutOff(hunk)
      // After prose, a hunk with no file's header may be for another file than the last.
      const block = {
        prose: lines.slice(proseStart, at),
        find: toStep(hunk).find,
        line: at + 1,
        isFirst: blocks.length === 0,
      }
      const isBare = !current?.awaitsNames && block.prose.some((text) => text.trim() !== '')
      const to = isBare ? fileOfBlock(block, current?.to, context) : current?.to
      const diff = current && to === current.to ? current : Object.assign(open(at), { to })
      diff.hunks.push(hunk)
      blocks.push({ ...block, end, file: to, hasHeader: !isBare && to !== undefined })
      at = end - 1
      proseStart = end
    } else {
      if (FENCE.test(line)) inFence = !inFence
      readExtendedHeader(line, at, current)
      // A mailed commit's message may quote anything.
      if (!isMail) refuseStrayChange(line, at)
      if (/^```(?:diff|patch)\b/.test(line) && /^(?:[ +]|-(?!-- ))/.test(lines[at + 1] ?? '')) {
        throw new PatchSyntaxError(
          at + 2,
          'these lines need "--- FILE", "+++ FILE" and "@@" above them',
        )
      }
    }
  }
  if (diffs.length === 0) throw new PatchSyntaxError(1, 'expected "--- FILE" or "@@"')
  refuseLateNames(blocks, lines, context)
  return diffs.map((diff) => toFilePatch(diff, context))
}

/** Under the names of one file, the first hunk may lack its `@@`, and a deletion any hunk. */
function withHunkHeaders(patch: string): string {
  if (/^index [\da-f]+\.\./m.test(patch)) return patch
  const names =
    /^--- (?:(?:a\/)?(\S+[./]\w+)\r?\n\+\+\+ (?:(?:b\/)?\1|\/dev\/null)|\/dev\/null\r?\n\+\+\+ \S+)(?=(\r?\n)(?!\s*@@)|(?![\s\S]))/gm
  return patch.replace(names, (both, _, ending = '\n') => `${both}${ending}@@`)
}

function countsOf(header: string) {
  const [whole, , old = '1', , fresh = '1'] = HUNK_HEADER.exec(header) ?? []
  return whole === undefined ? undefined : { old: Number(old), fresh: Number(fresh) }
}

/** So `diff -N` dates a file that does not exist. */
const isAtEpoch = (line: string) => Date.parse(/\t(.+)/.exec(line)?.[1] ?? '') === 0

function startsFile(lines: readonly string[], at: number): boolean {
  const [from = '', to = '', next = ''] = lines.slice(at, at + 3)
  return from.startsWith('--- ') && to.startsWith('+++ ') && next.startsWith('@@')
}

/** Git opens each file with `diff`, so there `--- a` can only be the removal of `-- a`. */
function hunkEnd(lines: readonly string[], header: number, generated: boolean): number {
  let end = header + 1
  while (/^(?:[ +\\-]|$)/.test(lines[end] ?? '@') && (generated || !startsFile(lines, end))) {
    // The signature of a mailed patch.
    if (lines[end] === '-- ' && /^\d/.test(lines[end + 1] ?? '')) return end
    if (
      !generated &&
      /^\+{3} \S*[./]\w/.test(lines[end] ?? '') &&
      lines[end + 1]?.startsWith('@@')
    ) {
      throw new PatchSyntaxError(end + 1, 'this "+++ FILE" needs "--- FILE" above it')
    }
    end++
  }
  // Marked lines after an unmarked one would be dropped in silence.
  for (let at = end; at < lines.length; at++) {
    const line = lines[at] ?? ''
    if (/^(?:@@|diff |```|Index: |From \w{40})/.test(line) || startsFile(lines, at)) break
    if (/^[+-]/.test(line)) {
      throw new PatchSyntaxError(end + 1, 'each line of a hunk starts with " ", "-" or "+"')
    }
  }
  return end
}

/** Git counts rightly, so a last hunk that stops short in the middle of a change has lost lines. */
function refuseCutOff({ header, marked, line }: Hunk): void {
  const [, , removed = '1', , added = '1'] = HUNK_HEADER.exec(header) ?? []
  const isShort = (count: string, otherMark: string) =>
    marked.filter((text) => !text.startsWith(otherMark)).length < Number(count)
  if (/^[+-]/.test(marked.at(-1) ?? '') && isShort(removed, '+') && isShort(added, '-')) {
    throw new PatchSyntaxError(line, 'this hunk has fewer lines than it counts; it may be cut off')
  }
}

function readExtendedHeader(line: string, at: number, diff: FileDiff | undefined): void {
  if (/^(?:GIT binary patch|Binary files .* differ)/.test(line)) {
    throw new PatchSyntaxError(at + 1, 'a binary change cannot be applied as text')
  }
  if (!diff?.awaitsNames) return
  if (/^(?:old mode|copy from|new file mode 1[26]0000)/.test(line)) {
    throw new PatchSyntaxError(at + 1, 'modes, copies and links are not supported; use git apply')
  }
  if (/^index [\da-f]+\.\./.test(line)) diff.generated = true
  if (line.startsWith('new file mode')) diff.from = NO_FILE
  if (line === 'new file mode 100755') diff.executable = true
  if (line.startsWith('deleted file mode')) diff.to = NO_FILE
  const [, side, name = ''] = /^rename (from|to) (.+)/.exec(line) ?? []
  if (side) Object.assign(diff, { [side]: unquote(name), isRename: true })
}

function gitNames(line: string) {
  // With diff.mnemonicPrefix, the letters stand for commit, index, object and work tree.
  const [, from = '', , to = ''] =
    /^diff --git ("?([aciow])\/.*) ("?(?!\2)[bciow]\/.*)$/.exec(line) ?? []
  if (from !== '') return { ...namesOf(from, to, true), isPrefixed: true }
  // With --no-prefix, the name stands twice.
  const name = /^diff --git (.+) \1$/.exec(line)?.[1]
  return name === undefined ? {} : namesOf(name, name)
}

function namesOf(
  fromField: string,
  toField: string,
  isPrefixed = false,
): { from: string; to: string } {
  const nameIn = (field: string) =>
    unquote(
      field
        .replace(/\t.*| +\((?:original|modified|old|new|before|after|updated)\)\s*$/i, '')
        .trim(),
    ).replace(/^[ab]?\/?dev\/null$/, NO_FILE)
  const [from, to] = [nameIn(fromField), nameIn(toField)]
  const hasPrefixes =
    isPrefixed ||
    ((from === NO_FILE || from.startsWith('a/')) && (to === NO_FILE || to.startsWith('b/')))
  const bare = (name: string) => (hasPrefixes && name !== NO_FILE ? name.slice(2) : name)
  return { from: bare(from), to: bare(to) }
}

/** Git quotes unusual names as C does, with UTF-8 bytes in octal. */
function unquote(name: string): string {
  if (!/^".*"$/.test(name)) return name
  const encoded = name.slice(1, -1).replace(/\\([0-3][0-7]{2}|.)|%/g, (whole, code = whole) => {
    if (code.length === 3) return `%${Number.parseInt(code, 8).toString(16).padStart(2, '0')}`
    return encodeURIComponent(code === 't' ? '\t' : code)
  })
  try {
    return decodeURIComponent(encoded)
  } catch {
    return name
  }
}

/** Outside Git, a header's two names may differ though one file is meant, as `a.py` and `a.py.new` do. */
function targetOf({ from, to, line }: FileDiff, { textOf }: PatchContext): string | undefined {
  if (!textOf || from === undefined || to === undefined) return to
  const exists = (path: string) => textOf(path) !== undefined
  const below = (path: string) => path.slice(path.indexOf('/') + 1)
  const isTwin = below(from) === below(to)
  if (exists(to)) {
    if (isTwin || from.startsWith(to) || from.endsWith(`/${to}`) || !exists(from)) return to
    throw new PatchSyntaxError(line, `this diff names two files, ${from} and ${to}. Name one twice`)
  }
  if (to.startsWith(`${from}.`) && exists(from)) return from
  return isTwin && /^(?:[ab]|new|modified)\//.test(to) && exists(below(to)) ? below(to) : to
}

function toFilePatch(diff: FileDiff, context: PatchContext): FilePatch {
  const { from, hunks, isRename, executable, generated, line } = diff
  const isUpdate = !isRename && from !== NO_FILE && diff.to !== NO_FILE
  const to = isUpdate ? targetOf(diff, context) : diff.to
  const isMissing = () => to !== undefined && context.textOf && context.textOf(to) === undefined
  const isNew =
    isUpdate &&
    hunks.length === 1 &&
    hunks[0]?.header.startsWith('@@ -0,0 +1') &&
    !generated &&
    isMissing()
  const whole = (side: 'find' | 'replaceWith') => hunks.map((hunk) => toStep(hunk)[side]).join('')
  if (from === NO_FILE || isNew) {
    return {
      kind: 'create',
      path: to,
      content: whole('replaceWith'),
      ...(executable && { executable }),
    }
  }
  if (to === NO_FILE && from !== undefined) {
    return {
      kind: 'delete',
      path: from,
      ...(hunks.some(({ marked }) => marked.length > 0) && { content: whole('find') }),
    }
  }

  let growth = 0
  const steps = hunks.flatMap((hunk): Step[] => {
    const step = toStep(hunk)
    if (generated) step.hunk = { ...step.hunk, generated }
    const placed =
      step.find === '' && !step.hunk?.atEnd ? bareInsertion(hunk, step.replaceWith, growth) : step
    growth += step.replaceWith.split('\n').length - step.find.split('\n').length
    return step.find === step.replaceWith ? [] : [placed]
  })
  if (isRename && to !== undefined) return { kind: 'update', path: from, moveTo: to, steps }
  if (steps.length === 0) throw new PatchSyntaxError(line, 'this part of the diff changes nothing')
  return { kind: 'update', path: to, steps }
}

function toStep({ header, marked }: Hunk): TargetStep {
  const line = HUNK_HEADER.exec(header)?.[1]
  const lines = marked.filter((text) => !text.startsWith('\\'))
  // "\ No newline at end of file" speaks of the line above it.
  const unended = marked.flatMap((text, at) => (text.startsWith('\\') ? [marked[at - 1]?.[0]] : []))
  const step = hunkStep(lines, { ...(line && { line: Number(line) }), atEnd: unended.length > 0 })
  if (unended.some((mark) => mark !== '+')) step.find = step.find.slice(0, -1)
  if (unended.some((mark) => mark !== '-')) step.replaceWith = step.replaceWith.slice(0, -1)
  return step
}

/** With no context, only the numbers place a hunk. They are trusted if they add up. */
function bareInsertion({ header, marked, line }: Hunk, text: string, growth: number): Step {
  const [, after, removed, start, added = '1'] = HUNK_HEADER.exec(header) ?? []
  const count = marked.filter((each) => each.startsWith('+')).length
  const addsUp = Number(start) === Number(after) + growth + 1 && Number(added) === count
  if (removed === '0' && addsUp) return { after: Number(after), text }
  throw new PatchSyntaxError(line, 'this hunk only adds lines, and needs a line of context')
}
