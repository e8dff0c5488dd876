// The background process of one repository. Usage: node background.js FOLDER DATA_FOLDER
import module from 'node:module'
import { serve } from '@forge/daemon'
import { keepOldHeapSmall } from './heap.ts'
import { build } from './installation.ts'

const IDLE_MS = 30 * 60_000

const [folder = '', dataDir = ''] = process.argv.slice(2)
const place = { folder, dataDir }
module.enableCompileCache()
// One large file would otherwise leave a gigabyte of garbage before any is collected.
await keepOldHeapSmall()
await serve({
  ...place,
  build,
  idleMs: IDLE_MS,
  open: async (retire) => (await import('./service/service.ts')).backgroundService(place, retire),
})
process.exit()
