import { execFileSync } from 'node:child_process'
import { describe, expect, it } from 'vitest'
import { project } from './support.ts'

const output = ({ root }) =>
  execFileSync(process.execPath, ['main.js'], { cwd: root, encoding: 'utf8' })

/** The program must print what it did before. */
async function moves(files, symbol, to, expected) {
  const space = project(files, { types: false })
  const before = output(space)
  const result = await space.changes('move', { symbol, to }, expected)
  expect(output(space)).toBe(before)
  return result
}

describe('a default export', () => {
  const base = {
    'package.json': '{"type": "module"}',
    'a.js':
      'export const one = 1\n\n/** Adds. */\nexport default function add(a, b) {\n  return a + b\n}\n',
    'index.js': "export { default as add, one } from './a.js'\n",
    'main.js':
      "import plus, { one } from './a.js'\nimport { add } from './index.js'\nconsole.log(plus(one, add(1, 2)))\n",
  }

  it('stays the default, under each importer’s own name', () =>
    moves(base, 'a.js#add', 'b.js', {
      'a.js': 'export const one = 1\n',
      'b.js': '/** Adds. */\nexport default function add(a, b) {\n  return a + b\n}\n',
      'index.js': "export { one } from './a.js'\nexport { default as add } from './b.js'\n",
      'main.js': base['main.js'].replace(
        "plus, { one } from './a.js'",
        "{ one } from './a.js'\nimport plus from './b.js'",
      ),
    }))

  it('goes by its name where the other file has a default', () =>
    moves({ ...base, 'b.js': 'export default 5\n' }, 'a.js#add', 'b.js', {
      'a.js': 'export const one = 1\n',
      'b.js': 'export default 5\n\n/** Adds. */\nexport function add(a, b) {\n  return a + b\n}\n',
      'index.js': "export { one } from './a.js'\nexport { add } from './b.js'\n",
      'main.js': base['main.js'].replace(
        "plus, { one } from './a.js'",
        "{ one } from './a.js'\nimport { add as plus } from './b.js'",
      ),
    }))

  it('takes its properties and its export statement along, and is passed on to a late import', () =>
    moves(
      {
        'package.json': '{"type": "module"}',
        'a.js':
          "const Button = () => 1;\nButton.label = 'b';\n\nexport const size = 2;\n\nexport default Button;\n",
        'main.js': "import('./a.js').then(({ default: B }) => console.log(B.label));\n",
      },
      'Button',
      'b.js',
      {
        'a.js': "export { default } from './b.js';\n\nexport const size = 2;\n",
        'b.js': "const Button = () => 1;\nButton.label = 'b';\n\nexport default Button;\n",
      },
    ))

  it('needs no name', () =>
    moves(
      { ...base, 'a.js': 'export const one = 1\nexport default (a, b) => a + b + one\n' },
      'a.js#default',
      'b.js',
      {
        'a.js': 'export const one = 1\n',
        'b.js': "import { one } from './a.js'\n\nexport default (a, b) => a + b + one\n",
        'index.js': "export { one } from './a.js'\nexport { default as add } from './b.js'\n",
        'main.js': base['main.js'].replace(
          "plus, { one } from './a.js'",
          "{ one } from './a.js'\nimport plus from './b.js'",
        ),
      },
    ))
})

