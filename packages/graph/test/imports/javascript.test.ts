import { describe, expect, it } from 'vitest'
import { aliasesOf } from '../../src/index.ts'
import { graphOf, lines, linksOf } from './support.ts'

describe('what counts as a reference', () => {
  it('finds every form, and none in a comment, a string or a template', async () => {
    const graph = await graphOf({
      'main.ts': lines(
        '/// <reference path="a.ts" />',
        "import d, { x as y } from './a'",
        "export * from './a'",
        "export {} from './a'",
        "import e = require('./a')",
        "const { x } = require('./a')",
        "const late = await import('./a')",
        "type F = (this: import('./a').T) => void",
        'import(`./${name}`)',
        'require(name)',
        "// import './no'; require('./no')",
        "const text = `import('./no') require('./no')` + \"require('./no')\"",
      ),
      'a.ts': '',
    })

    expect(graph.dependencies('main.ts').map(({ line, kind }) => `${line} ${kind}`)).toEqual([
      '1 reference',
      '2 import',
      '3 export',
      '4 export',
      '5 require',
      '6 require',
      '7 dynamic_import',
      '8 import_type',
    ])
    expect(graph.dependencies('main.ts')[1].bindings).toEqual([
      { imported: 'default', local: 'd' },
      { imported: 'x', local: 'y' },
    ])
    expect(linksOf(graph, 'main.ts').slice(8)).toEqual([
      '9 `./${name}`: non_literal',
      '10 name: non_literal',
    ])
  })

  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a BOM', (text) => `\uFEFF${text}`],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('reads sources and configuration saved with %s', async (_, save) => {
    const graph = await graphOf({
      'tsconfig.json': save(lines('// é', '{"compilerOptions": {"paths": {"@/*": ["./*"]},},}')),
      'main.ts': save(lines('// 😀 é', '', "import '@/a'", "const b = require('./a')")),
      'a.ts': '',
    })
    expect(linksOf(graph, 'main.ts')).toEqual(['3 a.ts', '4 a.ts'])
  })

  it('keeps the imports on both sides of a syntax error, and reports it', async () => {
    const graph = await graphOf({
      'main.js': lines("import './a'", 'let x = ;', "// import './no'", "import { b } from './a'"),
      'a.js': 'if (done) return\n',
    })
    expect(linksOf(graph, 'main.js')).toEqual(['1 a.js', '4 a.js'])
    expect(graph.issues).toMatchObject([{ path: 'main.js', reason: 'partial_parse', line: 2 }])
    expect(graph.coverage).toMatchObject({ partialFiles: 1, incomplete: true })
  })

  it.each([
    ['brackets', `x = ${'('.repeat(200_000)}1${')'.repeat(200_000)}`],
    ['conditionals', `x = ${'a ? "b" : '.repeat(200_000)}1`],
    ['arrows', `x = ${'a => '.repeat(200_000)}1`],
    ['else-ifs', `${'if (a) { b; } else '.repeat(200_000)}{}`],
    ['elements', `x = ${'<a>;'.repeat(200_000)}${'</a>'.repeat(200_000)}`],
    ['keywords', `x = ${'typeof '.repeat(500_000)}1`],
  ])('reports deeply nested %s, and reads the other files', async (_, text) => {
    const graph = await graphOf({ 'a.js': "import './z'", 'deep.js': text, 'z.js': "import './a'" })
    expect(graph.issues).toMatchObject([{ path: 'deep.js', reason: 'parse_failed' }])
    expect([linksOf(graph, 'a.js'), linksOf(graph, 'z.js')]).toEqual([['1 z.js'], ['1 a.js']])
  })

  it('blames only the files that overflow the parser, among many', async () => {
    const isDeep = (at) => at % 70 === 1
    const files = Array.from({ length: 150 }, (_, at) => [
      `${at}.js`,
      isDeep(at) ? '['.repeat(100_000) : "import './hub'",
    ])
    const graph = await graphOf({ ...Object.fromEntries(files), 'hub.js': '' })
    expect(graph.issues.map(({ path }) => path)).toEqual(['1.js', '141.js', '71.js'])
    expect(graph.referrers('hub.js')).toHaveLength(147)
  })

  it('reads a file whose strings hold thousands of open brackets', async () => {
    const graph = await graphOf({ 'a.js': `import './b'\nx = "${'('.repeat(9000)}"`, 'b.js': '' })
    expect(linksOf(graph, 'a.js')).toEqual(['1 b.js'])
  })

  it('reports a source over 8 MiB and still lets others refer to it', async () => {
    const graph = await graphOf({ 'big.js': ' '.repeat(2 ** 23 + 1), 'a.js': "import './big'" })
    expect(graph.issues).toMatchObject([{ path: 'big.js', reason: 'file_too_large' }])
    expect(graph.referrers('big.js')).toEqual(['a.js'])
  })
})

