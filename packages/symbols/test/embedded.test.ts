import { describe, expect, it } from 'vitest'
import { isUnread, languageOf, resolveSymbol, traitsOf } from '../src/index.ts'
import { bothParsers } from './support.ts'

/** Each `x!` is a use of `x`, and a bare `x` is none. */
const USES = [
  [
    'a.vue',
    `<template>
  <!-- {{ x }} --><p title="x" :a="x! + 'x'" @click="x!(); b = 1" v-for="(c, d) of x!" :x! :[x!]="1">x {{ x! }}</p>
  <template #row="{ e = x! }"><b v-pre>{{ x }}</b>{{
    x!
  }}</template>
</template>
<script setup lang="ts">import { x! } from './x'; const a: number = x! // x</script>
<style>.x { color: v-bind(x!) }</style>
<i18n>{ "x": "{{ x }}" }</i18n>`,
  ],
  ['a.vue', '<template lang="pug">\np {{ x! }}\n</template>'],
  [
    'a.svelte',
    `<script>let a = $x!</script>
<p on:click={() => a > x!} class="x {x!}" {x!} {...x!} use:x! bind:x! class:x={a}>Don't x {'}'}{x!}</p>
{#each x! as { b }, i (x!)}{@const { c } = x!}{:else}x{/each}
{#if x!}{:else if x!}{@html x!}{/if}{#await x! then d}{@render x!()}{/await}`,
  ],
  [
    'a.astro',
    `---
import { x! } from './x'
if (!x!) return 'x'
---
<p a="{x}" b={x!} c=\`x \${x!}\`>x {x!.map((d) => <li id={x!}>Don't x<br>{d && <b>{x!}</b>}</li><hr />)}</p>
<script>x!()</script>`,
  ],
  [
    'a.mdx',
    "---\nx: 1\n---\nimport { x! } from './x'\n\n# x {x!}\n\n`{x}` \\{x} <B c={x!} />\n\n```js\nimport x from 'x'\n```\n",
  ],
  [
    'a.html',
    `<button onclick="return x!('x')">x</button><script type="text/template">x</script>
<script>const a = {{ b }}; {% if c %}x!(){% endif %}</script>`,
  ],
  [
    'a.html',
    `<a href="javascript:x!()" title="x {{ x! }}" ng-click="x!()">x</a> {% if x! %}x{% endif %} <%= x! %>
@if (x!()) { <b>x</b> }
<script type="text/x-template"><b :c="x!" d="x">x {{ x! }}</b></script>`,
  ],
  ['a.vue', '<script lang="coffee">\na = x! 1\n</script>'],
  ['a.ipynb', '# %% cell 1\na = %timeit -o x!()\n'],
  ['a.php', '<?php echo "x {$a[x!()]} {$a?->x!}";'],
  ['bin/tool', '#!/usr/bin/env -S python3.13 -u\nx!() # x\n'],
  ['bin/tool', '#!/usr/local/bin/node\nx!() // x\n'],
  [
    'a.py',
    'def f(a: "x!", b: Literal["x"], c: t.Optional["x!"]) -> list["x!"]: "x"\n__all__ = ["x!"]',
  ],
  ['a.rs', 'fn f() { println!("x {x!} {{x}} {x!:?} {:x!$}"); let a = "{x}"; }'],
  ['a.kt', 'val a = "x $x! \\$x ${x!}"\n@B(x!::class, "x")\nfun c() {}\n'],
  ['a.dart', 'var a = "x $x! ${x!}"; // x'],
  ['a.scala', 'val a = s"x $x! ${x!}" // x'],
  ['a.ex', 'def a, do: x!("x #{x!}") # x'],
  ['a.zig', 'const a = x!("x"); // x'],
]

