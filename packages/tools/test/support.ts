import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { Forge, readSettings } from '../src/index.ts'

/** A temporary workspace holding `files`, with a data folder beside it. Removed when the test ends. */
export function scratchFolder(files = {}) {
  const base = realpathSync.native(mkdtempSync(join(tmpdir(), 'forge-')))
  const root = join(base, 'workspace')
  mkdirSync(root)
  onTestFinished(() => rmSync(base, { recursive: true, force: true, maxRetries: 3 }))
  const write = (file, content) => {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), content)
  }
  for (const [file, content] of Object.entries(files)) write(file, content)
  return {
    base,
    root,
    dataDir: join(base, 'data'),
    write,
    read: (file) => readFileSync(join(root, file), 'utf8'),
    bytes: (file) => readFileSync(join(root, file)),
  }
}

/** A scratch folder with Forge on it. `settings` override the defaults. */
export function scratchWorkspace(files = {}, settings = {}) {
  const folder = scratchFolder(files)
  /** Another Forge on the same folders, as after a restart. */
  const open = (more = {}) => {
    const overrides = { dataDir: folder.dataDir, types: false, ...settings, ...more }
    const forge = new Forge({ root: folder.root, settings: readSettings({}, overrides) })
    onTestFinished(() => forge.dispose())
    return forge
  }
  const forge = open()
  return {
    ...folder,
    forge,
    open,
    /** The `{value, text}` of a call that must succeed. */
    async call(name, args, options) {
      const result = await forge.call(name, args, options)
      if (result.isError) throw new Error(`${name} failed with ${result.code}: ${result.text}`)
      return result
    },
    /** The `{code, text}` of a call that must fail. */
    async refusal(name, args, options) {
      const result = await forge.call(name, args, options)
      if (!result.isError) throw new Error(`${name} succeeded: ${result.text}`)
      return result
    },
  }
}
