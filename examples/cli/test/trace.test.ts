import { expect, it } from 'vitest'
import { scratchProgram } from './support.ts'

const FILES = {
  'main.ts': "import './a'\nimport './b'\n",
  'a.ts': "import './core (v2)'\n",
  'b.ts': "import './main'\n",
  'core (v2).ts': '',
}

it('draws the impact of a change as a tree', () => {
  const { stdout, status } = scratchProgram(FILES).run(['trace', 'impact:core (v2).ts', '--tree'])
  expect(status).toBe(0)
  expect(stdout).toContain('└─ a.ts:1\n   └─ main.ts:1\n      └─ b.ts:1\n')
})

it('draws a file’s dependencies to a depth, each file once', () => {
  expect(scratchProgram(FILES).run(['trace', 'main.ts', '--depth', '9']).stdout).toBe(
    'main.ts\n├─ a.ts L1\n│  └─ core (v2).ts L1\n└─ b.ts L2\n   └─ main.ts L1 (see above)\n',
  )
})

it('states the depth of a long chain, rather than indenting it for ever', () => {
  const chain = Array.from({ length: 300 }, (_, at) => [`f${at + 1}.ts`, `import './f${at}'\n`])
  const { run } = scratchProgram({ 'f0.ts': '', ...Object.fromEntries(chain) })

  const { stdout } = run(['trace', 'impact:f0.ts', '--tree'])

  expect(stdout).toContain(`\n${'   '.repeat(39)}└─ f300.ts:1 (depth 300)\n`)
})

it('exports Mermaid, DOT and JSON', () => {
  const { run } = scratchProgram(FILES)
  const target = ['trace', 'path:a.ts -> core (v2).ts']
  expect(run([...target, '--mermaid']).stdout).toBe(
    'flowchart LR\n  n0["a.ts"]\n  n1["core #40;v2#41;.ts"]\n  n0 --> n1\n',
  )
  expect(run(['trace', '.', '--format', 'dot']).stdout).toContain('  "b.ts" -> "main.ts";\n')
  expect(JSON.parse(run([...target, '--json']).stdout).analysis.distance).toBe(1)
})

it('exits 1 on a miss and 2 on bad usage', () => {
  const { run } = scratchProgram(FILES)
  expect([run(['trace', 'gone.ts']).status, run(['trace', 'symbol:x']).status]).toEqual([1, 2])
})

it('reads the manifests of every language', () => {
  const { run } = scratchProgram({
    'pnpm-workspace.yaml': 'packages:\n  - libs/*\n',
    'libs/a/package.json': '{"name": "a", "main": "a.js"}',
    'libs/a/a.js': '',
    'tsconfig.json': '{"compilerOptions": {"baseUrl": "libs",}} // JSONC',
    'main.ts': "import 'a/a.js'\n",
    'main.js': "import 'a'\n",
    'index.html': '<script src="main.js"></script>',
    'setup.cfg': '[options]\npackage_dir =\n  =code\n',
    'code/b.py': '',
    'main.py': 'import b\n',
    'Cargo.toml': '[package]\nname = "c"\n',
    'compile_commands.json': '[{"directory": ".", "file": "main.c", "command": "cc -Iinc main.c"}]',
    'inc/d.h': '',
    'main.c': '#include <d.h>\n',
    'src/lib.rs': '',
  })
  expect(JSON.parse(run(['trace', 'main.js', '--json']).stdout)).toMatchObject({
    incomplete: false,
    project: { workspacePackages: 1 },
  })
  const drawing = run(['trace', '.', '--certain', '--dot']).stdout
  for (const edge of [
    '"index.html" -> "main.js"',
    '"main.ts" -> "libs/a/a.js"',
    '"main.py" -> "code/b.py"',
    '"main.c" -> "inc/d.h"',
  ]) {
    expect(drawing).toContain(edge)
  }
})
