import { describe, expect, it } from 'vitest'
import { movesAndBack, project } from './support.ts'

describe('scripts', () => {
  it('keep the style of each specifier, on both sides', async () => {
    const files = {
      'tsconfig.json': '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
      'src/cart.ts':
        "import { tax } from './tax.js'\nimport './gone.css'\nexport const total = tax\n",
      'src/tax.ts': 'export const tax = 1\n',
      'src/a.ts':
        '\ufeffimport { total } from "./cart"\r\nexport * from \'./cart.ts\'\r\nimport("./cart.js")\r\n',
      'src/b.ts':
        "import { total } from '@/cart'\nvi.mock('@/cart')\nvi.mock('./cart')\nexport type T = typeof import('./cart')\n",
      'src/C.vue': "<script>\nimport { total } from './cart'\n</script>\n",
      'README.md': 'See [the cart](src/cart.ts).\n',
    }
    const { text } = await movesAndBack(files, 'src/cart.ts', 'src/shop/basket.ts', {
      'src/cart.ts': null,
      'src/shop/basket.ts':
        "import { tax } from '../tax.js'\nimport '../gone.css'\nexport const total = tax\n",
      'src/a.ts': files['src/a.ts'].replaceAll('./cart', './shop/basket'),
      'src/b.ts': files['src/b.ts'].replaceAll('/cart', '/shop/basket'),
      'src/C.vue': files['src/C.vue'].replace('./cart', './shop/basket'),
    })
    expect(text).toContain('Still name the old path: README.md:1')
  })

  it('follow a folder, its index, and the aliases that name it', async () => {
    const files = {
      'tsconfig.json':
        '{"compilerOptions": {"paths": {"#util/*": ["./util/*"], "util": ["./util/index.ts"]}}}',
      'util/index.ts': "export * from './a'\nimport '../main'\n",
      'util/a.ts': "import '.'\nexport const a = 1\n",
      'main.ts': "import './util'\nimport '#util/a'\nimport './util/index'\n",
    }
    await movesAndBack(files, 'util', 'lib/tools', {
      'tsconfig.json': files['tsconfig.json'].replaceAll('./util', './lib/tools'),
      'util/index.ts': null,
      'util/a.ts': null,
      'lib/tools/index.ts': "export * from './a'\nimport '../../main'\n",
      'lib/tools/a.ts': files['util/a.ts'],
      'main.ts': "import './lib/tools'\nimport '#util/a'\nimport './lib/tools/index'\n",
    })
  })

  it('keep a package’s name when its entry moves', async () => {
    const files = {
      'package.json': '{"workspaces": ["p/*"]}',
      'p/a/package.json': '{"name": "a", "exports": "./src/index.ts"}',
      'p/a/src/index.ts': 'export const a = 1\n',
      'p/b/package.json': '{"name": "b", "dependencies": {"a": "*"}}',
      'p/b/b.ts': "import { a } from 'a'\n",
    }
    await movesAndBack(files, 'p/a/src/index.ts', 'p/a/src/main.ts', {
      'p/a/package.json': '{"name": "a", "exports": "./src/main.ts"}',
      'p/a/src/index.ts': null,
      'p/a/src/main.ts': 'export const a = 1\n',
    })
  })

  it('ask about an alias that only a bundler knows', async () => {
    const { run, read } = project({ 'src/a.js': '', 'src/b.js': "import '@/a'\n" })
    const { value } = await run('move', { path: 'src/a.js', to: 'src/lib/a.js' })
    await run('move', { ticket: value.ticket, choice: 'all' })
    expect(read('src/b.js')).toBe("import '@/lib/a'\n")
  })

  it('refuse a place that is taken, or that would take another file’s imports', async () => {
    const { refuses } = project({ 'a.ts': '', 'b/index.ts': '', 'c.ts': "import './b'\n" })
    expect((await refuses('move', { path: 'a.ts', to: 'c.ts' })).code).toBe('EEXIST')
    expect((await refuses('move', { path: 'a.ts', to: 'b.ts' })).code).toBe('CLASH')
    expect((await refuses('move', { path: 'b', to: 'b/d' })).code).toBe('BAD_ARGUMENTS')
    expect((await refuses('move', { path: 'a.ts', to: '../a.ts' })).code).toBe('OUTSIDE_WORKSPACE')
    expect((await refuses('move', { path: 'none.ts', to: 'd.ts' })).code).toBe('ENOENT')
  })
})

