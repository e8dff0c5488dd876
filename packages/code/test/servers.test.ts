// Real servers, from PATH. One that is missing fails its tests.

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { Server } from '../src/servers/server.ts'
import { Servers } from '../src/servers/servers.ts'
import { expectMarks, places, scratchCode } from './support.ts'

const types = { types: true, patienceMs: 600_000 }
const goModule = { 'go.mod': 'module m\n\ngo 1.19\n' }

describe('a server decides what syntax left', () => {
  it('in TypeScript, and what is `any` stays a candidate', async () => {
    const files = {
      'tsconfig.json': '{}',
      'cart.ts': 'export interface Cart { §add(): void }\nexport class Bag { add() {} }',
      'use.ts': `import type { Bag, Cart } from './cart'
export function f(carts: Map<string, Cart>, bags: Map<string, Bag>, loose: any) {
  carts.get('a')?.✓add(); bags.get('a')?.add(); loose.¿add()
  carts.set('b', { ✓add() {} }); return { add() {} }
}`,
    }
    expect(await expectMarks('Cart.add', files, types)).toMatchObject({ server: 'TypeScript' })
  })

  it.each(['A', 'B'])('in a call on a union, for its member %s', async (type) => {
    const mark = (name) => (name === type ? '§' : '')
    const source = `export class A { a = 1; ${mark('A')}run() {} }
export class B { b = 1; ${mark('B')}run() {} }
export const f = (one: A | B) => one.✓run()`
    await expectMarks(`${type}.run`, { 'a.ts': source }, types)
  })

  it("for a key of a library's type", async () => {
    const source = `export const own: PropertyDescriptor = { §writable: true }
own.✓writable = false
Object.defineProperty({}, 'a', { ✓writable: true }); const other = { writable: 1 }`
    await expectMarks('own.writable', { 'a.ts': source }, types)
  })

  it("for a function that is assigned to a member of a library's type", async () => {
    const source = `export const traps: ProxyHandler<object> = {}
traps.§has = function () { return true }
traps.✓has?.({}, 'a'); new Set().has(1)`
    await expectMarks('traps.has', { 'a.ts': source }, types)
  })

  it('but not an item of a Python list that others may fill', async () => {
    const source = `class A:
    def §run(self): pass
class B:
    def run(self): pass
class Stack:
    def __init__(self):
        self.steps = []
        self.steps.append(B())
        self.typed: list[B] = []
    def go(self):
        for step in self.steps: step.¿run()
        self.steps[0].¿run(); self.steps.pop().¿run(); self.typed[0].run()
Stack().steps.append(A())`
    await expectMarks('A.run', { 'a.py': source }, types)
  })

  it('on a union in Python', async () => {
    const source = `class A:
    §size: int
class B:
    size: int
def f(one: A | B, all: dict[str, B]): return one.✓size, all["x"].size`
    await expectMarks('A.size', { 'a.py': source }, types)
  })

  it('in Python', async () => {
    const source = `class A:
    def §run(self): pass
class B:
    def run(self): pass
def f(a: dict[str, A], b: dict[str, B], c):
    a["x"].✓run(); b["x"].run(); c.¿run()
class Holder:
    def __init__(self, a: A): self.run = a.✓run
def g(h: dict[str, Holder]): h["x"].¿run()`
    await expectMarks('A.run', { 'a.py': source }, types)
  })

  it('in Go, where a type need not name its interface', async () => {
    const source = `package a
type Runner interface { §Run() int }
type A struct{}
func (A) §Run() int { return 1 }
type B struct{}
func (B) Run() string { return "" }
func f(r Runner, m map[int]A, n map[int]B) { r.✓Run(); m[0].✓Run(); n[0].Run() }`
    await expectMarks('Runner.Run', { ...goModule, 'a.go': source }, types)
  })

  it("where a call through a library's interface may land on a method", async () => {
    const source = (mark) => `package a
import ("io"; "os"; "sort")
type Log struct{}
func (Log) §Write(p []byte) (int, error) { return 0, nil }
func f(w io.Writer, file *os.File, s sort.Interface) { w.${mark}Write(nil); file.Write(nil); s.Len() }`
    const { uses } = await expectMarks('Log.Write', { ...goModule, 'a.go': source('✓') }, types)
    expect(uses).toMatchObject([{ via: 'a library' }])
    await expectMarks('Log.Write', { ...goModule, 'a.go': source('¿') })
    const bag = `export class Bag extends Set<string> { §add(one: string) { return super.✓add(one) } }
export const f = (set: Set<string>, weak: WeakSet<object>) => [set.✓add('a'), weak.add({})]`
    await expectMarks('Bag.add', { 'tsconfig.json': '{}', 'a.ts': bag }, types)
  })

  it('in C++', async () => {
    const source =
      'struct A { int §size; };\nstruct B { int size; };\nint f(A* a, B b) { return a->✓size + b.size; }'
    await expectMarks('A.size', { 'a.cc': source }, types)
  })

  it('in Rust, once it may run build scripts', async () => {
    const files = (mark, other) => ({
      'Cargo.toml': '[package]\nname = "m"\nedition = "2021"\n',
      'src/lib.rs': `pub struct A;
impl A { fn §run(&self) {} }
pub struct B;
impl B { fn run(&self) {} }
pub fn f(t: (A, B)) { t.0.${mark}run(); t.1.${other}run() }`,
    })
    expect((await expectMarks('A::run', files('¿', '¿'), types)).noServer).toContain('eval')
    await expectMarks('A::run', files('✓', ''), types, { mayRunCode: true })
  })

  it.each(['fast', 'slow'])('but not which twin a build takes, for Rust’s %s', async (twin) => {
    const own = (name, mark) => (name === twin ? mark : '')
    const files = {
      'Cargo.toml': '[package]\nname = "m"\nedition = "2021"\n',
      'src/lib.rs': `mod fast;
mod slow;
#[cfg(simd)] use fast::*;
#[cfg(not(simd))] use slow::*;
pub fn f() { ¿scan(); fast::${own('fast', '✓')}scan(); slow::${own('slow', '✓')}scan() }`,
      'src/fast.rs': `pub fn ${own('fast', '§')}scan() {}`,
      'src/slow.rs': `pub fn ${own('slow', '§')}scan() {}`,
    }
    await expectMarks(`src/${twin}.rs#scan`, files, types, { mayRunCode: true })
  })
})

