import { expect, it } from 'vitest'
import { places, scratchCode } from './support.ts'

async function ask(view, symbol, files) {
  const { code } = scratchCode(files)
  const [definition] = await code.definitions(symbol)
  return code[view](definition)
}
const lines = ({ uses }) => uses.map(({ line }) => line)

it('gives the calls of a class, of its heirs and of super for a constructor', async () => {
  const script = `class A { constructor() {} }
class Heir extends A {}
class Own extends A { constructor() { super() } }
class Like implements A {}
new A()
new Heir()
new Own(); new Like(); (null as any).constructor`
  expect(lines(await ask('uses', 'A.constructor', { 'a.ts': script }))).toEqual([3, 5, 6])
  const python = `class A:
    def __init__(self): pass
class Heir(A): pass
class Own(A):
    def __init__(self): super().__init__()
A()
Heir()
Own()`
  expect(lines(await ask('uses', 'A.__init__', { 'a.py': python }))).toEqual([5, 6, 7])
})

it('finds a test through a constructor, and from afar when none is near', async () => {
  const { tests } = await ask('tests', 'deep', {
    'a.ts': `function deep() {}
class Box { constructor() { deep() } }
function one() { new Box() }
function two() { one() }
export function three() { two() }`,
    'test.ts': "import { three } from './a'\nit('works', () => three())",
  })
  expect(tests).toMatchObject([
    { title: 'works', through: ['three', 'two', 'one', 'Box.constructor'] },
  ])
})

const c = {
  'a.h': 'int f(void);\n',
  'a.c': '#include "a.h"\nint f(void) { return 1; }\n',
  'b.c': '#include "a.h"\nint g(void) { return f(); }\n',
}

it('takes a call in C to the body, not the prototype', async () => {
  expect((await ask('callees', 'g', c)).callees).toMatchObject([{ file: 'a.c', line: 2 }])
})

it('tells of a C function whose body is gone while its prototype stays', async () => {
  const { edit, write } = scratchCode(c)
  expect(places(await edit('a.c', 'int f', 'int h'))).toEqual(['b.c:2'])
  await edit('a.c', 'int h', 'int f')
  write('moved.c', c['a.c'])
  expect(places(await edit('a.c', 'int f', 'int h'))).toEqual([])
})

it('tells of a method that is gone while a field of its name stays', async () => {
  const { edit } = scratchCode({
    'Cargo.toml': '[package]\nname = "m"\n',
    'src/lib.rs':
      'struct A { n: u8 }\nimpl A { fn n(&self) -> u8 { self.n } }\nfn f(a: A) { a.n(); }\n',
  })
  expect(places(await edit('src/lib.rs', 'fn n', 'fn m'))).toEqual(['src/lib.rs:3'])
})

it('is not sure that an attribute is gone where __getattr__ may supply it', async () => {
  const { edit } = scratchCode({
    'a.py': 'class A:\n    size = 1\n    def __getattr__(self, name): pass\nA().size\n',
  })
  const { findings } = await edit('a.py', 'size = 1', 'other = 1')
  expect(findings).toMatchObject([{ line: 4, attribution: 'unknown' }])
})

it('tells of a lost export at its name, in an import of many lines', async () => {
  const { edit } = scratchCode({
    'a.ts': 'export const one = 1\nexport const two = 2\n',
    'b.ts': "import {\n  one,\n  two,\n} from './a'\n",
  })
  expect(places(await edit('a.ts', 'const two', 'const other'))).toEqual(['b.ts:3'])
})
