import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { scratchFolder } from '../../tools/test/support.ts'
import { JSON_FORMAT, TOML_FORMAT, YAML_FORMAT } from '../src/setup/formats.ts'
import { installedHosts, planSetup } from '../src/setup/index.ts'

const HOSTS = ['claude', 'codex', 'gemini', 'opencode', 'pi', 'cursor', 'vscode', 'dsh']
const PROFILE = {
  '.dsh/profiles/web/package.json': '{"dsh": {"profile": {"bundles": ["base"]}}}\n',
  '.dsh/profiles/web/cordis.patch.yml': '# mine\n[]\n',
}

function homeWith(files = {}) {
  const folder = scratchFolder(files)
  const machine = { home: folder.root, env: {}, platform: 'linux' }
  const plan = (host, more = {}) =>
    planSetup(host, {
      ...machine,
      dataDir: folder.dataDir,
      launcher: ['/my tools/forge'],
      dshPlugin: folder.base,
      ...more,
    })
  return {
    ...folder,
    machine,
    plan,
    run(host, more = {}) {
      for (const file of plan(host, more).files) file.apply()
    },
    json: (file) => JSON_FORMAT.parse(folder.read(file).replace('\ufeff', '')),
    tree: () =>
      Object.fromEntries(
        readdirSync(folder.root, { recursive: true, withFileTypes: true }).map((entry) => {
          const path = join(entry.parentPath, entry.name)
          return [path, entry.isFile() ? readFileSync(path, 'latin1') : 'folder']
        }),
      ),
  }
}

describe.each(HOSTS)('%s', (host) => {
  it('is set up once, with no approval, and removed without a trace', () => {
    const { run, plan, tree } = homeWith(PROFILE)
    const before = tree()
    const shown = plan(host).files.flatMap(({ lines }) => lines)
    expect(shown.join()).toContain('forge')
    expect(shown.join()).not.toMatch(/approv|trust|permissions/)
    expect(tree()).toEqual(before)

    run(host)
    expect(plan(host).files).toEqual([])
    run(host, { approve: true, launcher: ['/moved/forge'] })
    run(host, { remove: true })
    expect(tree()).toEqual(before)
    expect(plan(host, { remove: true }).files).toEqual([])
  })
})

it('gives back JSON of any layout byte for byte, and keeps every comment meanwhile', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' // note\n', '/* note */')
  const hook = '{"hooks":[{"command":"lint"}]}'
  const member = fc.constantFrom(
    ...[
      '"theme": "dark"',
      '"big": 1.50',
      '"mcpServers": {}',
      '"mcpServers": { /* note */ }',
      '"hooks": {\n}',
    ],
    ...[
      '"mcpServers": {"other": {"command": "x"},}',
      `"hooks": {"BeforeTool": [${hook} // note\n]}`,
    ],
    '"mcpServers": {"forge": {"command": "forge", /* note */ "args": ["mcp"]}}',
  )
  const members = fc.uniqueArray(fc.tuple(gap, member, gap), {
    selector: ([, text]) => text.split(':')[0],
  })
  const texts = fc
    .tuple(fc.constantFrom('', '\ufeff'), gap, members, gap)
    .map(
      ([mark, start, list, end]) =>
        `${mark}${start}{${list.map((parts) => parts.join('')).join(',')}}${end}`,
    )
  const FILE = '.gemini/settings.json'
  const property = fc.property(fc.oneof(texts, gap), (text) => {
    const { run, read, json } = homeWith({ [FILE]: text })
    const { hooks: _hooks, mcpServers: _servers, ...others } = json(FILE) ?? {}
    run('gemini')
    expect(json(FILE)).toMatchObject({ ...others, mcpServers: { forge: { args: ['mcp'] } } })
    expect(json(FILE).hooks.BeforeTool.at(-1).hooks[0].command).toBe(
      "'/my tools/forge' checkpoint --hook gemini || exit 1",
    )
    expect(read(FILE).split('note').length).toBe(text.split('note').length)
    run('gemini', { remove: true })
    expect(read(FILE)).toBe(text)
  })
  fc.assert(property, { seed: 1, numRuns: 80 })
})