describe.each(bothParsers())('%s parser', (_, parser) => {
  const spanOf = async (path, text, name) => {
    const { symbol } = resolveSymbol((await parser.outline({ path, text })).symbols, name)
    return symbol && text.slice(symbol.commentFrom ?? symbol.from, symbol.to)
  }
  const usesOf = async (path, text, name) =>
    (await parser.uses({ path, text }, name)).uses.map(({ line, col }) => `${line}:${col}`)

  it.each(USES)('finds the uses in %s %j', async (path, marked) => {
    const text = marked.replaceAll('x!', 'x')
    const expected = marked
      .split('\n')
      .flatMap((line, at) =>
        [...line.matchAll(/x!/g)].map(({ index }, before) => `${at + 1}:${index - before + 1}`),
      )

    expect(await parser.syntaxErrors({ path, text })).toEqual([])
    expect(await usesOf(path, text, 'x')).toEqual(expected)
    expect(await usesOf(path, `\ufeff${text.replaceAll('\n', '\r\n')}`, 'x')).toEqual(expected)
  })

  it.each([
    [
      'a.cs',
      '[Audit, A.Audit(1)] class B { int c = d[Audit]; }',
      'AuditAttribute',
      ['1:2', '1:11'],
    ],
    ['a.rb', 'a.size = 1; a.size += 1; a.size == 1; size = 1', 'size=', ['1:3', '1:15']],
    [
      'a.vue',
      '<template><price-tag /><PriceTag /> price-tag</template>',
      'PriceTag',
      ['1:12', '1:25'],
    ],
  ])('finds a name under its other spelling in %s', async (path, text, name, places) => {
    expect(await usesOf(path, text, name)).toEqual(places)
  })

  it.each([
    ['a.vue', '<script>const a = 1</script><template>{{ b }}</template>', 'a', 'const a = 1'],
    [
      'a.vue',
      '<script>\n// b\nconst a = 1\n</script>\n<template>{{ b }}</template>',
      'a',
      '// b\nconst a = 1',
    ],
    ['a.svelte', '<p>{b}</p><script>function a() {}</script>;', 'a', 'function a() {}'],
    ['a.astro', '---\ninterface A {}\nlet b\n---\n<p />', 'b', 'let b'],
    [
      'a.mdx',
      '# A\n\nexport function b() {\n  c()\n\n  d()\n}\n\nText',
      'b',
      'export function b() {\n  c()\n\n  d()\n}',
    ],
    ['a.mdx', '# A\n\n## B\n\n<C />\n\n# D\n', 'B', '## B\n\n<C />'],
    [
      'a.md',
      '# A\n\n## B c\n\n```sh\n# no\n```\n\n### D\ne\n\n## F\n',
      'B c',
      '## B c\n\n```sh\n# no\n```\n\n### D\ne',
    ],
    ['a.md', '---\na: 1\n---\nTitle\n===\n\n## Use `it`! ##\nb\n', 'use-it', '## Use `it`! ##\nb'],
    ['a.md', '# A\n## C\n1\n# B\n## C\n2\n', 'B.C', '## C\n2'],
    ['a.md', '# Node.js\n', 'js', undefined],
    ['a.json', '{"a": {"b:c": 1, "d": [0, {"e": 2}]}, "f": 3}', 'a.b:c', '"b:c": 1'],
    ['a.json', '{"a": [0, {"e": 2}, {"e": 3}], "e": 4}', 'a.2.e', '"e": 3'],
    ['a.json', '{"a": {"e": 2}, "e": 4}', 'e', '"e": 4'],
    ['a.yml', '# a\na:\n  b: |\n    c\n\n# d\nd: 1\n', 'a', '# a\na:\n  b: |\n    c'],
    ['a.yml', 'a:\n  - b\n  - c: 1\n    d: 2\n', 'a.1', '- c: 1\n    d: 2'],
    ['a.yml', 'a:\n  - b\n  - c: 1\n    d: 2\n', 'a.1.c', 'c: 1'],
    ['a.toml', '[a.b]\nc = 1\n\n# d\n[d]\n', 'a.b', '[a.b]\nc = 1'],
    ['a.toml', '[a]\nb."c" = { d = 1 }\n', 'a.b.c.d', 'd = 1'],
  ])('spans exactly the symbol in %s %j', async (path, text, name, span) => {
    expect(await spanOf(path, text, name)).toBe(span)
  })

  it.each([
    ['a.vue', '<script>\nlet a = ;\n</script>', 2],
    ['a.vue', '<template>\n\n<p :a="b +" /></template>', 3],
    ['a.svelte', '<p>\n{a b}</p>', 2],
    ['a.yml', 'a: [\n', 1],
  ])('places the error in %s %j', async (path, text, line) => {
    expect((await parser.syntaxErrors({ path, text })).at(-1)).toMatchObject({ line })
  })

  it('does not trust a declaration whose body goes on after an error', async () => {
    const text = 'class A {\n  fun b() =\n    c\n      ?? d\n}\n'
    const { symbols } = await parser.outline({ path: 'a.kt', text })
    expect(symbols.filter(({ clean }) => clean)).toEqual([])
  })
})

it.each(['{', '<a ', '<a b="', '{`${', '{<a>', '<!--', '{{', '```\n', '<script>'])(
  'reads 50,000 unclosed %j',
  (opener) => {
    for (const path of ['a.html', 'a.vue', 'a.svelte', 'a.astro', 'a.mdx']) {
      const text = opener.repeat(50_000)
      expect(traitsOf(path).embedded(text).code).toHaveLength(text.length)
    }
  },
)

it.each([
  ['Rakefile', '', 'ruby', false],
  ['bin/a', '#!/bin/sh\n', 'bash', false],
  ['bin/a', '#!/usr/bin/perl\n', undefined, true],
  ['LICENSE', 'MIT', undefined, false],
  ['a.html.erb', '', undefined, true],
  ['a.blade.php', '', undefined, true],
  ['a.txt', '', undefined, false],
])('tells the language of %s %j', (path, text, language, unread) => {
  expect([languageOf(path, text), isUnread(path, text)]).toEqual([language, unread])
})
