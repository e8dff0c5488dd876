// Uses that no syntax of the definition's own language shows.
import { expect, it } from 'vitest'
import { project } from './refactor/support.ts'
import { expectMarks, scratchCode } from './support.ts'

const notebook = (source) =>
  JSON.stringify({ cells: [{ cell_type: 'code', source }], metadata: {}, nbformat: 4 })

const C = ['m.c', 'int add(int a) { return a; }']
const PYTHON = ['m.py', 'def add(): ...']

it.each([
  [...C, 'a.py', 'import ctypes\nctypes.CDLL("m").add(1)', true],
  [...C, 'a.py', 'from loader import lib\nlib.add(1)', true],
  [...C, 'a.py', 'seen = set()\nseen.add(1)', false],
  [...C, 'a.py', 'import ctypes\n# add them up', false],
  [...C, 'a.rs', 'extern "C" { fn add(a: i32) -> i32; }', true],
  [...C, 'a.cs', 'class A { [DllImport("m")] static extern int add(int a); }', true],
  [...C, 'a.js', 'Module._add(1)', true],
  [...C, 'a.swift', 'let a = add(1)', true],
  ['m.c', 'static int add(int a) { return a; }', 'a.py', 'import ctypes\nlib.add(1)', false],
  ['m.c', 'static int add() {}\nDef all[] = {{"add", add}};', 'a.lua', 'm.add(1)', true],
  ['m.rs', '#[pyfunction]\nfn add() {}', 'a.py', 'from m import add', true],
  ['m.rs', '#[wasm_bindgen]\nimpl A {\n    pub fn add() {}\n}', 'a.ts', 'a.add()', true],
  ['m.rs', '#[tauri::command]\nfn add() {}', 'a.ts', "invoke('add')", true],
  ['m.rs', '#[no_mangle]\npub fn add() {}', 'a.c', 'void add(void);', true],
  ['m.rs', 'pub fn add() {}', 'a.ts', 'a.add()', false],
  ['m.go', 'package m\n\n//export add\nfunc add() {}', 'a.c', 'void f() { add(); }', true],
  ['M.java', 'class M { native void add(); }', 'a.c', 'void Java_p_M_add(void) {}', true],
  ['M.java', 'class M { @ReactMethod void add() {} }', 'a.js', 'M.add()', true],
  [...PYTHON, 'a.c', 'void f() { PyObject_CallMethod(m, "add", NULL); }', true],
  [...PYTHON, 'a.sh', 'python3 -c "import m; m.add()"', true],
  [...PYTHON, 'a.sh', 'git add .', false],
  [...PYTHON, 'a.ipynb', notebook('from m import *\n!echo {add()}'), true],
  [...PYTHON, 'a.ipynb', notebook('a = %memit add()'), true],
  [...PYTHON, 'a.ipynb', notebook('%time add()\n%add'), false],
])('says whether %s %j may be used unseen by %s %j', async (home, own, file, text, isGap) => {
  const { code } = scratchCode({ [home]: own, [file]: text })
  const [definition] = await code.definitions(`${home}#add`)
  expect((await code.uses(definition)).gaps).toEqual(isGap ? [file] : [])
})

it.each([
  [
    'Cart.total',
    { 'Cart.kt': 'class Cart {\n  var total = 0\n}\n', 'A.java': 'c.setTotal(c.getTotal())' },
    'sum',
    { 'Cart.kt': 'class Cart {\n  var sum = 0\n}\n', 'A.java': 'c.setSum(c.getSum())' },
  ],
  [
    'Cart.getTotal',
    { 'Cart.java': 'class Cart { int getTotal() { return 1; } }', 'a.kt': 'val a = c.total\n' },
    'sum',
    { 'Cart.java': 'class Cart { int sum() { return 1; } }', 'a.kt': 'val a = c.sum()\n' },
  ],
  [
    'add_up',
    { 'm.rs': '#[napi]\nfn add_up() {}\n', 'a.js': 'addon.addUp()\n' },
    'sum_up',
    { 'm.rs': '#[napi]\nfn sum_up() {}\n', 'a.js': 'addon.sumUp()\n' },
  ],
])('renames %s in the spelling of another language, if asked', async (symbol, files, to, after) => {
  const inClass = (all) =>
    all['A.java'] ? { ...all, 'A.java': `class A { void f(Cart c) { ${all['A.java']}; } }` } : all
  const { run, changes, refuses } = project(inClass(files))
  expect((await refuses('delete', { symbol })).code).toBe('IN_USE')
  const { ticket } = (await run('rename', { symbol, to })).value
  await changes('rename', { ticket, choice: 'all' }, inClass(after))
})

it("asks about a name on a notebook's shell line", async () => {
  const { run } = project({
    'm.py': 'def add(): ...\n',
    'a.ipynb': notebook('from m import add\n!echo {add()}'),
  })
  const { candidates } = (await run('rename', { symbol: 'add', to: 'sum_up' })).value
  expect(candidates.map(({ text }) => text)).toEqual(['!echo {add()}'])
})

const SCRIPTS = {
  'm.py': 'def §add(): ...\n',
  'bin/a': '#!/usr/bin/env python3\nfrom m import ✓add\n✓add()\n',
  'bin/b': '#!/usr/bin/env python3\nfrom operator import add\nadd(1, 2)\n',
}

it('follows the imports of a script that goes by its #! line', async () => {
  await expectMarks('m.py#add', SCRIPTS)
})

it('mends such a script when what it imports moves, and when it moves itself', async () => {
  const node = (spec) => `#!/usr/bin/env node\nrequire('${spec}')\n`
  const python = (module) => `#!/usr/bin/python3\nfrom ${module} import add\n`
  const { changes } = project({ 'm.js': '', 'm.py': '', 'bin/a': node('../m'), b: python('m') })
  await changes(
    'move',
    { path: 'm.js', to: 'n.js' },
    { 'm.js': null, 'n.js': '', 'bin/a': node('../n') },
  )
  await changes('move', { path: 'bin/a', to: 'a' }, { 'bin/a': null, a: node('./n') })
  await changes('move', { path: 'm.py', to: 'n.py' }, { 'm.py': null, 'n.py': '', b: python('n') })
})

it('doubts an argument that a Rust macro puts behind a path, whatever it means where it stands', async () => {
  await expectMarks('Value::Object', {
    'Cargo.toml': '[package]\nname = "a"\n',
    'src/lib.rs': `pub struct Object;
pub enum Value { §Object(Object) }
macro_rules! wrap {
    ($to:ident, $from:ty) => { fn f(a: $from) -> Value { Value::$to(a) } }
}
wrap!(¿Object, Object);`,
  })
})

it.each(['a.js#add', 'a.d.ts#add'])(
  'takes a script and the types beside it for one: %s',
  async (symbol) => {
    await expectMarks(symbol, {
      'a.js': 'export function §add() {}\n',
      'a.d.ts': 'export function §add(): void\n',
      'b.ts': "import { ✓add } from './a.js'\n✓add()\n",
      'c.js': "import { ✓add } from './a.js'\nimport * as a from './a.js'\na.✓add(✓add)\n",
    })
  },
)

it('takes a Ruby option that is the name of a class for a use', async () => {
  await expectMarks('TollRoad', {
    'a.rb': 'class §TollRoad\nend\n',
    'b.rb': "TABS = { :name => '¿TollRoad', :label => 'A TollRoad' }\n",
  })
})
