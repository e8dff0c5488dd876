import { splitQuoted } from './keys.ts'

const MAX_COMMENT_LENGTH = 300
const COMMENT = /(?:\/\/+|\/\*+|<!--|(?:^|\s)(?:#+|--|;+|%+)(?=[\s.…]))(.*?)(?:\*\/|-->|$)/
const CODE =
  '(?:code|file|function|method|class|body|implementation|logic|content|line|import|field|' +
  'test|case|prop|propert(?:y|ie)|component|config|configuration|setting|handler|route|' +
  'step|rule|style|section|block|module|stuff|setup|option|member|entr(?:y|ie)|item)s?'
const LEFT_OUT = '(?:existing|previous|original|remaining|other|same|unchanged|old|more)'
const AS_IT_WAS =
  '(?:(?:is|are|remains?|stays?|left|kept) )?(?:unchanged|untouched|omitted|elided|as (?:before|(?:it )?(?:is|was)|above|they (?:are|were))|intact|(?:the )?same(?: as (?:before|above))?)'

/** Whole comments that say nothing but "the old code goes here". */
const PLACEHOLDERS = [
  `(?:keep |the |your |all )*(?:(?:rest|remainder) of (?:the |your )?(?:\\w+ )?|${LEFT_OUT} (?:\\w+ )?)${CODE}(?: (?:goes )?here| continues| follows| below| above| ${AS_IT_WAS})?`,
  `(?:the )?(?:rest|remainder|everything else|${CODE})(?: of (?:\\w+ ?){1,3})? ?${AS_IT_WAS}`,
  `(?:\\S+ ){0,3}(?:rest|remainder|everything|all|${LEFT_OUT}|${CODE}) (?:\\S+ ){0,5}${AS_IT_WAS}(?: here| below| above)?`,
  `${AS_IT_WAS}|no changes?(?: here| below| above)?|snip|etc|(?:[\\w ]+ )?(?:omitted|truncated) for brevity`,
].map((pattern) => new RegExp(`^(?:${pattern})$`, 'i'))

/** Beside an ellipsis, one of these words is enough. */
const HINT =
  /\b(?:rest|remain\w*|existing|unchanged|same|previous|original|omitted|other|etc|as before|keep)\b/i

export function isEllipsis(line: string): boolean {
  return /^(?:\.\.\.|…)$/.test(line.trim())
}

/** A line that holds nothing but a placeholder comment. A sentence that starts with dots may be real. */
export function isPlaceholderLine(line: string): boolean {
  if (!/^\s*(?:\{?\/[/*]|<!--|[#;%]|--|[[(]?(?:\.\.\.|…))/.test(line)) return false
  const isSentence = (line.match(/\w+/g)?.length ?? 0) > 3 && !/(?:\.\.\.|…)\W*$/.test(line)
  return hasPlaceholder(line) && (!isSentence || HINT.test(line) || !/\.\.\.|…/.test(line))
}

/** Whether the line has a comment such as `// ... rest unchanged`. */
export function hasPlaceholder(line: string): boolean {
  if (line.length > MAX_COMMENT_LENGTH || isEllipsis(line)) return false
  const code = splitQuoted(line.trim())
    .map((part) => (part.quoted ? '""' : part.text))
    .join('')
  if (/\{\s*(?:\.\.\.|…)\s*\}/.test(code)) return true
  const uncommented = /^[[(]?(?:\.\.\.|…)(?:\s.*|[\])])$/.test(code) ? code : undefined
  const comment = uncommented ?? COMMENT.exec(code)?.[1]
  if (comment === undefined) return false

  const bare = comment.replace(/[()[\]<>]/g, '').trim()
  const words = bare
    .replace(/\.{2,}|…|[,.:]/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
  const opens = /^(?:\.\.\.|…)/.test(bare)
  const closes = /(?:\.\.\.|…)$/.test(bare)
  // "... and then" continues the comment above it.
  if (opens && (closes || !/^(?:and|but|or|then|so)\b/i.test(words))) return true
  if ((opens || closes) && HINT.test(words) && words.split(' ').length <= 8) return true
  return PLACEHOLDERS.some((pattern) => pattern.test(words))
}
