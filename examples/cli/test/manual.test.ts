// The manual's examples run in a copy of docs/shop, and each page is the snapshot of what they print.
// `pnpm run reference` writes the output anew.

import { spawnSync } from 'node:child_process'
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { builtProgram, scratchProgram } from './support.ts'

const repository = resolve(import.meta.dirname, '../../..')
const JOBS = ['start', 'find', 'understand', 'change', 'undo', 'replay', 'embed']
const PAGES = ['README.md', 'README.zh-CN.md', ...JOBS.map((job) => `docs/${job}.md`)]

/** A console block, a script that its first line names, or a comment with steps that need not be seen. */
const EXAMPLE = /^```console\n(.*?)^```$|^```js\n(\/\/ (\S+)\n.*?)^```$|^<!-- run\n(.*?)^-->$/gms
/** A command, with its here-document. What stands between two commands is output. */
const COMMAND = /^\$ (.*<<'EOF'\n[\s\S]*?\nEOF|.*)$/gm

function newcomer() {
  assume('posix')
  const program = scratchProgram()
  const home = program.root
  const [shop, bin] = [join(home, 'shop'), join(home, 'bin')]
  cpSync(join(repository, 'docs/shop'), shop, { recursive: true })
  mkdirSync(bin)
  writeFileSync(join(bin, 'forge'), `#!/bin/sh\nexec node '${builtProgram}' "$@"\n`, {
    mode: 0o755,
  })
  mkdirSync(join(home, 'node_modules'))
  symlinkSync(join(repository, 'packages'), join(home, 'node_modules/@forge'))
  const { CLAUDE_CONFIG_DIR: _, ...inherited } = program.env
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter)
  const env = { ...inherited, HOME: home, PATH, FORGE_TYPES: '1' }

  function run(command) {
    const script = `exec 2>&1\n${command}`
    const { stdout } = spawnSync('sh', ['-c', script], {
      cwd: shop,
      env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    // What depends on the machine, its clock or its load.
    return stdout
      .replaceAll(home, '~')
      .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, '2027-01-02T10:15:04Z')
      .replace(/mode 6\d\d/g, 'mode 644')
      .replace(/^(Other files and types were not checked in full|Still checking).*\n/gm, '')
  }
  return { run, save: (name, text) => writeFileSync(join(shop, name), text) }
}

it.each(PAGES)('%s shows what its examples print', { timeout: 120_000 }, async (page) => {
  const { run, save } = newcomer()
  const path = join(repository, page)
  let commands = 0
  const printed = readFileSync(path, 'utf8').replace(
    EXAMPLE,
    (whole, session, script, name, unseen) => {
      if (script) save(name, script)
      if (unseen) run(unseen)
      if (!session) return whole
      const steps = Array.from(
        session.matchAll(COMMAND),
        ([line, command]) => `${line}\n${run(command)}`,
      )
      commands += steps.length
      return `\`\`\`console\n${steps.join('')}\`\`\``
    },
  )
  expect(commands).toBeGreaterThan(0)
  await expect(printed).toMatchFileSnapshot(path)
})

it('has no link that leads nowhere', () => {
  const pages = globSync(['*.md', 'docs/**/*.md', '{packages,examples}/*/README.md'], {
    cwd: repository,
  })
  const prose = (path) => readFileSync(path, 'utf8').replace(/^```.*?^```$/gms, '')
  const anchorsOf = (path) =>
    Array.from(prose(path).matchAll(/^#+ (.*)/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-'),
    )
  const dead = pages.flatMap((page) => {
    const from = join(repository, page)
    const links = prose(from)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)
    return [...links].flatMap(([link, file, anchor]) => {
      const target = file ? resolve(dirname(from), file) : from
      const isAlive = existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
      return isAlive ? [] : `${page}: ${link}`
    })
  })
  expect(pages.length).toBeGreaterThan(PAGES.length)
  expect(dead).toEqual([])
})
