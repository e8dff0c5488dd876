import { expect, it } from 'vitest'
import { unanalysedMentions } from '../../src/index.ts'
import { graphOf, lines, linksOf } from './support.ts'

it('links Kotlin, Scala and Java through their packages', async () => {
  const graph = await graphOf({
    'a/Tax.java': 'package a; public class Tax { int n = b.MoneyKt.round(); }',
    'b/Money.kt': 'package b\nfun round() = 1\nprivate fun hidden() = 1\n',
    'b/Rate.kt': 'package b\n@A\n@B("c")\nclass Rate {\n}\nclass Other\n',
    'b/Bill.kt': lines(
      'package b',
      'import a.Tax as T',
      'import x.Y',
      '// Other',
      'val r = Rate()',
      'val n = round() + hidden()',
    ),
    'c/Sum.scala': lines(
      'package c',
      'import b.{Rate => R}',
      'import a._',
      'object Sum { val t: Tax = ??? }',
    ),
  })
  expect(linksOf(graph, 'b/Bill.kt')).toEqual([
    '2 a/Tax.java?',
    '3 x.Y: external_package',
    '5 b/Rate.kt?',
    '6 b/Money.kt?',
  ])
  expect(linksOf(graph, 'a/Tax.java')).toEqual(['1 b/Money.kt?'])
  expect(linksOf(graph, 'c/Sum.scala')).toEqual(['2 b/Rate.kt?', '3 a/Tax.java?', '4 a/Tax.java?'])
})

it('links PHP by full names and by paths', async () => {
  const graph = await graphOf({
    'lib.php': '<?php function tax() {}',
    'src/Money.php': '<?php namespace App\\Shop; class Money {}',
    'src/Sums.php': '<?php namespace App; trait Sums {}',
    'src/Bill.php': lines(
      '<?php namespace App;',
      'use App\\Shop\\{Money as M};',
      'use Other\\Thing;',
      "require_once dirname(__DIR__) . '/lib.php';",
      'include $page;',
      "class Bill { use Sums; function f() { 'require x'; $this->include();",
      '  return tax(new shop\\MONEY); } }',
    ),
  })
  expect(linksOf(graph, 'src/Bill.php')).toEqual([
    '2 src/Money.php',
    '3 Other\\Thing: external_package',
    '4 lib.php',
    '5 $page: non_literal',
    '6 src/Sums.php?',
    '7 lib.php?',
    '7 src/Money.php?',
  ])
})

it('links Ruby by what it requires and by its constants', async () => {
  const graph = await graphOf({
    'lib/shop/tax.rb': 'module Shop\n  class Tax; end\nend\n',
    'lib/rate.rb': 'class Rate; end\n',
    'app/bill.rb': lines(
      "require 'json'",
      "require 'rate'",
      "require_relative '../lib/shop/tax'",
      "# require 'no'",
      'module Shop',
      '  A = Tax.new(params.require(:a))',
      'end',
    ),
  })
  expect(linksOf(graph, 'app/bill.rb')).toEqual([
    '1 json: external_package',
    '2 lib/rate.rb?',
    '3 lib/shop/tax.rb',
    '6 lib/shop/tax.rb?',
  ])
})

it.each([
  [
    {
      'Sources/A/Tax.swift': 'public struct Tax {}',
      'Sources/B/Rate.swift': 'func rate() {}',
      'Sources/C/Tax.swift': 'struct Tax {}',
    },
    ['Sources/B/Bill.swift', 'import A', 'import Foundation', 'let t = Tax()', 'let r = rate()'],
    ['2 Foundation: external_package', '3 Sources/A/Tax.swift?', '4 Sources/B/Rate.swift?'],
  ],
  [
    { 'p/pubspec.yaml': 'name: shop', 'p/lib/tax.dart': '', 'p/test/b.dart': '' },
    [
      'p/test/a.dart',
      "import 'package:shop/tax.dart' as t;",
      "import 'dart:io';",
      "part 'b.dart';",
    ],
    ['1 p/lib/tax.dart', '2 dart:io: external_package', '3 p/test/b.dart'],
  ],
  [
    { 'src/tax.zig': '' },
    ['src/a.zig', 'const std = @import("std");', 'const tax = @import("tax.zig");'],
    ['1 std: external_package', '2 src/tax.zig'],
  ],
  [
    { 'tax.ex': 'defmodule Shop.Tax do\nend', 'rate.ex': 'defmodule Shop.Tax.Rate do\nend' },
    [
      'a.ex',
      'defmodule A do',
      '  alias Shop.{Tax}',
      '  def a, do: Tax.Rate.of(Enum.sum([]))',
      'end',
    ],
    ['2 tax.ex?', '3 rate.ex?'],
  ],
  [
    { 'a.ts': '', 'b.ts': '' },
    ['a.astro', '---', "import './a'", '---', "<script>import './b'</script>"],
    ['2 a.ts', '4 b.ts'],
  ],
  [
    {
      'job.ts': '',
      'pages/a.ts': '',
      'pages/b.ts': '',
      'pages/c/d.js': '',
      'kinds.ts': '',
      'dir/index.js': '',
    },
    [
      'a.js',
      "first(); new Worker(new URL('job.ts', import.meta.url)); new URL('./dir', import.meta.url)",
      "import.meta.glob(['./pages/*.ts', '!./pages/b.ts'], { eager: true })",
      "require.context('./pages', true, /\\.js$/); vi.mock('./nothing')",
      "skip() // new URL('./job.ts', import.meta.url)",
      "/** @import { A } from './kinds.js' */",
      "/** @type {import('./job.ts').B} */ let b",
    ],
    ['1 job.ts', '2 pages/a.ts', '3 pages/c/d.js', '5 kinds.ts', '6 job.ts'],
  ],
  [
    {
      'a.d.css.ts': '',
      'b.ts': '',
      'c/package.json': { types: 'types.d.ts' },
      'c/types.d.ts': '',
      'd/package.json': {
        types: 'index.d.ts',
        typesVersions: { '<3': {}, '*': { '*': ['new/*'] } },
      },
      'd/new/index.d.ts': '',
    },
    ['a.ts', "import './a.css'", "import '.\\\\b'", "import './c'", "import './d'"],
    ['1 a.d.css.ts', '2 b.ts', '3 c/types.d.ts', '4 d/new/index.d.ts'],
  ],
])('links the references of %#', async (files, [path, ...source], links) => {
  expect(linksOf(await graphOf({ ...files, [path]: lines(...source) }), path)).toEqual(links)
})