describe('Python', () => {
  const files = {
    'shop/__init__.py': '',
    'shop/tax.py': 'RATE = 1\n',
    'shop/cart.py': 'from .tax import RATE\nfrom . import tax\ndef total(): return RATE\n',
    'shop/a.py': 'from . import cart, tax\nfrom .cart import total\ncart.total()\n',
    'main.py': 'import shop.cart\nfrom shop.cart import total\nshop.cart.total()\n',
  }

  it('mends each form of import, and makes the new package', async () => {
    await movesAndBack(files, 'shop/cart.py', 'shop/core/basket.py', {
      'shop/cart.py': null,
      'shop/core/__init__.py': '',
      'shop/core/basket.py':
        'from ..tax import RATE\nfrom .. import tax\ndef total(): return RATE\n',
      'shop/a.py':
        'from . import tax\nfrom .core import basket\nfrom .core.basket import total\nbasket.total()\n',
      'main.py': files['main.py'].replaceAll('shop.cart', 'shop.core.basket'),
    })
  })

  it('asks about a dotted name in a string', async () => {
    const { run, read } = project({ ...files, 'test_a.py': 'patch("shop.cart.total")\n' })
    const { value } = await run('move', { path: 'shop', to: 'store' })
    expect(value.candidates).toMatchObject([{ file: 'test_a.py', line: 1 }])
    await run('move', { ticket: value.ticket, choice: 'all' })
    expect(read('test_a.py')).toBe('patch("store.cart.total")\n')
    expect(read('main.py')).toBe(files['main.py'].replaceAll('shop', 'store'))
  })
})

describe('Go', () => {
  const files = {
    'go.mod': 'module x.test/m\n',
    'cart/cart.go': '// Package cart adds.\npackage cart\n\nfunc Total() int { return rate() }\n',
    'cart/rate.go': 'package cart\n\nfunc rate() int { return 1 }\n',
    'main.go':
      'package main\n\nimport (\n\t"x.test/m/cart"\n\t"x.test/m/log"\n)\n\nfunc main() { log.Say(cart.Total()) }\n',
    'log/log.go': 'package log\n\nfunc Say(int) {}\n',
  }

  it('renames a package with its folder, and keeps imports sorted', async () => {
    await movesAndBack(files, 'cart', 'shop/trolley', {
      'cart/cart.go': null,
      'cart/rate.go': null,
      'shop/trolley/cart.go': files['cart/cart.go'].replaceAll('cart', 'trolley'),
      'shop/trolley/rate.go': files['cart/rate.go'].replace('cart', 'trolley'),
      'main.go':
        'package main\n\nimport (\n\t"x.test/m/log"\n\t"x.test/m/shop/trolley"\n)\n\nfunc main() { log.Say(trolley.Total()) }\n',
    })
  })

  it('takes a file to another package, and exports what it still needs', async () => {
    await project(files).changes(
      'move',
      { path: 'cart/cart.go', to: 'log/cart.go' },
      {
        'cart/cart.go': null,
        'cart/rate.go': 'package cart\n\nfunc Rate() int { return 1 }\n',
        'log/cart.go':
          '// Package cart adds.\npackage log\n\nimport "x.test/m/cart"\n\nfunc Total() int { return cart.Rate() }\n',
        'main.go':
          'package main\n\nimport (\n\t"x.test/m/log"\n)\n\nfunc main() { log.Say(log.Total()) }\n',
      },
    )
  })

  it('refuses what Go would not build', async () => {
    const { refuses } = project(files)
    expect((await refuses('move', { path: 'cart', to: 'log/internal/cart' })).text).toContain(
      'internal',
    )
    expect((await refuses('move', { path: 'cart/rate.go', to: 'cart/rate_linux.go' })).code).toBe(
      'UNPROVED',
    )
  })
})

describe('Java', () => {
  const files = {
    'src/shop/Cart.java': 'package shop;\n\npublic class Cart {\n  public Tax tax;\n}\n',
    'src/shop/Tax.java': 'package shop;\n\npublic class Tax {\n  Cart cart;\n}\n',
    'src/app/Main.java':
      'package app;\n\nimport shop.Cart;\nimport shop.Tax;\n\nclass Main { Cart a; shop.Cart b; Tax c; }\n',
  }

  it('changes the package, and lets old neighbours import each other', async () => {
    await movesAndBack(files, 'src/shop/Cart.java', 'src/store/Cart.java', {
      'src/shop/Cart.java': null,
      'src/store/Cart.java':
        'package store;\n\nimport shop.Tax;\n\npublic class Cart {\n  public Tax tax;\n}\n',
      'src/shop/Tax.java':
        'package shop;\n\nimport store.Cart;\n\npublic class Tax {\n  Cart cart;\n}\n',
      'src/app/Main.java':
        'package app;\n\nimport shop.Tax;\nimport store.Cart;\n\nclass Main { Cart a; store.Cart b; Tax c; }\n',
    })
  })

  it('asks before it makes a member public', async () => {
    const { run, read } = project({
      ...files,
      'src/shop/Cart.java':
        'package shop;\npublic class Cart { Cart of(Tax tax) { return tax.cart; } }\n',
    })
    const { value } = await run('move', { path: 'src/shop/Cart.java', to: 'src/store/' })
    expect(value.candidates).toMatchObject([
      { file: 'src/shop/Tax.java', action: 'make it public' },
    ])
    await run('move', { ticket: value.ticket, choice: '0' })
    expect(read('src/shop/Tax.java')).toContain('  public Cart cart;')
  })

  it('renames the type with its file', async () => {
    const renamed = (file) => files[file].replaceAll('Cart', 'Basket')
    await movesAndBack(files, 'src/shop/Cart.java', 'src/shop/Basket.java', {
      'src/shop/Cart.java': null,
      'src/shop/Basket.java': renamed('src/shop/Cart.java'),
      'src/shop/Tax.java': renamed('src/shop/Tax.java'),
      'src/app/Main.java': renamed('src/app/Main.java'),
    })
  })
})

