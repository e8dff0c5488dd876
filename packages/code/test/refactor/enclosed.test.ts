// Moves of what does not stand alone: in a group, under a condition, or tied to its neighbours.
import { expect, it } from 'vitest'
import { project } from './support.ts'

const go = { 'go.mod': 'module m\n\ngo 1.21\n' }

it('moves a Java type to a new package and a new name at once', async () => {
  const { run, changes } = project({
    'p/A.java': 'package p;\n\npublic class A {\n  A() {}\n}\n',
    'p/U.java': 'package p;\n\nclass U {\n  A a = new A();\n}\n',
    'r/V.java': 'package r;\n\nimport p.A;\n\nclass V extends A {}\n',
    'a.xml': '<a class="A"/>\n<b id="A"/>\n',
  })
  const { ticket, candidates } = (await run('move', { path: 'p/A.java', to: 'q/B.java' })).value
  expect(candidates.map(({ file }) => file)).toEqual(['a.xml', 'a.xml', 'p/A.java'])
  await changes(
    'move',
    { ticket, choice: '0,2' },
    {
      'p/A.java': null,
      'q/B.java': 'package q;\n\npublic class B {\n  public B() {}\n}\n',
      'p/U.java': 'package p;\n\nimport q.B;\n\nclass U {\n  B a = new B();\n}\n',
      'r/V.java': 'package r;\n\nimport q.B;\n\nclass V extends B {}\n',
      'a.xml': '<a class="B"/>\n<b id="A"/>\n',
    },
  )
})

it.each([
  [
    'const (\n\t// A is one.\n\tA = 1 // odd\n\tB = 2\n)\n',
    'const (\n\tB = 2\n)\n',
    '// A is one.\nconst A = 1 // odd\n',
  ],
  [
    '// Kinds.\nconst (\n\tZ = iota\n\tA\n)\n\nvar c = A\n',
    'var c = A\n',
    '// Kinds.\nconst (\n\tZ = iota\n\tA\n)\n',
  ],
])("moves a name of Go's group %j", async (text, left, moved) => {
  const [a, b, c] = [text, left, moved].map((body) => `package m\n\n${body}`)
  await project({ ...go, 'a.go': a }).changes(
    'move',
    { symbol: 'A', to: 'b.go' },
    { 'a.go': b, 'b.go': c },
  )
})

it("follows Go's dot imports of the workspace's packages", async () => {
  const { changes } = project({
    ...go,
    'k/k.go': 'package k\n\nconst K = 1\n',
    'a.go': 'package m\n\nimport . "m/k"\n\nvar A = K\n\nvar B = 2\n',
  })
  await changes(
    'move',
    { symbol: 'A', to: 'b.go' },
    { 'a.go': 'package m\n\nvar B = 2\n', 'b.go': 'package m\n\nimport . "m/k"\n\nvar A = K\n' },
  )
  await changes(
    'move',
    { symbol: 'K', to: 'l/l.go' },
    {
      'k/k.go': 'package k\n',
      'l/l.go': 'package l\n\nconst K = 1\n',
      'b.go': 'package m\n\nimport "m/l"\n\nvar A = l.K\n',
    },
  )
})

const TRY = 'try:\n    import ujson as json\nexcept ImportError:\n    import json\n'
const GUARD = 'from typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    from os import PathLike\n'
const [F, G] = ['f', 'g'].map((name) => `\n\ndef ${name}(a: "PathLike"):\n    pass\n`)

it.each([
  [
    `${TRY}\n\ndef f():\n    return json\n`,
    TRY,
    'from a import json\n\n\ndef f():\n    return json\n',
  ],
  [GUARD + F + G, GUARD + G, GUARD + F],
  [
    'import sys\n\nif sys.argv:\n    f = 1\nelse:\n    f = 2\n\ng = 3\n',
    'g = 3\n',
    'import sys\n\n\nif sys.argv:\n    f = 1\nelse:\n    f = 2\n',
  ],
])('moves f out of the conditions of %j', async (text, left, moved) => {
  await project({ 'a.py': text }).changes(
    'move',
    { symbol: 'f', to: 'b.py' },
    { 'a.py': left, 'b.py': moved },
  )
})

it('offers to take along all that assigns to a variable', async () => {
  const { run, tree } = project({
    'a.ts':
      'let n = 0\nexport const up = () => n++\nexport const down = () => n--\nexport const k = 1\n',
  })
  const { ticket } = (await run('move', { symbol: 'up', to: 'b.ts' })).value
  await run('move', { ticket, choice: 'all' })
  expect(tree()['a.ts']).toBe('export const k = 1\n')
})
