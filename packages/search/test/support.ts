import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, sep } from 'node:path'
import { rgPath } from '@vscode/ripgrep'
import { expect, onTestFinished } from 'vitest'
import { Search } from '../src/index.ts'

/** Every way in which a query can be answered. */
export const MODES = {
  index: {},
  'index, sweeping': { watch: false },
  'no index': { contentIndex: false },
  'one-shot': { resident: false },
  'no addon': { addon: { enabled: false } },
}

export function scratch(files = {}) {
  const base = realpathSync.native(mkdtempSync(join(tmpdir(), 'forge-search-')))
  const root = join(base, 'root')
  mkdirSync(root)
  onTestFinished(() => rmSync(base, { recursive: true, force: true }))
  const at = (file) => join(root, file)
  const write = (file, content) => {
    mkdirSync(dirname(at(file)), { recursive: true })
    writeFileSync(at(file), content)
  }
  for (const [file, content] of Object.entries(files)) write(file, content)

  /** A warm search. It fails if the addon is wanted and not built. */
  async function open(options = {}) {
    const search = new Search({ root, dataDir: join(base, 'data'), ...options })
    onTestFinished(() => search.dispose())
    await search.warmUp()
    expect(search.status().engine).toBe(options.addon ? 'ripgrep' : 'addon')
    return search
  }
  return { base, root, at, write, open }
}

export const DEFAULT_FLAGS = ['--hidden', '--no-require-git', '--glob=!.git']

function ripgrep(cwd, args) {
  const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'pipe'] }
  return spawnSync(rgPath, ['--no-config', '--path-separator=/', ...args], options).stdout
}

export function ripgrepFiles(cwd, args = DEFAULT_FLAGS) {
  return ripgrep(cwd, ['--files', '--null', ...args])
    .split('\0')
    .slice(0, -1)
}

/** In the form of `linesOf`. */
export function ripgrepLines(cwd, args) {
  return ripgrep(cwd, ['--json', ...args])
    .split('\n')
    .filter((record) => record.startsWith('{"type":"match"'))
    .flatMap((record) => {
      const { path, lines, line_number } = JSON.parse(record).data
      const text = lines.text ?? Buffer.from(lines.bytes, 'base64').toString()
      const rows = text.replace(/\r?\n$/, '').split(/\r?\n/)
      return rows.map(
        (row, index) => `${path.text.replaceAll(sep, '/')}:${line_number + index}:${row}`,
      )
    })
    .sort()
}

export function linesOf({ hits }) {
  return hits.map(({ file, line, text }) => `${file}:${line}:${text}`).sort()
}