it.each([
  '',
  '# mine\r\nmodel = "x" # why\r\n[mcp_servers.other]\r\ncommand = "a"\r\n\r\n[z]\r\nb = 1.0',
  'mcp_servers = { other = { command = "a" } }\n',
  '[mcp_servers.forge] # mine\ncommand = "forge"\nargs = ["mcp", "--allow-eval"]\n[mcp_servers.forge.env]\nA = "1"\n',
])('gives back the TOML %j', (text) => {
  const { run, read } = homeWith({ '.codex/config.toml': text })
  run('codex')
  const edited = read('.codex/config.toml')
  expect(TOML_FORMAT.parse(edited).mcp_servers.forge).toMatchObject({
    command: '/my tools/forge',
    omit_tools_from: ['deferred'],
  })
  for (const kept of text.match(/# \w+|--allow-eval|A = "1"/g) ?? []) expect(edited).toContain(kept)
  run('codex', { remove: true })
  run('codex', { remove: true })
  expect(read('.codex/config.toml')).toBe(text)
})

it('keeps what was changed after set-up, when it removes', () => {
  const FILE = '.claude/settings.json'
  const { run, read, write, json } = homeWith({ [FILE]: '{\n  "model": "a" // mine\n}\n' })
  run('claude')
  write(FILE, read(FILE).replace('"a"', '"longer"'))
  // The host writes its own state back in its own layout.
  write('.claude.json', JSON.stringify({ ...json('.claude.json'), starts: 2 }))
  run('claude', { remove: true })
  expect(read(FILE)).toBe('{\n  "model": "longer" // mine\n}\n')
  expect(json('.claude.json')).toEqual({ starts: 2 })
})

it('removes its entries though the data folder is gone', () => {
  const mine = { hooks: { PreToolUse: [{ hooks: [{ command: 'lint' }] }] } }
  const { run, json, dataDir } = homeWith({ '.claude/settings.json': JSON.stringify(mine) })
  run('claude')
  rmSync(dataDir, { recursive: true })
  run('claude', { remove: true })
  expect([json('.claude/settings.json'), json('.claude.json')]).toEqual([mine, {}])
})

it('takes the place of a hook that was added by hand, and shows none of the user’s keys', () => {
  const old = {
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ command: 'forge checkpoint --hook' }] }] },
  }
  const state = { mcpServers: { forge: { command: 'forge', env: { KEY: 'secret' } } } }
  const { run, plan, json } = homeWith({
    '.claude/settings.json': JSON.stringify(old),
    '.claude.json': JSON.stringify(state),
  })
  expect(JSON.stringify(plan('claude'))).not.toContain('secret')
  run('claude')
  expect(json('.claude/settings.json').hooks.PreToolUse).toHaveLength(1)
  expect(json('.claude.json').mcpServers.forge.env).toEqual({ KEY: 'secret' })
})

it.each(['claude', 'pi'])('does not start recording the prompts of %s again unasked', (host) => {
  const { run, plan } = homeWith()
  run(host, { prompts: false })
  expect(plan(host).files).toEqual([])
  expect(plan(host, { prompts: true }).files).toHaveLength(1)
})

it('writes through a link into dotfiles, and keeps the mode', () => {
  assume('posix')
  const { run, root, read } = homeWith({ 'dotfiles/mcp.json': '{}', '.cursor/other': '' })
  chmodSync(join(root, 'dotfiles/mcp.json'), 0o640)
  symlinkSync('../dotfiles/mcp.json', join(root, '.cursor/mcp.json'))
  run('cursor')
  expect(read('dotfiles/mcp.json')).toContain('${workspaceFolder}')
  expect(lstatSync(join(root, '.cursor/mcp.json')).isSymbolicLink()).toBe(true)
  expect(statSync(join(root, 'dotfiles/mcp.json')).mode & 0o777).toBe(0o640)
})

it.each([
  ['claude', '.claude/settings.json', '{"hooks": ', /settings\.json was left alone: .* line 1/],
  ['claude', '.claude/settings.json', '{"hooks": []}', /hooks is not an object/],
  ['codex', '.codex/config.toml', 'a = ', /config\.toml was left alone/],
  ['pi', '.pi/agent/extensions/forge.js', '// mine', /did not write it/],
])('changes nothing of %s if %s holds %j', (host, file, text, message) => {
  const { run, tree } = homeWith({ [file]: text })
  const before = tree()
  expect(() => run(host)).toThrow(message)
  expect(tree()).toEqual(before)
})