describe('Rust', () => {
  const files = {
    'Cargo.toml': '[package]\nname = "my-shop"\nedition = "2021"\n',
    'src/lib.rs':
      'pub mod cart;\npub mod store;\nmod tax;\n\npub fn f() { println!("{}", cart::total()) }\n',
    'src/cart.rs': 'mod item;\npub fn total() -> u8 { super::tax::RATE }\n',
    'src/cart/item.rs': 'use crate::cart::total;\n',
    'src/tax.rs':
      'use crate::{cart::total, store};\nuse crate::cart;\npub const RATE: u8 = 1;\nfn g() { cart::total(); }\n',
    'src/store.rs': 'pub mod shelf;\n',
    'src/store/shelf.rs': '',
    'tests/t.rs': 'use my_shop::cart::total;\n',
  }

  it('renames a module, and takes its submodules along', async () => {
    const renamed = Object.entries(files).map(([file, text]) => [
      file.replace('cart', 'basket'),
      text.replaceAll('cart', 'basket'),
    ])
    await movesAndBack(files, 'src/cart.rs', 'src/basket.rs', {
      ...Object.fromEntries(renamed),
      'src/cart.rs': null,
      'src/cart/item.rs': null,
    })
  })

  it('splits a `use` whose braces the module leaves, with its attribute', async () => {
    const { run, read } = project({
      ...files,
      'src/tax.rs':
        '#[cfg(test)]\nuse crate::store::{shelf::A, B};\n#[cfg(test)]\nuse crate::store::{shelf::C};\npub const RATE: u8 = 1;\n',
    })
    await run('move', { path: 'src/store/shelf.rs', to: 'src/shelf.rs' })
    expect(read('src/tax.rs')).toBe(
      '#[cfg(test)]\nuse crate::shelf::A;\n#[cfg(test)]\nuse crate::store::{B};\n#[cfg(test)]\nuse crate::shelf::C;\npub const RATE: u8 = 1;\n',
    )
  })

  it('gives a module another parent', async () => {
    await movesAndBack(files, 'src/cart.rs', 'src/store/cart.rs', {
      'src/cart.rs': null,
      'src/cart/item.rs': null,
      'src/lib.rs':
        'pub mod store;\nmod tax;\n\npub fn f() { println!("{}", store::cart::total()) }\n',
      'src/store.rs': 'pub mod cart;\npub mod shelf;\n',
      'src/store/cart.rs': 'mod item;\npub fn total() -> u8 { super::super::tax::RATE }\n',
      'src/store/cart/item.rs': 'use crate::store::cart::total;\n',
      'src/tax.rs':
        'use crate::{store::cart::total, store};\nuse crate::store::cart;\npub const RATE: u8 = 1;\nfn g() { cart::total(); }\n',
      'tests/t.rs': 'use my_shop::store::cart::total;\n',
    })
  })
})

it('refuses to break an import of a language that it has no rules for', async () => {
  const { refuses } = project({ 'a.lua': 'return 1\n', 'b.lua': "require('a')\n" })
  expect((await refuses('move', { path: 'a.lua', to: 'c.lua' })).text).toContain('b.lua:1')
})

it('mends C includes, from the file’s folder or a search folder', async () => {
  const files = {
    'include/lib/cart.h': '#include "tax.h"\n',
    'include/lib/tax.h': '#include "cart.h"\n',
    'src/main.c': '#include <lib/cart.h>\n',
    Makefile: 'main.o: include/lib/cart.h\n',
  }
  const { value } = await movesAndBack(files, 'include/lib/cart.h', 'include/shop/cart.h', {
    'include/lib/cart.h': null,
    'include/shop/cart.h': '#include "../lib/tax.h"\n',
    'include/lib/tax.h': '#include "../shop/cart.h"\n',
    'src/main.c': '#include <shop/cart.h>\n',
  })
  expect(value.mentions).toMatchObject([{ file: 'Makefile', line: 1 }])
})