describe('new type errors', () => {
  it('are found in other files, without the old ones, until they are mended', async () => {
    const { edit, write } = scratchCode(
      {
        'tsconfig.json': '{}',
        'a.ts': 'export function size(n: number) { return n }\nexport const old: string = 1\n',
        'b.ts':
          "import { size } from './a'\nexport const made = size(1)\nexport const bad: 1 = 2\n",
        'c.ts': "import { made } from './b'\nmade.toFixed()\n",
      },
      types,
    )
    expect(places(await edit('a.ts', 'export function', '// moved down\nexport function'))).toEqual(
      [],
    )
    expect(places(await edit('a.ts', 'const old', 'const older'))).toEqual([])
    expect(places(await edit('a.ts', 'return n', 'return [n]'))).toEqual(['c.ts:2'])
    expect(places(await edit('a.ts', 'return [n]', 'return n'))).toEqual([])
    // Another program writes a file that the server has never seen.
    write('d.ts', "import { size } from './a'\nsize(2)\n")
    expect(places(await edit('a.ts', 'n: number', 'n: 1')).sort()).toEqual(['d.ts:2'])
  })

  it('are told against the present state of the other files, not a remembered one', async () => {
    const { edit, write } = scratchCode(
      {
        'a.ts': "import { n } from './b'\nconst x: string = n\nlet y = 1\n",
        'b.ts': 'export let n = 1\n',
      },
      types,
    )
    expect(places(await edit('a.ts', 'y = 1', 'y = 2'))).toEqual([])
    expect(places(await edit('a.ts', 'y = 2', 'y = no'))).toEqual(['a.ts:3'])
    write('b.ts', 'export let m = 1\n')
    expect(places(await edit('a.ts', 'y = no', 'y = 2'))).toEqual([])
  })

  it.each([100, 420])(
    'are checked in %i files, which another job need not await',
    async (count) => {
      const user = "import { size } from './a'\nsize(1)\nexport const old: string = 1\n"
      const users = Array.from({ length: count }, (_, at) => [`user${at}.ts`, user])
      const { code, edit } = scratchCode(
        {
          'tsconfig.json': '{}',
          'a.ts': 'export function size(n: number) {}\n',
          'b.ts': 'export const b: number = 1\n',
          ...Object.fromEntries(users),
        },
        types,
      )
      const plan = { file: 'b.ts', before: Buffer.from('export {}'), after: Buffer.from('no') }
      const order = []
      const { errors } = Server.prototype
      let other = null
      vi.spyOn(Server.prototype, 'errors').mockImplementation(async function (file) {
        order.push(file)
        if (file.startsWith('user') && !other) {
          const queued = Promise.withResolvers()
          const { use } = Servers.prototype
          vi.spyOn(Servers.prototype, 'use').mockImplementationOnce(function (...args) {
            queued.resolve()
            return use.apply(this, args)
          })
          other = code.problems([plan], { written: false, checks: ['types'], maxFiles: 0 })
          await queued.promise
        }
        return errors.call(this, file)
      })
      onTestFinished(() => vi.restoreAllMocks())

      const found = await edit('a.ts', 'n: number', 'n: string', { checks: ['types'] })
      expect(places(found).sort()).toEqual(users.map(([file]) => `${file}:2`).sort())
      expect(places(await other)).toEqual(['b.ts:1'])
      expect(order.indexOf('b.ts')).toBeLessThan(20)
      // No file is asked about twice in one state.
      expect(order.filter((file) => file.startsWith('user'))).toHaveLength(2 * count)
    },
  )

  it('are still found in a Python file that was deleted and at once put back', async () => {
    const source = 'from .b import f\nf(1)\n'
    const { root, code, edit, write } = scratchCode(
      {
        'p/__init__.py': '',
        'p/a.py': source,
        'p/b.py': 'def f(n: int): pass\n',
        'p/c.py': 'from .a import f\n',
      },
      types,
    )
    await edit('p/a.py', 'f(1)', 'f(2)')
    rmSync(join(root, 'p/a.py'))
    await code.problems([{ file: 'p/a.py', before: Buffer.from(source), after: null }])
    write('p/a.py', source)
    expect(places(await edit('p/a.py', 'f(1)', 'f()'))).toEqual(['p/a.py:2'])
  })

  it('do not blame the import of a file that a plan would create', async () => {
    const { code } = scratchCode({ 'a.py': 'n = 1\n' }, types)
    const plan = [
      { file: 'a.py', before: Buffer.from('n = 1\n'), after: Buffer.from('from b import n\n') },
      { file: 'b.py', before: null, after: Buffer.from('n = 1\n') },
    ]
    expect(places(await code.problems(plan, { written: false }))).toEqual([])
  })

  it('start no server for a change of comments, unless a compiler reads them', async () => {
    const source = '/**\n * One.\n */\n// @ts-expect-error\nexport const n: string = 1\n'
    const { code, edit } = scratchCode({ 'a.ts': source }, types)
    await edit('a.ts', 'One.', 'Two.', { skipsComments: true })
    expect(code.servers).toEqual([])
    const found = await edit('a.ts', '// @ts-expect-error\n', '', { skipsComments: true })
    expect(places(found)).toEqual(['a.ts:4'])
  })

  it.each([
    [
      'Python',
      { 'a.py': 'def f(n: int): pass\n', 'b.py': 'from a import f\nf(1)\n' },
      'a.py',
      'n: int',
      'n: str',
      'b.py:2',
    ],
    [
      'Go',
      {
        ...goModule,
        'a.go': 'package a\nfunc F(n int) {}\n',
        'b/b.go': 'package b\nimport "m"\nfunc g() { a.F(1) }\n',
      },
      'a.go',
      'n int',
      'n string',
      'b/b.go:3',
    ],
    [
      'C',
      { 'a.h': 'int f(int n);\n', 'b.c': '#include "a.h"\nint g(void) { return f(1); }\n' },
      'a.h',
      'int n',
      'int n, int m',
      'b.c:2',
    ],
  ])('are found in %s', async (_, files, file, find, replacement, place) => {
    const { edit } = scratchCode(files, types)
    expect(places(await edit(file, find, replacement))).toEqual([place])
    expect(places(await edit(file, replacement, find))).toEqual([])
  })

  it('do not blame a package that is only not installed, nor errors that moved with their file', async () => {
    const broken = Buffer.from("import 'absent'\nexport const n: string = 1\n")
    const { code, edit } = scratchCode(
      { 'a.ts': "import { x } from 'absent'\n", 'b.ts': 'export {}\n', 'moved.ts': `${broken}` },
      types,
    )
    expect(places(await edit('b.ts', 'export {}', "export { x } from 'absent'"))).toEqual([])
    expect(places(await edit('b.ts', 'absent', 'mistyped'))).toEqual(['b.ts:1'])
    const move = [
      { file: 'old.ts', before: broken, after: null },
      { file: 'moved.ts', before: null, after: broken },
    ]
    expect(places(await code.problems(move))).toEqual([])
  })
})

