// A Markdown file's sections. Headings need no grammar: each shows on its own line or the next.
import type { RawMatch } from '../captures.ts'
import { blank } from '../masks/blank.ts'

const FRONT_MATTER = /^(---|\+\+\+)[ \t\r]*\n(?=\S)[\s\S]*?\n\1[ \t\r]*(?=\n|$)/
/** Fenced code, also in a list or a quote, and the HTML blocks in which a blank line ends nothing. */
const LITERAL =
  /^[ \t>]*(?:[-*+] +|\d+[.)] +)?(?:(`{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1`*[ \t\r]*$|(?![\s\S]))|(~{3,}).*\n[\s\S]*?(?:^[ \t>]*\2~*[ \t\r]*$|(?![\s\S])))|^ {0,3}<!--[\s\S]*?(?:-->|(?![\s\S]))|^ {0,3}<(pre|script|style)\b[\s\S]*?(?:<\/\3>|(?![\s\S]))/gm
const HEADING =
  /^ {0,3}(?<marks>#{1,6})[ \t]+(?<title>\S.*)$|(?<=(?<![\s\S])|^[ \t]*\n|^#.*\n) {0,3}(?<underlined>(?![-*+] |\d+[.)] |[<>|])\S.*)\n {0,3}(?<line>=+|-+)[ \t]*$/dgm
const ANCHOR = /^<(a|span|div) (?:id|name)=[^<>]*(?:\/>|><\/\1>)$/

/** The text with its front matter, code blocks and comments blanked. */
export function withoutLiterals(text: string): string {
  return text.replace(FRONT_MATTER, blank).replace(LITERAL, blank)
}

/** Whether a comment's words end what an earlier one began, as `/toc` and `prettier-ignore-end` do. */
export function closesRegion(words: string): boolean {
  return /^\s*(?:\/|end\b|END|#?endregion|tocstop|markdownlint-(?:enable|restore))|[-:_](?:end|stop)\b/i.test(
    words,
  )
}

/** The comments and empty anchors on the lines directly above a heading, from the top. */
function leadsOf(text: string, heading: number): { from: number; to: number }[] {
  const leads: { from: number; to: number }[] = []
  for (let at = heading; at > 1; ) {
    const lineStart = text.lastIndexOf('\n', at - 2) + 1
    const line = text.slice(lineStart, at).trimEnd()
    const to = lineStart + line.length
    const [opener, closer] = line.endsWith('-->') ? ['<!--', '-->'] : ['{/*', '*/}']
    const isComment = line.endsWith(closer)
    if (!isComment && !ANCHOR.test(line)) break
    const from = isComment ? text.lastIndexOf(opener, to) : lineStart
    if (from === -1 || (from > 0 && text[from - 1] !== '\n')) break
    if (
      isComment &&
      (text.indexOf(closer, from) !== to - 3 || closesRegion(text.slice(from + opener.length, to)))
    )
      break
    leads.push({ from, to })
    at = from
  }
  return leads.reverse()
}

/**
 * Matches as a query would give them. A section ends at the next heading of its rank or above, or at
 * what leads that heading.
 */
export function sectionsOf(text: string): RawMatch[] {
  const open: { rank: number; section: { to: number } }[] = []
  return [...withoutLiterals(text).matchAll(HEADING)].flatMap(({ groups = {}, indices, index }) => {
    const rank = groups.marks?.length ?? (groups.line?.startsWith('=') ? 1 : 2)
    const leads = leadsOf(text, index)
    const to = leads[0]?.from ?? index
    while ((open.at(-1)?.rank ?? 0) >= rank) Object.assign(open.pop()?.section ?? {}, { to })
    const section = { name: 'section', from: index, to: text.length }
    open.push({ rank, section })

    const [from = 0, end = 0] = indices?.groups?.title ?? indices?.groups?.underlined ?? []
    const title = text
      .slice(from, end)
      .trimEnd()
      .replace(/[ \t](?:#+|\{#[\w-]+\})$/, '')
      .trimEnd()
    const name = { name: 'name', from, to: from + title.length }
    const comments = leads
      .filter((lead) => text.startsWith('<!--', lead.from))
      .map((lead) => ({ pattern: -1, captures: [{ name: 'comment', ...lead }] }))
    return [...comments, { pattern: -1, captures: [section, name, { ...name, name: 'head' }] }]
  })
}

/** A heading as it reads, without its images, link targets and tags. */
export function titleOf(heading: string): string {
  const plain = heading
    .replace(/!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])|(`+).*?\1|<\/?[a-z][^<>]*>/g, (found) =>
      found.startsWith('`') ? found : '',
    )
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
  return plain.trim() || heading
}

/** The anchor that a link to the heading has, as in `#getting-started`. */
export function anchorOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .trim()
    .replace(/\s/g, '-')
}
