// A Markdown file's sections. Headings need no grammar: each shows on its own line or the next.
import type { RawMatch } from '../captures.ts'
import { blank } from '../masks/blank.ts'

const FRONT_MATTER = /^(---|\+\+\+)[ \t\r]*\n(?=\S)[\s\S]*?\n\1[ \t\r]*(?=\n|$)/
/** Fenced code, also in a list or a quote, and the HTML blocks in which a blank line ends nothing. */
const LITERAL =
  /^[ \t>]*(?:[-*+] +|\d+[.)] +)?(?:(`{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1`*[ \t\r]*$|(?![\s\S]))|(~{3,}).*\n[\s\S]*?(?:^[ \t>]*\2~*[ \t\r]*$|(?![\s\S])))|^ {0,3}<!--[\s\S]*?(?:-->|(?![\s\S]))|^ {0,3}<(pre|script|style)\b[\s\S]*?(?:<\/\3>|(?![\s\S]))/gm
const HEADING =
  /^ {0,3}(?<marks>#{1,6})[ \t]+(?<title>\S.*)$|(?<=(?<![\s\S])|^[ \t]*\n|^#.*\n) {0,3}(?<underlined>(?![-*+] |\d+[.)] |[<>|])\S.*)\n {0,3}(?<line>=+|-+)[ \t]*$/dgm

/** The text with its front matter, code blocks and comments blanked. */
export function withoutLiterals(text: string): string {
  return text.replace(FRONT_MATTER, blank).replace(LITERAL, blank)
}

/** Matches as a query would give them. A section ends at the next heading of its rank or above. */
export function sectionsOf(text: string): RawMatch[] {
  const open: { rank: number; section: { to: number } }[] = []
  return [...withoutLiterals(text).matchAll(HEADING)].map(({ groups = {}, indices, index }) => {
    const rank = groups.marks?.length ?? (groups.line?.startsWith('=') ? 1 : 2)
    while ((open.at(-1)?.rank ?? 0) >= rank) Object.assign(open.pop()?.section ?? {}, { to: index })
    const section = { name: 'section', from: index, to: text.length }
    open.push({ rank, section })

    const [from = 0, end = 0] = indices?.groups?.title ?? indices?.groups?.underlined ?? []
    const title = text
      .slice(from, end)
      .trimEnd()
      .replace(/[ \t](?:#+|\{#[\w-]+\})$/, '')
      .trimEnd()
    const name = { name: 'name', from, to: from + title.length }
    return { pattern: -1, captures: [section, name, { ...name, name: 'head' }] }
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