describe('relative names', () => {
  it('completes extensions and folders, and lets TypeScript prefer its sources', async () => {
    const imports = lines(
      "import './a.js'",
      "import './lib'",
      "import './data.json'",
      "import './note.txt?raw'",
      "import './gone'",
      "import '../out'",
      "import 'fs'",
      "import 'react'",
    )
    const graph = await graphOf({
      'main.ts': imports,
      'main.mjs': imports,
      'a.ts': '',
      'a.js': '',
      'lib/index.tsx': '',
      'data.json': {},
      'note.txt': '',
    })
    const rest = [
      '2 lib/index.tsx',
      '3 data.json',
      '4 note.txt',
      '5 ./gone: missing_target',
      '6 ../out: outside_root',
      '7 fs: external_package',
      '8 react: external_package',
    ]
    expect(linksOf(graph, 'main.ts')).toEqual(['1 a.ts', ...rest])
    expect(linksOf(graph, 'main.mjs')).toEqual(['1 a.js', ...rest])
  })

  it('tells a folder from a file of the same name', async () => {
    const graph = await graphOf({
      'lib/main.js': lines("require('.')", "require('../lib')", "require('..')"),
      'lib.js': '',
      'lib/index.js': '',
      'index.js': '',
    })
    expect(linksOf(graph, 'lib/main.js')).toEqual(['1 lib/index.js', '2 lib.js', '3 index.js'])
  })
})

