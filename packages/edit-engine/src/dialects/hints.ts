// Prose can turn to another file without naming it: "Now the tests:".

/** Kinds of file: how prose calls each, and what the path of one holds. */
const KINDS: readonly (readonly [RegExp, RegExp])[] = [
  [/\b(?:tests?|specs?|fixtures?|mocks?)\b/i, /test|spec|fixture|mock/i],
  [/\b(?:docs|documentation|manual)\b/i, /doc|\.(?:mdx?|rst)$/i],
  [/\breadme\b/i, /readme/i],
  [/\b(?:changelog|release notes)\b/i, /change|news|release/i],
  [/\b(?:stylesheet|styles|css)\b/i, /style|\.(?:s?css|less|vue|svelte)$/i],
  [/\b(?:manifest|lockfile|workflow)\b/i, /\.(?:json|toml|ya?ml|xml|lock)$/i],
  [/\bmigrations?\b/i, /migrat/i],
  [
    /\b(?:elsewhere|counterpart|sibling|twin|(?:other|another|different|separate) (?:files?|modules?|packages?|cop(?:y|ies)|side))\b/i,
    /^$/,
  ],
]
/** A sentence that only announces its subject: "Now the client:", "Same in the worker:". */
const SUBJECT =
  /(?:^\W*|\b(?:now|next|then|and|finally|lastly|also|in|for|to|update|fix|change|edit),? )(?:the|its|our|their) ((?:[a-z-]+ )??[a-z-]+)(?: too| as well)?(?:[:.*]*$|,)/i
/** What any file may have a part called. */
const PART =
  /^(?:function|method|class|constructor|import|export|call|caller|site|loop|condition|check|guard|branch|body|signature|variable|constant|field|value|name|type|comment|docstring|line|block|statement|return|helper|definition|declaration|usage|use|rest|end|top|bottom|same|fix|change|edit|bug|typo|error|message|logic|case|one|part|file|following)(?:e?s)?$/i
/** A fence's languages, and the extensions that go with them. */
const LANGUAGES = [
  'py python pyi ipynb',
  'js javascript jsx mjs cjs ts typescript tsx mts cts',
  'go golang',
  'rs rust',
  'c h cpp cc hpp',
  'rb ruby',
  'java',
  'css scss',
  'yml yaml',
  'toml',
].map((names) => names.split(' '))

/** The words that suggest a file other than `path`, if the prose before a block has any. */
export function hintOfOtherFile(
  sentences: readonly string[],
  fence: string | undefined,
  path: string,
  textOf: () => string | undefined,
): string | undefined {
  const [said, own] = [/\w+/.exec(fence ?? '')?.[0], /\.(\w+)$/.exec(path)?.[1]].map((name) =>
    LANGUAGES.find((names) => names.includes(name?.toLowerCase() ?? '')),
  )
  if (said && own && said !== own) return `a .${said[0]} file`

  const prose = sentences.join('\n').replace(/`[^`\n]*`/g, '``')
  if (/\b(?:same|this) file\b/i.test(sentences.at(-1) ?? '')) return undefined
  for (const [called, paths] of KINDS) {
    const word = paths.test(path) ? undefined : called.exec(prose)?.[0]
    if (word) return `"${word}"`
  }
  const subject = SUBJECT.exec(sentences.at(-1)?.trim() ?? '')?.[1]?.toLowerCase()
  const noun = subject?.split(' ').at(-1)
  if (!noun || PART.test(noun)) return undefined
  const stem = noun.replace(/s$/, '')
  const isOwn = [path, textOf() ?? ''].some((text) => text.toLowerCase().includes(stem))
  return isOwn ? undefined : `"the ${subject}"`
}