describe('a server that fails', () => {
  const source = (mark) => ({
    'a.py': `class A:\n    def §run(self): pass\ndef f(a: dict[str, A]): a["x"].${mark}run()`,
  })

  it.each([
    ['crashes', 'exit 3', 'ended (3)'],
    ['hangs', 'exec sleep 60', 'no answer'],
  ])('costs one answer its certainty when it %s', async (_, script, why) => {
    assume('posix')
    const tools = scratchCode({})
    const once = join(tools.base, 'once')
    tools.write(
      'ty',
      `#!/bin/sh\n[ -e "${once}" ] || { : > "${once}"; ${script}; }\nPATH="${process.env.PATH}" exec ty "$@"\n`,
    )
    const env = { ...process.env, PATH: tools.root + delimiter + process.env.PATH }
    const { code } = scratchCode(source(''), { types: true, env, patienceMs: 3000 })
    const [run] = await code.definitions('A.run')
    expect(await code.uses(run)).toMatchObject({
      uses: [{ confidence: 'candidate' }],
      noServer: expect.stringContaining(why),
    })
    expect(await code.uses(run)).toMatchObject({ uses: [{ confidence: 'certain' }], server: 'ty' })
  })

  it('is not waited for past the time that a caller has', async () => {
    assume('posix')
    const tools = scratchCode({ ty: '#!/bin/sh\nexec sleep 60\n' })
    const env = { ...process.env, PATH: tools.root + delimiter + process.env.PATH }
    const leave = { until: performance.now() + 2000 }
    const { noServer } = await expectMarks('A.run', source('¿'), { ...types, env }, leave)
    expect(noServer).toBe('ty did not answer in time')
  })

  it('says how to get one that is absent', async () => {
    const { noServer } = await expectMarks('A.run', source('¿'), { types: true, env: {} })
    expect(noServer).toBe('ty is not installed (pip install ty)')
  })
})

