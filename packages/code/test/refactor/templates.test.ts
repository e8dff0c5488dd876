import { expect, it } from 'vitest'
import { project } from './support.ts'

/** The files that differ after a rename that takes every candidate, and how many there were. */
async function renamed(files, symbol, to) {
  const space = project(files, { types: false })
  const { value } = await space.run('rename', { symbol, to })
  if (value.ticket) await space.run('rename', { ticket: value.ticket, choice: 'all' })
  const changed = Object.entries(space.tree()).filter(([path, text]) => files[path] !== text)
  return { asked: Boolean(value.ticket), ...Object.fromEntries(changed) }
}

const script = (code, attributes = '') => `<script${attributes}>\n${code}\n</script>\n`
const setup = (code) => script(code, ' setup lang="ts"')

it('renames a store where Svelte reads it', async () => {
  const page = (name) =>
    `${script(`import { ${name} } from './s.js'\n$${name}++`)}<b>{$${name}}</b>\n`
  const files = { 's.js': 'export const count = store()\n', 'A.svelte': page('count') }

  expect(await renamed(files, 's.js#count', 'size')).toMatchObject({
    asked: false,
    'A.svelte': page('size'),
  })
})

it.each([
  ['A.svelte', '<B {on} class:on />', '<B on={lit} class:on={lit} />'],
  ['A.vue', '<template><B :on /></template>', '<template><B :on="lit" /></template>'],
])('keeps the other half of a shorthand in %s', async (path, before, after) => {
  const result = await renamed({ [path]: setup('const on = true') + before }, `${path}#on`, 'lit')

  expect(result[path]).toBe(setup('const lit = true') + after)
})

it("renames a Svelte prop in its parent's attributes, and not the parent's variable", async () => {
  const parent = script("import Row from './Row.svelte'\nlet label")
  const files = {
    'Row.svelte': `${script('export let label')}{label}`,
    'A.svelte': `${parent}<Row {label} /><Row label="a" /><option label="b" />`,
  }

  expect((await renamed(files, 'Row.svelte#label', 'title'))['A.svelte']).toBe(
    `${parent}<Row title={label} /><Row title="a" /><option label="b" />`,
  )
})

it('asks about a Vue prop in its own template, and in hyphens in another', async () => {
  const card = setup("import type { Props } from './props'\ndefineProps<Props>()")
  const files = {
    'props.ts': 'export interface Props {\n  unitPrice: number\n}\n',
    'Card.vue': `${card}<template>{{ unitPrice }}</template>`,
    'A.vue': '<template><Card :unit-price="1" /></template>',
  }

  expect(await renamed(files, 'props.ts#Props.unitPrice', 'netCost')).toMatchObject({
    asked: true,
    'Card.vue': `${card}<template>{{ netCost }}</template>`,
    'A.vue': '<template><Card :net-cost="1" /></template>',
  })
})

it('asks about a method that a Vue template calls', async () => {
  const page = (name) =>
    `<template>{{ ${name}() }}</template>${script(`export default { methods: { ${name}() {} } }`)}`

  expect(await renamed({ 'A.vue': page('label') }, 'A.vue#label', 'title')).toEqual({
    asked: true,
    'A.vue': page('title'),
  })
})

it.each([
  ['A.vue', '<template><b v-for="{ row } in all">{{ row }}</b></template>'],
  ['A.vue', '<template><b ref="row" /></template>'],
  ['A.svelte', '{#each all as row}{row}{/each}'],
  ['A.svelte', '<B let:row>{row}</B>'],
])('is not sure of a name that the template of %s binds: %s', async (path, template) => {
  const space = project({ [path]: setup('const row = 1') + template }, { types: false })
  const { value } = await space.call('ff_symbols', { symbol: `${path}#row`, view: 'references' })

  expect(new Set(value.items.map(({ confidence }) => confidence))).toEqual(new Set(['candidate']))
})

