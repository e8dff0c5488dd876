// Runs tests with their temporary folders on a file system that joins names as macOS does. It is
// mounted in a namespace of its own, and ends with it.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { run } from '../commands.ts'
import { ensureInstalled } from './debian.ts'

ensureInstalled('python3-fusepy')
const base = mkdtempSync(join(tmpdir(), 'forge-joined-'))
process.on('exit', () => rmSync(base, { recursive: true, force: true }))
const [stored, shown] = [join(base, 'stored'), join(base, 'shown')]
for (const folder of [stored, shown]) mkdirSync(folder)

const inside = `
  /usr/bin/python3 scripts/platforms/joined-names.py "$1" "$2" || exit
  export TMPDIR="$2" && shift 2 && exec node node_modules/vitest/vitest.mjs run "$@"`
const given = process.argv.slice(2)
const namespaces = ['--map-root-user', '--mount', '--pid', '--fork', '--mount-proc']
run(
  'unshare',
  ...namespaces,
  'sh',
  '-c',
  inside,
  'sh',
  stored,
  shown,
  ...(given.length > 0 ? given : ['spelling']),
)
