// Patches of up to three files, in every dialect, wrapped in prose as models write it. Each file's
// change is a spoiled edit from the edit engine's generator.
import {
  type EditCase,
  generateCase,
  type SourceFile,
} from '../../../edit-engine/test/generator/cases.ts'
import { Random } from '../../../edit-engine/test/generator/random.ts'
import { applyPatch } from '../../src/index.ts'
import type { Case, Files } from './case.ts'

type Part = Pick<EditCase, 'find' | 'replaceWith'> & { file: string; line: number; isNew?: true }

/** Faults of a JSON string, or of a quotation that starts inside a line. A patch has whole lines. */
const NOT_IN_LINES = ['escapeTwice', 'crlfRequest', 'pad', 'flushFirstLine', 'cutToken']
/** Nor does a hunk have these, as its context lines are written once for both sides. */
const NOT_IN_HUNKS = [
  ...NOT_IN_LINES,
  'pasteGutter',
  'gutterInReplacement',
  'flushFind',
  'elide',
  'compactFind',
  'twin',
]

const OPENINGS = [
  '',
  "I'll make the following changes.\n\n",
  "Here's the plan:\n\n- rename it\n- add a guard\n\n",
  'This works on Node.js 22, e.g. in CI.\n\n',
]
const CLOSINGS = [
  '',
  '\nThat should fix it.\n',
  '\nSummary:\n- renamed the value\n+ one new guard\n',
  '\nRun `npm test` to check.\n',
]
const FILLERS = ['', '', 'Next:\n\n', 'Then update the caller:\n\n', 'Also\n\n']

/** Ways to name a block's file. Each gives what stands above the fence, and in its opening. */
const NAMINGS: Record<string, (file: string, previous: string) => [string, string]> = {
  line: (file) => [`${file}\n`, ''],
  bold: (file) => [`**${file}**\n\n`, 'text'],
  heading: (file) => [`### \`${file}\`\n\nRename the value:\n\n`, 'text'],
  label: (file) => [`File: ${file}\n`, ''],
  numbered: (file) => [`1. \`${file}\`:\n`, ''],
  inFence: (file) => ['', `text\n${file}`],
  fenceColon: (file) => ['', `text:${file}`],
  fenceTitle: (file) => ['', `text title="${file}"`],
  sentence: (file) => [`Then in \`${file}\`, swap the name:\n`, 'text'],
  order: (file) => [`Now update ${file}:\n\n`, ''],
  offer: (file) => [`Here are the changes for **${file}**:\n\n`, ''],
  comparison: (file, previous) => [`In \`${file}\`, do the same as in \`${previous}\`:\n`, ''],
}

const linesOf = (text: string) => (text === '' ? [] : text.split('\n'))

/** The lines of a hunk: what both sides start and end with is context. */
function hunkOf({ find, replaceWith }: Part): string {
  const [old, fresh] = [linesOf(find), linesOf(replaceWith)]
  let [head, tail] = [0, 0]
  const most = Math.min(old.length, fresh.length)
  while (head < most && old[head] === fresh[head]) head++
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++
  const marked = (mark: string, lines: string[]) => lines.map((line) => `${mark}${line}\n`).join('')
  return (
    marked(' ', old.slice(0, head)) +
    marked('-', old.slice(head, old.length - tail)) +
    marked('+', fresh.slice(head, fresh.length - tail)) +
    marked(' ', old.slice(old.length - tail))
  )
}

const fenced = (info: string, body: string) => `\`\`\`\`${info}\n${body}\`\`\`\`\n`

/** Each part under its own naming. */
function named(parts: Part[], random: Random, labels: string[], bodyOf: (part: Part) => string) {
  const blocks = parts.map((part, at) => {
    const naming = part.isNew
      ? random.pick(['line', 'bold', 'fenceColon', 'order'])
      : random.pick(Object.keys(NAMINGS))
    labels.push(naming)
    const [above = '', info = ''] =
      NAMINGS[naming]?.(part.file, parts[at - 1]?.file ?? 'README.md') ?? []
    return random.pick(FILLERS) + above + fenced(info, bodyOf(part))
  })
  return blocks.join('\n')
}

