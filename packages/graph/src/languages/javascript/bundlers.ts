// The aliases of Vite, webpack, SvelteKit and Nuxt. A configuration is a program, and opening a
// repository runs none, so this reads the usual ways of writing a path.
import { append } from '../../collections.ts'
import type { Project } from '../../language.ts'
import { ancestorsOf, folderOf, joinPath, nameOf } from '../../paths.ts'
import type { Packages } from './packages.ts'

export interface Alias {
  /** The name, or its start up to a `/`. With a `$` at its end, only the name. */
  key: string
  /** In the order to try. None if the text does not tell. */
  paths: string[]
  /** It is written as a package's name is, so it may lead to no file of the workspace. */
  isPackage?: boolean | undefined
  config: string
}

const CONFIG =
  /^(?:(?:vite|vitest|electron\.vite|svelte|nuxt|astro|vue|craco|rspack|rsbuild|rollup|next)\.config|webpack)(?:\.[\w-]+)*\.[cm]?[jt]s$/
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|(['"`])(?:\\.|(?!\1)[^\\])*\1|(?<=[:(,]\s?)\/(?:\\.|[^/\\\n])+\/|[^\s]/g
const STRING = /(['"`])((?:\\.|(?!\1)[^\\])*)\1/g
/** What a framework makes when it runs. No file of the workspace stands behind these. */
const VIRTUAL =
  /^\$(?:app|env)\/|^\$service-worker$|^~icons\/|^#(?:app|imports|components|build|vue-router|internal)(?:\/|$)|(?:^|\/)\$types(?:\.js)?$/

export const isVirtual = (spec: string): boolean => VIRTUAL.test(spec)

export class Bundlers {
  /** By the folder of the package that they hold in. */
  readonly #aliases = new Map<string, Alias[]>()

  constructor(project: Project, packages: Packages) {
    for (const config of project.named(CONFIG)) {
      const own = folderOf(config)
      // webpack's files often lie in `build` or `config`.
      const home = nameOf(config).startsWith('webpack')
        ? (packages.scopeOf(config)?.folder ?? '')
        : own
      const text =
        project.metadata(config, (text) =>
          text.replace(TOKEN, (token) => (/^\/[/*]/.test(token) ? ' ' : token)),
        ) ?? ''
      for (const [key, written, isPackage] of [
        ...aliasesIn(text),
        ...defaultsOf(nameOf(config), text),
      ]) {
        const paths = written.flatMap((path) =>
          [...new Set([own, home])].map((folder) => joinPath(folder, path)),
        )
        append(this.#aliases, home, { key, paths, isPackage, config })
      }
    }
  }

  /** Where the aliases of the nearest package that has one for it send a name. */
  mapping(spec: string, from: string): Alias[] {
    if (this.#aliases.size === 0) return []
    for (const folder of ancestorsOf(from)) {
      const found = (this.#aliases.get(folder) ?? []).flatMap((alias) => {
        const key = alias.key.replace(/\/\*?$/, '')
        const fits = key === '' || `${spec}$` === key || `${spec}/`.startsWith(`${key}/`)
        const rest = spec.slice(key.length)
        return fits
          ? { ...alias, paths: alias.paths.map((path) => joinPath(path, rest.replace(/^\//, ''))) }
          : []
      })
      if (found.length > 0) return found
    }
    return []
  }
}

type Written = [key: string, paths: string[], isPackage?: boolean]

/** The aliases that a framework has unasked. */
function defaultsOf(config: string, text: string): Written[] {
  if (config.startsWith('nuxt')) return nuxtAliases(text)
  if (config.startsWith('vue.')) return [['@', ['src']]]
  if (!/\bkit\b|\bsveltekit\(/.test(text)) return []
  return [['$lib', [/\blib\s*:\s*['"]([^'"]+)/.exec(text)?.[1] ?? 'src/lib']]]
}

/** Since Nuxt 4 the sources lie in `app`, if there is one. */
function nuxtAliases(text: string): Written[] {
  const stated = /\bsrcDir\s*:\s*['"]([^'"]+)/.exec(text)?.[1]
  const sources = stated ? [stated] : ['app', '.']
  return [
    ['~', sources],
    ['@', sources],
    ['~~', ['.']],
    ['@@', ['.']],
    ['#shared', ['shared']],
    ['#server', ['server']],
  ]
}

function aliasesIn(text: string): Written[] {
  const tables = [...text.matchAll(/\balias(?:es)?['"]?\s*[:=]\s*(?=[{[])/g)]
  const entries = tables.flatMap(({ 0: head, index }) =>
    itemsAt(text, index + head.length).map((item) => {
      if (!item.startsWith('{')) return /^(\S+?)\s*:([\s\S]*)/.exec(item)?.slice(1) ?? []
      const fields = itemsAt(item, 0)
      return ['find', 'replacement'].map((name) =>
        fields.find((one) => one.startsWith(name))?.replace(/^\w+\s*:\s*/, ''),
      )
    }),
  )
  const set = text.matchAll(/\balias\s*(?:\.set\(|\[)\s*(['"][^'"]+['"])\s*(?:,|\]\s*=)(.*)/g)
  const aliases = [...entries, ...Array.from(set, (match) => match.slice(1))].flatMap(
    ([key, value]): Written[] => {
      // Of a regex, only `/^name\//` says what an alias would.
      const name = key
        ?.replace(/^(['"`])(.*)\1$/, '$2')
        .replace(/^\/\^([\w@~#$\\/-]+?)(?:\\\/)?(?:\(\.[*+]\)\$?)?\/$/, (_, plain) =>
          plain.replaceAll('\\', ''),
        )
      if (
        !name ||
        !value ||
        /^[/[.]/.test(name) ||
        /node_modules|require\.resolve\(['"]\w|^\s*false/.test(value)
      )
        return []
      const path = pathOf(value, text)
      return [[name, path === undefined ? [] : [path], /^\s*['"](?!src\b)[\w@]/.test(value)]]
    },
  )
  // webpack's `resolve.modules` are folders in which any name may lie.
  const folders = [...text.matchAll(/\bmodules\s*:\s*(?=\[[^\]]*node_modules)/g)]
    .flatMap(({ 0: head, index }) => itemsAt(text, index + head.length))
    .flatMap((item) => (item.includes('node_modules') ? [] : (pathOf(item, text) ?? [])))
  return folders.length > 0 ? [...aliases, ['', folders]] : aliases
}

/** The comma-separated items of the brackets that open at `open`. */
function itemsAt(text: string, open: number): string[] {
  const items: string[] = []
  let [depth, start] = [0, open + 1]
  for (const { 0: token, index } of text.slice(open).matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++
    else if (')]}'.includes(token)) depth--
    if (depth > 1 || (depth === 1 && token !== ',')) continue
    items.push(text.slice(start, open + index).trim())
    start = open + index + 1
    if (depth === 0) break
  }
  return items
}

/** Joins the strings of an expression, and of the constants that it names. */
function pathOf(expression: string, text: string, depth = 0): string | undefined {
  const code = expression.replace(/`\$\{([^}]*)\}([^`]*)`/g, "$1, '$2'")
  const parts = [
    ...code.matchAll(new RegExp(`${STRING.source}|(?<![\\w$.])[\\w$]+(?![\\w$.(])`, 'g')),
  ].flatMap(({ 0: word, 2: literal }) => {
    if (literal !== undefined) return literal.replace(/\/?(?:\*|\$1)$/, '')
    if (word === '__dirname') return '.'
    const value = new RegExp(`\\b(?:const|let|var) ${word.replaceAll('$', '\\$')}\\s*=(.*)`).exec(
      text,
    )?.[1]
    return (value && depth < 4 && pathOf(value, text, depth + 1)) || []
  })
  if (parts.length === 0) return /import\.meta\.dirname|process\.cwd/.test(code) ? '.' : undefined
  return joinPath('.', ...parts) || '.'
}