describe('a CommonJS declaration', () => {
  const base = {
    'a.js':
      "'use strict';\n\nconst path = require('path');\n\nconst EXT = '.x';\n\nfunction stem(file) {\n  return path.basename(file, EXT);\n}\n\nfunction twice(n) {\n  return 2 * n;\n}\n\nmodule.exports = { stem, twice };\n",
    'main.js':
      "const { stem, twice } = require('./a');\nconst a = require('./a');\nconsole.log(stem('p/q.x'), a.twice(twice(1)), require('./a').stem('r'));\n",
  }

  it('takes its requires, and leaves the object of exports', () =>
    moves(base, 'stem', 'lib/b.js', {
      'a.js':
        "'use strict';\n\nconst EXT = '.x';\n\nfunction twice(n) {\n  return 2 * n;\n}\n\nmodule.exports = { EXT, twice };\n",
      'lib/b.js':
        "'use strict';\n\nconst path = require('path');\nconst { EXT } = require('../a');\n\nfunction stem(file) {\n  return path.basename(file, EXT);\n}\n\nmodule.exports = { stem };\n",
      'main.js':
        "const { twice } = require('./a');\nconst { stem } = require('./lib/b');\nconst a = require('./a');\nconsole.log(stem('p/q.x'), a.twice(twice(1)), require('./lib/b').stem('r'));\n",
    }))

  it('joins the exports of the other file, and is passed on to who takes the module whole', () =>
    moves(
      {
        'a.js': 'const one = 1\nexports.one = one\n',
        'b.js': 'const two = 2\n\nmodule.exports = {\n  two,\n}\n',
        'main.js': "console.log({ ...require('./a') })\n",
      },
      'a.js#one',
      'b.js',
      {
        'a.js': "const { one } = require('./b')\n\nexports.one = one\n",
        'b.js': 'const two = 2\n\nconst one = 1\n\nmodule.exports = {\n  one,\n  two,\n}\n',
      },
    ))

  it('may be declared as it is exported', () =>
    moves(
      {
        'a.js': 'exports.one = () => 1\n\nexports.two = () => 2\n',
        'main.js': "const a = require('./a')\nconsole.log(a.one(), a.two())\n",
      },
      'a.js#two',
      'b.js',
      {
        'a.js': 'exports.one = () => 1\n',
        'b.js': 'exports.two = () => 2\n',
        'main.js':
          "const a = require('./a')\nconst { two } = require('./b')\nconsole.log(a.one(), two())\n",
      },
    ))

  it('may be the whole module', () =>
    moves(
      {
        'a.js': 'function Cart() {}\n\nCart.prototype.total = () => 3\n\nmodule.exports = Cart\n',
        'main.js': "var Basket = require('./a')\nconsole.log(new Basket().total())\n",
      },
      'a.js#Cart',
      'b.js',
      {
        'a.js': '',
        'b.js': 'function Cart() {}\n\nCart.prototype.total = () => 3\n\nmodule.exports = Cart\n',
        'main.js': "var Basket = require('./b')\nconsole.log(new Basket().total())\n",
      },
    ))

  it('takes along the variable that it assigns, and a function that calls it back', () =>
    moves(
      {
        'a.js':
          'let n = 0\n\nfunction g() { return n++ < 2 ? f() : n }\n\nfunction f() { return g() }\n\nmodule.exports = { f }\n',
        'main.js': "const { f } = require('./a')\nconsole.log(f())\n",
      },
      'a.js#f',
      'b.js',
      {
        'a.js': '',
        'b.js':
          'let n = 0\n\nfunction g() { return n++ < 2 ? f() : n }\n\nfunction f() { return g() }\n\nmodule.exports = { f, g, n }\n',
        'main.js': "const { f } = require('./b')\nconsole.log(f())\n",
      },
    ))

  it('keeps a parent class ahead of the child that it makes', () =>
    moves(
      {
        'a.js':
          'class A { make() { return new B() } }\n\nclass B extends A {}\n\nmodule.exports = { A }\n',
        'main.js': "const { A } = require('./a')\nconsole.log(new A().make())\n",
      },
      'a.js#A',
      'b.js',
      {
        'a.js': '',
        'b.js':
          'class A { make() { return new B() } }\n\nclass B extends A {}\n\nmodule.exports = { A, B }\n',
        'main.js': "const { A } = require('./b')\nconsole.log(new A().make())\n",
      },
    ))

  it('is deleted with its place among the exports', async () => {
    const space = project({
      'a.js': 'function f() {}\n\nfunction g() {}\n\nmodule.exports = { f, g }\n',
    })
    await space.changes(
      'delete',
      { symbol: 'a.js#f' },
      { 'a.js': 'function g() {}\n\nmodule.exports = { g }\n' },
    )
  })
})