const DIALECTS: Record<string, (parts: Part[], random: Random, labels: string[]) => string> = {
  blocks: (parts, random, labels) =>
    named(parts, random, labels, ({ find, replaceWith }) => {
      return `<<<<<<< SEARCH\n${find && `${find}\n`}=======\n${replaceWith}\n>>>>>>> REPLACE\n`
    }),
  bareHunks: (parts, random, labels) =>
    named(parts, random, labels, (part) => `@@ ... @@\n${hunkOf(part)}`),
  diff(parts, random) {
    const [a, b] = random.pick([
      ['a/', 'b/'],
      ['', ''],
    ])
    const diffs = parts.map((part) => {
      const line = Math.max(1, part.line + random.between(-9, 9))
      const header = random.pick(['@@', '@@ ... @@', `@@ -${line},7 +${line},7 @@`])
      return `--- ${part.isNew ? '/dev/null' : a + part.file}\n+++ ${b}${part.file}\n${header}\n${hunkOf(part)}`
    })
    return together(diffs, random, (body) => fenced('diff', body))
  },
  begin(parts, random) {
    const sections = parts.map((part) =>
      part.isNew
        ? `*** Add File: ${part.file}\n${hunkOf(part)}`
        : `*** Update File: ${part.file}\n@@\n${hunkOf(part)}`,
    )
    const envelope = (body: string) => `*** Begin Patch\n${body}*** End Patch\n`
    const wrap = random.pick([
      (text: string) => text,
      (text: string) => fenced('', text),
      (text: string) => `apply_patch <<'EOF'\n${text}EOF\n`,
    ])
    return together(sections, random, (body) => wrap(envelope(body)))
  },
  json(parts, random) {
    const edits = parts.map(({ file, find, replaceWith, isNew }) => ({
      file_path: file,
      old_string: find,
      new_string: isNew ? `${replaceWith}\n` : replaceWith,
    }))
    const groups = random.chance(0.5) ? [edits] : edits
    return groups
      .map((group) => fenced('json', `${JSON.stringify(group, null, 2)}\n`))
      .join('\nAnd:\n\n')
  },
}

function together(bodies: string[], random: Random, wrap: (body: string) => string): string {
  if (random.chance(0.5)) return wrap(bodies.join(''))
  return bodies.map((body) => random.pick(FILLERS) + wrap(body)).join('\n')
}

/** Every fourth seed holds a trap in one file, so that no file may change. */
export function generatePatch(languages: readonly (readonly SourceFile[])[], seed: number): Case {
  const random = new Random(seed)
  const dialect = random.pick(Object.keys(DIALECTS))
  const unfit = dialect === 'json' ? [] : dialect === 'blocks' ? NOT_IN_LINES : NOT_IN_HUNKS
  const draw = (isTrap: boolean): EditCase => {
    const edit = generateCase(languages, random.between(0, 2 ** 28) * 4 + (isTrap ? 3 : 0))
    const isFit = !edit.labels.some((label) => unfit.includes(label)) && !/^````/m.test(edit.before)
    return isFit ? edit : draw(isTrap)
  }
  const count = random.pick([1, 2, 2, 3])
  const trapAt = seed % 4 === 3 ? random.between(0, count - 1) : -1
  const edits = Array.from({ length: count }, (_, at) => draw(at === trapAt))
  const labels = [dialect, ...edits.flatMap((edit) => edit.labels)]
  const [before, after]: [Files, Files] = [{}, {}]
  const parts = edits.map((edit, at): Part => {
    const file = `${random.pick(['', 'src/', 'lib/core/'])}part${at}${/\.\w+$/.exec(edit.path)?.[0] ?? '.txt'}`
    before[file] = edit.before
    after[file] = edit.after ?? edit.before
    const line = edit.before
      .split(edit.find.trim().split('\n')[0] ?? '', 1)
      .join()
      .split('\n').length
    return { ...edit, file, line }
  })
  // The file before a block also holds its text, so a block that strays is written, not refused.
  const [first, second] = parts
  if (first && second && trapAt === -1 && random.chance(0.5)) {
    const file = first.file.replace('part0', 'decoy').replace(/\.\w+$/, '.txt')
    before[file] = `${edits[1]?.before}\nthe end\n`
    after[file] = `${edits[1]?.before}\nthe very end\n`
    if (!/\r/.test(before[file]))
      parts.splice(1, 0, { file, find: 'the end', replaceWith: 'the very end', line: 1 })
    else after[file] = before[file]
  }
  if (dialect !== 'bareHunks' && random.chance(0.2)) {
    parts.push({
      file: 'docs/new.md',
      find: '',
      replaceWith: '# New\n\n- one',
      line: 0,
      isNew: true,
    })
    after['docs/new.md'] = '# New\n\n- one\n'
  }

  let patch = DIALECTS[dialect]?.(parts, random, labels) ?? ''
  if (patch.trimEnd().endsWith('````') && /^````/.test(patch) && random.chance(0.3)) {
    labels.push('inList')
    patch = `1. Apply this:\n\n${patch.replace(/^````[\s\S]*?^````$/gm, (block) => block.replace(/^(?=.)/gm, '   '))}`
  }
  patch = random.pick(OPENINGS) + patch + random.pick(CLOSINGS)
  if (random.chance(0.1)) patch = patch.replace(/\r?\n/g, '\r\n')
  const run: Case['run'] = (changes) => applyPatch(changes, patch)
  return { seed, labels, request: patch, before, run, ...(trapAt === -1 && { after }) }
}
