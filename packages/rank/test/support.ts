import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { Ranker } from '../src/index.ts'

export function scratch(files = {}) {
  const base = mkdtempSync(join(tmpdir(), 'forge-rank-'))
  const root = join(base, 'root')
  mkdirSync(root)
  onTestFinished(() => rmSync(base, { recursive: true, force: true }))
  const at = (file) => join(root, file)
  const write = (file, content) => {
    mkdirSync(dirname(at(file)), { recursive: true })
    writeFileSync(at(file), content)
  }
  for (const [file, content] of Object.entries(files)) write(file, content)
  const open = (options = {}) => {
    const ranker = new Ranker({ root, ...options })
    onTestFinished(() => ranker.close())
    return ranker
  }
  const rank = (question, options) => open().rank(question, options)
  return { root, cacheDir: join(base, 'cache'), at, write, open, rank }
}

export const pathsOf = ({ files }) => files.map((file) => file.path)

/** A file written in the last moments is always taken as changed, which would hide a fault. */
export const settled = () => new Promise((resolve) => setTimeout(resolve, 30))