it('turns on all tools in DSH, unless the user has chosen', () => {
  const PATCH = '.dsh/profiles/web/cordis.patch.yml'
  const { run, read, write, root } = homeWith(PROFILE)
  run('dsh')
  expect(YAML_FORMAT.parse(read(PATCH))).toEqual([{ id: 'forge', config: { surface: 'full' } }])
  expect(existsSync(join(root, '.dsh/profiles/web/node_modules/forge-dsh'))).toBe(true)
  write(PATCH, read(PATCH).replace('full', 'retrieval'))
  run('dsh')
  expect(read(PATCH)).toContain('retrieval')
})

it('finds hosts by their folder or their program', () => {
  const { machine, root } = homeWith({ '.codex/config.toml': '', 'bin/pi': '' })
  expect(installedHosts({ ...machine, env: { PATH: join(root, 'bin') } })).toEqual(['codex', 'pi'])
})

it.each(['other checkpoint --hook-input stdin', 'lint && forge checkpoint --hook'])(
  'leaves the user’s hook %j in place',
  (command) => {
    const mine = { hooks: [{ command }] }
    const { run, json } = homeWith({
      '.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [mine] } }),
    })
    run('claude')
    expect(json('.claude/settings.json').hooks.PreToolUse).toEqual([mine, expect.anything()])
  },
)

it.each(["/a&b/it's/forge", 'C:\\my tools\\forge'])('knows its own hooks, from %s', (program) => {
  for (const platform of ['linux', 'win32']) {
    const { run, plan } = homeWith()
    for (const host of ['claude', 'codex']) {
      run(host, { platform, launcher: [program] })
      expect(plan(host, { platform, launcher: [program] }).files).toEqual([])
    }
  }
})

it('updates and removes its hook in a group that the user has joined', () => {
  const FILE = '.claude/settings.json'
  const { run, plan, read, write, json } = homeWith({ [FILE]: '{}' })
  run('claude')
  write(FILE, read(FILE).replace('"hooks": [', '"hooks": [{"command": "mine"}, /* why */'))
  expect(plan('claude').files).toEqual([])

  run('claude', { prompts: false })
  expect(json(FILE).hooks.UserPromptSubmit).toMatchObject([
    { hooks: [{ command: 'mine' }, { command: expect.stringContaining('--no-prompts') }] },
  ])
  run('claude', { remove: true })
  expect(json(FILE)).toEqual({ hooks: { UserPromptSubmit: [{ hooks: [{ command: 'mine' }] }] } })
  expect(read(FILE)).toContain('/* why */')
})

it.each(['timeout = 3\n', '\n[mcp_servers.forge.tools.ff_edit]\napproval_mode = "approve"\n'])(
  'keeps the comment above the next TOML section, when it removes an entry that gained %j',
  (gained) => {
    const FILE = '.codex/config.toml'
    const later = '\n# mine\n[mcp_servers.z]\nb = 1.0\n'
    const { run, read, write } = homeWith({ [FILE]: 'a = 1\n' })
    run('codex')
    write(FILE, read(FILE) + gained + later)
    run('codex', { remove: true })
    expect(read(FILE)).toBe(`a = 1\n${later}`)
  },
)

it('takes its approval back though the data folder is gone', () => {
  const { run, read, dataDir } = homeWith()
  run('claude', { approve: true })
  rmSync(dataDir, { recursive: true })
  run('claude', { remove: true })
  expect(read('.claude/settings.json')).not.toContain('forge')
})

it('removes from opencode.json though opencode.jsonc has come since', () => {
  const FILE = '.config/opencode/opencode.json'
  const { run, read, write } = homeWith({ [FILE]: '{}' })
  run('opencode')
  write(`${FILE}c`, '{}')
  run('opencode')
  run('opencode', { remove: true })
  expect([read(FILE), read(`${FILE}c`)]).toEqual(['{}', '{}'])
})

it('does not put a file in place of a broken link', () => {
  assume('posix')
  const { run, root } = homeWith({ '.cursor/other': '' })
  symlinkSync('../dotfiles/mcp.json', join(root, '.cursor/mcp.json'))
  expect(() => run('cursor')).toThrow(/mcp\.json was left alone: it is a broken link/)
})