it.each([
  [
    'vite.config.ts',
    "export default { resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } } }",
    '@/lib/a',
  ],
  [
    'vite.config.js',
    "const src = join(__dirname, 'src')\nexport default { resolve: { alias: [{ find: /^~\\//, replacement: `${src}/` }] } }",
    '~/lib/a',
  ],
  [
    'build/webpack.base.js',
    "// alias: { x: 'y' }\nmodule.exports = { resolve: { alias: { x$: resolve('src/lib/a.ts'), y: false } } }",
    'x',
  ],
  [
    'webpack.config.js',
    "module.exports = { resolve: { modules: ['src', 'node_modules'] } }",
    'lib/a',
  ],
  ['svelte.config.js', 'export default { kit: {} }', '$lib/a'],
  ['vue.config.js', 'module.exports = {}', '@/lib/a'],
  ['svelte.config.js', "export default { kit: { alias: { '$x/*': 'src/lib/*' } } }", '$x/a'],
  ['nuxt.config.ts', "export default defineNuxtConfig({ srcDir: 'src' })", '~/lib/a'],
])('reads the aliases of %s %j', async (config, text, spec) => {
  const graph = await graphOf({
    'package.json': {},
    'tsconfig.json': { extends: './.svelte-kit/tsconfig.json' },
    [config]: text,
    'src/lib/a.ts': '',
    'src/main.ts': lines(`import '${spec}'`, "import '$app/state'"),
  })
  expect(linksOf(graph, 'src/main.ts')).toEqual([
    '1 src/lib/a.ts',
    '2 $app/state: external_package',
  ])
  expect(graph.issues).toEqual([])
})

it('does not take an alias that it cannot read for a package', async () => {
  const graph = await graphOf({
    'vite.config.js':
      "export default { resolve: { alias: { ui: folderOf(process.env.UI), react: 'preact/compat' } } }",
    'a.js': lines("import 'ui/b'", "import 'react'"),
    'ui-kit/b.js': '',
  })
  expect(linksOf(graph, 'a.js')).toEqual([
    '1 ui/b: unsupported_config',
    '2 react: external_package',
  ])
  expect(await unanalysedMentions(graph, 'ui-kit/b.js')).toEqual(['a.js'])
})

it('names the files that may depend on one in a way that is not analysed', async () => {
  const graph = await graphOf({
    'models/line_item.rb': 'class LineItem; end\n',
    'show.erb': '<%= LineItem.count %>',
    'run.sh': 'ruby models/line_item.rb',
    'other.erb': '<%= LineItems %>',
    'README.md': 'LineItem',
    'nuxt.config.ts': '',
    'components/PriceTag.vue': '',
    'composables/price.ts': 'export function usePrice() {}',
    'a.vue': '<script setup>usePrice()</script><template><price-tag /></template>',
  })
  expect(await unanalysedMentions(graph, 'models/line_item.rb')).toEqual(['run.sh', 'show.erb'])
  expect(await unanalysedMentions(graph, 'components/PriceTag.vue')).toEqual(['a.vue'])
  expect(await unanalysedMentions(graph, 'composables/price.ts')).toEqual(['a.vue'])
})

it('names the files whose computed import, or whose markup, may load one', async () => {
  const hole = ['$', '{name}'].join('')
  const graph = await graphOf({
    'src/pages/home.ts': "import '../util.ts'",
    'src/util.ts': '',
    'src/Chart.svelte': '',
    'src/alone.ts': '',
    'src/router.ts': `import(/* @vite-ignore */ \`./pages/${hole}.js\`)`,
    'src/aliased.ts': `import(\`@/pages/${hole}.ts\`)`,
    'src/joined.js': "require('./pages/' + name)",
    'src/other.ts': `import(\`./locales/${hole}.js\`); import(name)`,
    'src/App.svelte': "{#await import('./Chart.svelte') then C}<C.default />{/await}",
    'src/Lazy.vue': `<template><a @click="import('./pages/home')" /></template>`,
    'logo.svg': '<svg><script href="src/alone.ts"/></svg>',
    'icon.svg': '<svg><text>alone</text></svg>',
  })
  const loaders = ['src/Lazy.vue', 'src/aliased.ts', 'src/joined.js', 'src/router.ts']
  expect(await unanalysedMentions(graph, 'src/pages/home.ts')).toEqual(loaders)
  expect(await unanalysedMentions(graph, 'src/util.ts')).toEqual(loaders)
  expect(await unanalysedMentions(graph, 'src/Chart.svelte')).toEqual(['src/App.svelte'])
  expect(await unanalysedMentions(graph, 'src/alone.ts')).toEqual(['logo.svg'])
})