describe('projects', () => {
  const aliased = (target, more = {}) => ({
    compilerOptions: { paths: { '@/*': [target] } },
    ...more,
  })

  it('inherits paths and baseUrl, tries targets in order and names the file that set them', async () => {
    const graph = await graphOf({
      'config/base.json': {
        compilerOptions: { baseUrl: '../src', paths: { '@/*': ['gen/*', '*'], '@/b': ['a'] } },
      },
      'tsconfig.json': { extends: ['@preset/not-installed', './config/base'] },
      'src/main.ts': lines("import '@/a'", "import '@/b'", "import 'b'", "import '@/none'"),
      'src/a.ts': '',
      'src/b.ts': '',
    })
    expect(linksOf(graph, 'src/main.ts')).toEqual([
      '1 src/a.ts',
      '2 src/a.ts',
      '3 src/b.ts',
      '4 @/none: missing_target',
    ])
    expect(graph.dependencies('src/main.ts').map(({ evidence }) => evidence)).toMatchObject([
      { basis: 'tsconfig_paths', config: 'config/base.json' },
      { basis: 'tsconfig_paths' },
      { basis: 'tsconfig_baseUrl' },
    ])
  })

  it('spreads membership along imports, and is not certain of a file outside the project', async () => {
    const graph = await graphOf({
      'tsconfig.json': aliased('./src/*', { files: ['main.ts'] }),
      'main.ts': "import './reached'",
      'reached.ts': "import '@/a'",
      'stray.ts': "import '@/a'",
      'src/a.ts': '',
    })
    expect(linksOf(graph, 'reached.ts')).toEqual(['1 src/a.ts'])
    expect(linksOf(graph, 'stray.ts')).toEqual(['1 src/a.ts?'])
  })

  it.each([
    ['*a*a*a*a*a*a*a*a*b', `${'a'.repeat(60)}.ts`, false],
    ['*a*a*a*a*a*a*a*a*b.ts', `${'a'.repeat(60)}b.ts`, true],
    [`${'**/a/'.repeat(10)}b.ts`, `${'a/'.repeat(40)}c.ts`, false],
    ['**/x*y/**/m?in.ts', 'xz/xzyy/lib/main.ts', true],
    ['lib/**', 'lib/deep/main.ts', true],
    ['lib/*.ts', 'lib/deep/main.ts', false],
  ])('matches the include %s at once', async (glob, file, isIncluded) => {
    const graph = await graphOf({
      'tsconfig.json': aliased('./src/*', { include: [glob] }),
      [file]: "import '@/a'",
      'src/a.ts': '',
    })
    expect(linksOf(graph, file)).toEqual([isIncluded ? '1 src/a.ts' : '1 src/a.ts?'])
  })

  it('does not choose between two projects that disagree', async () => {
    const graph = await graphOf({
      'tsconfig.web.json': aliased('./web/*', { include: ['shared'] }),
      'tsconfig.node.json': aliased('./node/*', { include: ['shared'] }),
      'shared/main.ts': "import '@/a'",
      'web/a.ts': '',
      'node/a.ts': '',
    })
    expect(linksOf(graph, 'shared/main.ts')).toEqual(['1 @/a: ambiguous_target'])
  })

  it('reports cyclic and broken configuration, and still resolves relative names', async () => {
    const graph = await graphOf({
      'tsconfig.json': { extends: './tsconfig.b.json' },
      'tsconfig.b.json': { extends: './tsconfig.json' },
      'package.json': '{"name": ',
      'pnpm-workspace.yaml': 'packages: [',
      'main.ts': lines("import './a'", "import '@/a'"),
      'a.ts': '',
    })
    expect(linksOf(graph, 'main.ts')).toEqual(['1 a.ts', '2 @/a: unsupported_config'])
    expect(graph.issues.map(({ reason }) => reason)).toEqual(Array(3).fill('metadata_parse'))
  })

  it('follows rootDirs, moduleSuffixes and ambient modules', async () => {
    const graph = await graphOf({
      'tsconfig.json': {
        compilerOptions: { rootDirs: ['src', 'gen'], moduleSuffixes: ['.ios', ''] },
      },
      'src/main.ts': lines("import './api'", "import './view'", "import 'legacy'"),
      'gen/api.ts': '',
      'src/view.ios.ts': '',
      'src/view.ts': '',
      'types.d.ts': "declare module 'legacy' {}",
    })
    expect(linksOf(graph, 'src/main.ts')).toEqual([
      '1 gen/api.ts',
      '2 src/view.ios.ts',
      '3 types.d.ts?',
    ])
  })
})

describe('packages', () => {
  const dual = {
    'pnpm-workspace.yaml': lines('packages:', '  - packages/*', "  - '!packages/out'"),
    'packages/lib/package.json': {
      name: '@x/lib',
      exports: {
        '.': { import: './esm.js', require: './cjs.js' },
        './tools/*': './src/*.js',
        './built': './dist/built.js',
      },
      imports: { '#own': './src/a.js' },
    },
    'packages/lib/esm.js': lines("import '#own'", "import '@x/lib/tools/a'"),
    'packages/lib/cjs.js': '',
    'packages/lib/src/a.js': '',
    'packages/lib/src/built.ts': '',
    'packages/out/package.json': { name: 'out' },
    'packages/out/index.js': '',
  }

  it('resolves workspace members with nothing installed', async () => {
    const graph = await graphOf({
      ...dual,
      'app.js': lines(
        "import '@x/lib'",
        "require('@x/lib')",
        "import '@x/lib/built'",
        "import '@x/lib/src/a.js'",
        "import 'out'",
      ),
      'undecided.ts': "import '@x/lib'",
    })
    expect(linksOf(graph, 'app.js')).toEqual([
      '1 packages/lib/esm.js',
      '2 packages/lib/cjs.js',
      '3 packages/lib/src/built.ts?',
      '4 @x/lib/src/a.js: missing_target',
      '5 out: external_package',
    ])
    expect(linksOf(graph, 'undecided.ts')).toEqual([
      '1 packages/lib/esm.js?',
      '1 packages/lib/cjs.js?',
    ])
    expect(linksOf(graph, 'packages/lib/esm.js')).toEqual([
      '1 packages/lib/src/a.js',
      '2 packages/lib/src/a.js',
    ])
  })

  it('uses main, and leaves a name that two packages share unresolved', async () => {
    const graph = await graphOf({
      'package.json': { workspaces: ['*'] },
      'a/package.json': { name: 'twin' },
      'b/package.json': { name: 'twin' },
      'c/package.json': { name: 'plain', main: 'start' },
      'c/start.js': '',
      'app.js': lines("require('twin')", "require('plain')"),
    })
    expect(linksOf(graph, 'app.js')).toEqual(['1 twin: ambiguous_target', '2 c/start.js'])
  })
})