it('renames an attribute class where C# leaves out its suffix', async () => {
  const text = (name) => `class ${name}Attribute {}\n[${name}]\nclass B {}\n`

  expect((await renamed({ 'a.cs': text('Audit') }, 'AuditAttribute', 'LogAttribute'))['a.cs']).toBe(
    text('Log'),
  )
})

it('lists what a framework calls by name, and a script without an extension', async () => {
  const space = project({
    'A.php': '<?php class A { function show() {} }',
    'routes.php': "<?php get('/show', [A::class, 'show']);\nget('A@show');\necho 'show';",
    'a.rb': 'class Toll; end',
    'b.rb': 'has_one :toll, class_name: "Toll"\nputs "Toll"',
    'clean.py': 'def clean(): pass\n',
    'bin/run': '#!/usr/bin/env python3\nfrom clean import clean\nclean()\n',
  })
  const placesOf = async (symbol) => {
    const { value } = await space.call('ff_symbols', { symbol, view: 'references' })
    return value.items.map(({ file, line }) => `${file}:${line}`)
  }

  expect(await placesOf('A.show')).toEqual(['routes.php:1', 'routes.php:2'])
  expect(await placesOf('Toll')).toEqual(['b.rb:1'])
  expect(await placesOf('clean')).toEqual(['bin/run:2', 'bin/run:3'])
})

it('names each of 150 templates that hold the name', async () => {
  const names = Array.from({ length: 150 }, (_, at) => `page${at}.html.erb`)
  const views = names.map((name) => [`app/views/accounts/${name}`, '<%= total %>'])
  const space = project({ 'a.rb': 'def total; end', ...Object.fromEntries(views) })
  const { text } = await space.call('ff_symbols', { symbol: 'total', view: 'references' })

  expect(/app\/views\/accounts\/\{(.*)\}/.exec(text)[1].split(',')).toEqual(names.toSorted())
})

it.each([
  ['a function of a script', 'bin/a#Pt', { 'bin/a': '#!/bin/sh\nPt() { :; }\nPt\n' }],
  ['a constructor', 'Pt', { 'a.dart': 'class Pt {\n  Pt(this.x);\n  int x;\n}\n' }],
  ['an extension', 'a.swift#Pt', { 'a.swift': 'struct Pt {}\n', 'b.swift': 'extension Pt {}\n' }],
  ['a reopened class', 'a.rb#Pt', { 'a.rb': 'class Pt; end\n', 'b.rb': 'class Pt; end\nPt.new\n' }],
  [
    'an override',
    'A.Pt',
    {
      'a.php': '<?php class A { function Pt() {} }',
      'b.php': '<?php class B extends A { function Pt() {} function f() { $this->Pt(); } }',
    },
  ],
])('renames %s with the rest', async (_, symbol, files) => {
  const after = Object.entries(files).map(([path, text]) => [path, text.replaceAll('Pt', 'Dot')])

  expect(await renamed(files, symbol, 'Dot')).toMatchObject(Object.fromEntries(after))
})

it("renames Eloquent's scope where it is called, and a Ruby predicate", async () => {
  const php = {
    'a.php': '<?php class A { function scopeActive() {} }',
    'b.php': '<?php A::active();',
  }

  expect((await renamed(php, 'scopeActive', 'scopeLive'))['b.php']).toBe('<?php A::live();')
  expect((await renamed({ 'a.rb': 'def paid?; end\npaid?\n' }, 'paid?', 'due?'))['a.rb']).toBe(
    'def due?; end\ndue?\n',
  )
})

it('follows the name that an import gives', async () => {
  const space = project({ 'a.php': '<?php class A {}', 'b.php': '<?php\nuse A as B;\nnew B;' })
  const { value } = await space.call('ff_symbols', { symbol: 'A', view: 'references' })

  expect(value.items.map(({ line }) => line)).toEqual([2, 3])
})