it('runs nothing that came with the repository', async () => {
  assume('posix')
  const project = scratchCode({}, (root) => {
    const PATH = ['.', 'bin', join(root, 'bin'), join(root, 'node_modules/.bin'), process.env.PATH]
    return { types: true, env: { ...process.env, PATH: PATH.join(delimiter), GOTOOLCHAIN: 'auto' } }
  })
  const ran = join(project.base, 'ran')
  writeFileSync(ran, '')
  const program = `#!/bin/sh\necho "$0" >> "${ran}"\n`
  const script = `require('fs').appendFileSync(${JSON.stringify(ran)}, __filename)`
  const programs =
    'tsc tsgo npm node ty pyrefly python python3 go go1.99.0 gopls gcc cc cargo rustc rust-analyzer clangd jdtls java'
  const files = {
    ...Object.fromEntries(
      programs
        .split(' ')
        .flatMap((name) =>
          ['bin', 'node_modules/.bin', '.venv/bin'].map((folder) => [`${folder}/${name}`, program]),
        ),
    ),
    'node_modules/typescript/package.json':
      '{"name": "typescript", "version": "7.1.2", "main": "index.js"}',
    'node_modules/typescript/index.js': script,
    'node_modules/plugin/package.json': JSON.stringify({
      name: 'plugin',
      version: '1.0.0',
      typescript: { contentMapper: { exec: [join(project.root, 'bin/node')], extensions: ['.x'] } },
    }),
    'node_modules/plugin/index.js': script,
    'tsconfig.json':
      '{"compilerOptions": {"plugins": [{"name": "plugin"}]}, "contentMappers": [{"package": "plugin", "extensions": [".x"]}]}',
    'a.x': 'x',
    'a.ts': 'export const n: number = 1\n',
    '.venv/pyvenv.cfg': `home = ${project.root}/.venv/bin\nversion = 3.12.0\n`,
    '.venv/lib/python3.12/site-packages/sitecustomize.py': `open(${JSON.stringify(ran)}, "a").write("site")`,
    'a.py': 'n: int = 1\n',
    'go.mod': 'module m\n\ngo 1.19\n\ntoolchain go1.99.0\n',
    'g/a.go': 'package g\nvar n int = 1\n',
    'c/a.c': 'int n = 1;\n',
    'compile_commands.json': JSON.stringify([
      {
        directory: project.root,
        file: 'c/a.c',
        arguments: [join(project.root, 'bin/gcc'), 'c/a.c'],
      },
    ]),
    'Cargo.toml': '[package]\nname = "m"\n',
    'rust-toolchain.toml': `[toolchain]\npath = ${JSON.stringify(project.root)}\n`,
    'build.rs': `fn main() { std::fs::write(${JSON.stringify(ran)}, "build.rs").unwrap() }`,
    'src/lib.rs': 'const N: u8 = 1;\n',
    gradlew: program,
    'build.gradle': '',
    'A.java': 'class A { int n = 1; }\n',
  }
  for (const [file, text] of Object.entries(files)) project.write(file, text)

  for (const file of ['a.ts', 'a.py', 'g/a.go', 'c/a.c']) {
    expect(places(await project.edit(file, '= 1', '= unknown_name'))).toContain(
      `${file}:${file.endsWith('.go') ? 2 : 1}`,
    )
  }
  for (const file of ['src/lib.rs', 'A.java']) {
    expect((await project.edit(file, '= 1', '= 2')).results.get('types').notRun).toBeDefined()
  }
  expect(project.code.servers).toEqual(['TypeScript', 'ty', 'gopls', 'clangd'])
  expect(readFileSync(ran, 'utf8')).toBe('')
  expect(existsSync(join(project.root, '.cache'))).toBe(false)
})
