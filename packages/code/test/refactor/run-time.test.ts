// What Java, Go, Rust and scripts find by a name or a place that no import spells.
import { describe, expect, it } from 'vitest'
import { project } from './support.ts'

async function withAll(files, action, call, settings = {}) {
  const space = project(files, settings)
  const { ticket } = (await space.run(action, call)).value
  if (ticket) await space.run(action, { ticket, choice: 'all' })
  return { ...space, wasAsked: ticket !== undefined }
}

describe('Java', () => {
  const files = {
    'src/shop/Job.java':
      'package shop;\npublic class Job {\n  Object a = getClass().getResource("a.txt");\n}\n',
    'src/shop/Main.java':
      'package shop;\nclass Main {\n  Object a = Class.forName("shop.Job");\n  Object b = Job.class.getResource("/b");\n}\n',
    'res/META-INF/services/java.lang.Runnable': 'shop.Job\n',
  }

  it('keeps a moved class its resources, and offers its full name', async () => {
    const { read } = await withAll(files, 'move', { path: 'src/shop/Job.java', to: 'src/core/' })
    expect(read('src/core/Job.java')).toContain('getResource("/shop/a.txt")')
    expect(read('src/shop/Main.java')).toMatch(/"core\.Job".*getResource\("\/b"\)/s)
    expect(read('res/META-INF/services/java.lang.Runnable')).toBe('core.Job\n')
  })

  it('offers the full name to a rename', async () => {
    const { read } = await withAll(files, 'rename', { symbol: 'Job', to: 'Task' })
    expect(read('src/shop/Main.java')).toContain('forName("shop.Task")')
  })
})

describe('a Go field', () => {
  const files = (field, body) => ({
    'go.mod': 'module m\n',
    'a.go': `package m\n\ntype Cart struct {\n\t${field} // Why.\n}\n\nfunc f(c Cart) { ${body} }\n`,
  })
  const call = { symbol: 'Cart.Total', to: 'Sum' }

  it.each([
    ['Total int', 'json.Marshal(c)', 'Sum int `json:"Total"`', true],
    ['Total int `json:"t"`', 'json.Marshal(c)', 'Sum int `json:"t"`', false],
    ['Total int', '', 'Sum int', false],
  ])('%s beside %j becomes %s', async (field, body, now, isAsked) => {
    const { tree, wasAsked } = await withAll(files(field, body), 'rename', call)
    expect([tree(), wasAsked]).toEqual([files(now, body), isAsked])
  })

  it('is offered in templates', async () => {
    const pages = { ...files('Total int', 'use("{{.Total}}")'), 'a.html': '{{ if .Total }}Total' }
    const { read } = await withAll(pages, 'rename', call)
    expect(read('a.go')).toContain('{{.Sum}}')
    expect(read('a.html')).toBe('{{ if .Sum }}Total')
  })
})

describe('a Rust module', () => {
  const crate = (files) => ({ 'Cargo.toml': '[package]\nname = "a"\nedition = "2021"\n', ...files })

  it('keeps to a condition at the top of its parent', async () => {
    const space = project(
      crate({
        'src/lib.rs': 'mod a;\nmod win;\n',
        'src/a.rs': '',
        'src/win.rs': '#![cfg(windows)]\n#[cfg(test)]\nfn f() {}\nmod reg;\n',
        'src/win/reg.rs': '',
      }),
    )
    await space.refuses('move', { path: 'src/a.rs', to: 'src/win/a.rs' })
    await space.run('move', { path: 'src/win/reg.rs', to: 'src/reg.rs' })
    expect(space.read('src/lib.rs')).toBe('mod a;\n#[cfg(windows)]\nmod reg;\nmod win;\n')
  })

  it('comes after a macro that it calls through another', async () => {
    const lib =
      'macro_rules! outer { () => { inner!() } }\nmod b;\nmacro_rules! inner { () => {} }\n'
    const files = { 'src/lib.rs': `${lib}mod z;\n`, 'src/b.rs': '', 'src/z.rs': 'outer!();\n' }
    const { read } = await withAll(crate(files), 'move', { path: 'src/z.rs', to: 'src/a/z.rs' })
    expect(read('src/lib.rs')).toBe(`${lib}mod a;\n`)
  })

  it('may leave a macro that it imports, past many commented attributes', async () => {
    const { tree } = await withAll(
      crate({
        'src/lib.rs': `mod n;\n${'#[case(1)] // one\n'.repeat(200)}fn f() {}\n`,
        'src/n.rs': 'macro_rules! say { () => {} }\npub(crate) use say;\nmod a;\n',
        'src/n/a.rs': 'use crate::n::say;\nsay!();\n',
      }),
      'move',
      { path: 'src/n/a.rs', to: 'src/a.rs' },
    )
    expect(Object.keys(tree())).toContain('src/a.rs')
  })
})

describe('a script', () => {
  it('still finds what it adds to its folder', async () => {
    const source = (up) => `read(__dirname + '/${up}a.txt', \`\${__dirname}/${up}d/\`)\n`
    const files = { 'a.cjs': source(''), 'a.txt': '', 'd/b.txt': '' }
    const { read } = await withAll(files, 'move', { path: 'a.cjs', to: 'lib/a.cjs' })
    expect(read('lib/a.cjs')).toBe(source('../'))
  })

  it('keeps a key that an object beside it has for another purpose', async () => {
    const source =
      'export class Cart { total = 1 }\nconst labels: Record<string, string> = { total: "T" }\nconst show = (key: keyof Cart) => labels[key]\nshow("total")\n'
    const { refuses } = project({ 'tsconfig.json': '{}', 'a.ts': source }, { types: true })
    expect((await refuses('rename', { symbol: 'Cart.total', to: 'sum' })).text).toContain('a.ts:4')
  })

  it('imports a file that is named like its folder, in a new file too', async () => {
    const files = {
      'u.ts': 'export const one = 1\n',
      'u/a.ts': "import { one } from '../u'\nexport const f = () => one\n",
    }
    const { read } = await withAll(files, 'move', { symbol: 'f', to: 'u/b.ts' })
    expect(read('u/b.ts')).toContain("from '../u'")
  })
})