describe('pages and components', () => {
  it('reads scripts in order, but not those in comments, templates or data blocks', async () => {
    const graph = await graphOf({
      'web/index.html': lines(
        '<!-- <script src="no.js"></script> -->',
        '<SCRIPT SRC="my%20lib.js?v=2" defer></SCRIPT>',
        '<script type="module">',
        "  import './app.js'",
        '</script>',
        '<script type="application/json">{"a": }</script><template><script src="no.js"></script></template>',
        '<script src="https://example.invalid/x.js"></script>',
        '<script src="/app.js"></script>',
      ),
      'web/my lib.js': '',
      'web/app.js': '',
    })
    expect(linksOf(graph, 'web/index.html')).toEqual([
      '2 web/my lib.js',
      '4 web/app.js',
      '7 https://example.invalid/x.js: external_package',
      '8 web/app.js?',
    ])
    expect(graph.coverage).toMatchObject({ pages: 1, incomplete: false })
  })

  it('reads each script block of a component in its own language', async () => {
    const graph = await graphOf({
      'App.vue': lines(
        '<template><Child v-if="a < b" /></template>',
        '<script src="./a"></script>',
        '<script setup lang="ts" generic="T extends Array<string>">',
        "import type { T } from './Child.svelte'",
        '</script>',
      ),
      'Child.svelte': lines(
        '<script context="module">',
        "import './a'",
        '</script>',
        '{#if a < b}<p>x</p>{/if}',
      ),
      'a.ts': '',
    })
    expect(linksOf(graph, 'App.vue')).toEqual(['2 a.ts', '4 Child.svelte'])
    expect(linksOf(graph, 'Child.svelte')).toEqual(['2 a.ts'])
  })
})

describe('re-exports', () => {
  const files = {
    'def.ts': lines(
      'export const one = 1',
      'export const twin = 1',
      'export default function main() {}',
    ),
    'other.ts': 'export const twin = 2',
    'barrel.ts': lines(
      "export * from './def'",
      "export * from './other'",
      "export * from './barrel'",
      "export { one as uno } from './def'",
      "export * as all from './def'",
    ),
    'relay.ts': lines("import start, { one } from './def'", 'export { start, one as first }'),
    'user.ts': lines(
      "import { uno as u, all } from './barrel'",
      "import * as relay from './relay'",
    ),
  }

  it('follows a name to its declaration', async () => {
    const graph = await graphOf(files)
    expect(graph.origin('barrel.ts', 'uno')).toMatchObject({
      path: 'def.ts',
      export: { name: 'one' },
    })
    expect(graph.origin('relay.ts', 'start')).toMatchObject({
      path: 'def.ts',
      export: { local: 'main', line: 3 },
    })
    expect(graph.origin('barrel.ts', 'all')).toMatchObject({ kind: 'module', path: 'def.ts' })
    expect(graph.origin('barrel.ts', 'twin')).toEqual({ kind: 'unknown' })
    expect(graph.origin('barrel.ts', 'default')).toEqual({ kind: 'missing' })
  })

  it('stops after 8 hops', async () => {
    const hops = Array.from({ length: 9 }, (_, at) => [
      `h${at + 1}.ts`,
      `export { x } from './h${at}'`,
    ])
    const graph = await graphOf({ 'h0.ts': 'export const x = 1', ...Object.fromEntries(hops) })
    expect([graph.origin('h8.ts', 'x').kind, graph.origin('h9.ts', 'x').kind]).toEqual([
      'found',
      'unknown',
    ])
  })

  it('lists the names under which a file sees a declaration', async () => {
    const aliases = aliasesOf(await graphOf(files), 'def.ts', 'one').filter(
      (alias) => alias.path === 'user.ts' && !alias.statementLine,
    )
    expect(
      aliases.map(({ qualifier, name }) => [qualifier, name].filter(Boolean).join('.')).sort(),
    ).toEqual(['all.one', 'relay.first', 'u'])
  })
})
