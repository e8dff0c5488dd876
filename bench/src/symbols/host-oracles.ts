// The same for files that hold code of another language, and for documents.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readSource } from '@forge/symbols'
import { requireFrom } from '../packages.ts'
import { lineAt } from './more-oracles.ts'
import { type Oracle, pythonAst, type Tag, typescriptTags } from './oracles.ts'

type Range = [from: number, to: number]
// biome-ignore lint/suspicious/noExplicitAny: the trees of libraries that are installed on demand
type Tree = any

/** Every object in a tree that `JSON.stringify` could print. */
function* nodesOf(node: Tree): Generator<Tree> {
  if (typeof node !== 'object' || !node) return
  yield node
  for (const [key, inner] of Object.entries(node)) if (!/^parent/.test(key)) yield* nodesOf(inner)
}

/** The host's own parser finds the scripts, and TypeScript reads them. */
function scripts(name: string, rangesOf: (text: string) => Range[] | Promise<Range[]>): Oracle {
  const tagsOf = async (file: string) => {
    const text = await readSource(file)
    return (await rangesOf(text)).flatMap(([from, to]) =>
      typescriptTags(file, '\n'.repeat(lineAt(text, from) - 1) + text.slice(from, to)),
    )
  }
  return {
    name: `${name} and TypeScript`,
    tags: async (files) => (await Promise.all(files.map(tagsOf))).flat(),
  }
}

export const vueCompiler = scripts("Vue's compiler", (text) => {
  const { script, scriptSetup } = requireFrom('@vue/compiler-sfc@3.5.22').parse(text).descriptor
  return [script, scriptSetup].filter(Boolean).map(({ loc }) => [loc.start.offset, loc.end.offset])
})

export const svelteCompiler = scripts("Svelte's compiler", (text) => {
  const { module, instance } = requireFrom('svelte@5.43.0', 'svelte/compiler').parse(text, {
    modern: true,
  })
  return [module, instance].filter(Boolean).map(({ content }) => [content.start, content.end])
})

export const astroCompiler = scripts("Astro's compiler", (text) => {
  const { ast } = requireFrom('@astrojs/compiler@2.13.0', '@astrojs/compiler/sync').parse(text, {})
  const bodies = [...nodesOf(ast)].flatMap((node) => {
    if (node.type === 'frontmatter') return node.value
    return node.type === 'element' && node.name === 'script' ? (node.children[0]?.value ?? []) : []
  })
  return bodies.map((body: string) => [text.indexOf(body), text.indexOf(body) + body.length])
})

export const parse5 = scripts('parse5', (text) =>
  [...nodesOf(requireFrom('parse5@8.0.0').parse(text, { sourceCodeLocationInfo: true }))].flatMap(
    (node) => {
      const type = node.attrs?.find?.(({ name }: Tree) => name === 'type')?.value ?? ''
      const body =
        node.nodeName === 'script' &&
        /^$|module|javascript|babel/.test(type) &&
        node.childNodes[0]?.sourceCodeLocation
      return body ? [[body.startOffset, body.endOffset] as Range] : []
    },
  ),
)

/** Each cell that Python parses, on the lines that a read of the notebook shows. */
export const notebookCells: Oracle = {
  name: pythonAst.name,
  async tags(files) {
    const folder = mkdtempSync(join(tmpdir(), 'forge-cells-'))
    const cells = new Map<string, { file: string; above: number }>()
    for (const file of files) {
      let above = 0
      for (const { cell_type, source } of JSON.parse(readFileSync(file, 'utf8')).cells) {
        const text = [source].flat().join('')
        const path = join(folder, `${cells.size}.py`)
        above++
        if (
          cell_type === 'code' &&
          /^\s*(?:def|class) |= lambda/m.test(text) &&
          !/^%%(?!time)/.test(text)
        ) {
          writeFileSync(path, text.replace(/^([ \t]*)[%!].*/gm, '$1pass'))
          cells.set(path, { file, above })
        }
        above += text === '' ? 0 : text.split('\n').length
      }
    }
    const tags = await pythonAst.tags([...cells.keys()])
    rmSync(folder, { recursive: true })
    return tags.map(({ file, name, line }) => {
      const cell = cells.get(file) as { file: string; above: number }
      return { file: cell.file, name, line: cell.above + line }
    })
  },
}

function documents(
  name: string,
  kinds: RegExp,
  read: (text: string) => [name: string, line: number][],
): Oracle {
  const tagsOf = async (file: string): Promise<Tag[]> =>
    read(await readSource(file)).map(([name, line]) => ({ file, name, line }))
  return { name, kinds, tags: async (files) => (await Promise.all(files.map(tagsOf))).flat() }
}

/** Headings are compared by their lines alone, since each side strips markup in its own way. */
export const markdownIt = documents('markdown-it', /section/, (text) => {
  const body = text.replace(/^---\n[\s\S]*?\n---/, (matter) => matter.replace(/./g, ''))
  const tokens: Tree[] = requireFrom('markdown-it@14.1.0')({ html: true }).parse(body, {})
  return tokens
    .filter(({ type, level }) => type === 'heading_open' && level === 0)
    .map(({ map }) => ['', map[0] + 1])
})

const KEYS = /field|object/

export const jsoncParser = documents('jsonc-parser', KEYS, (text) => {
  const keys: [string, number][] = []
  requireFrom('jsonc-parser@3.3.1').visit(text, {
    onObjectProperty: (_: string, offset: number, length: number, line: number) =>
      keys.push([text.slice(offset + 1, offset + length - 1), line + 1]),
  })
  return keys.filter(([key]) => key !== '')
})

export const yamlParser = documents('yaml', KEYS, (text) => {
  const YAML = requireFrom('yaml@2.8.1')
  const lineCounter = new YAML.LineCounter()
  const keys: [string, number][] = []
  for (const document of YAML.parseAllDocuments(text, { lineCounter })) {
    YAML.visit(document, {
      Pair(_: unknown, { key }: Tree) {
        if (key?.source) keys.push([key.source, lineCounter.linePos(key.range[0]).line])
      },
    })
  }
  return keys
})

export const tomlParser = documents('toml-eslint-parser', KEYS, (text) =>
  [...nodesOf(requireFrom('toml-eslint-parser@0.10.0').parseTOML(text).body)]
    .filter(({ type }) => type === 'TOMLKey')
    .map(({ keys, loc }) => [keys.at(-1).name ?? keys.at(-1).value, loc.start.line]),
)
