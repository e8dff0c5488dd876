import { library, workers } from '../../scripts/package-build.ts'

export default [
  library({
    index: 'released/index.ts',
    electron: 'released/electron.ts',
    scripts: 'src/scripts.ts',
  }),
  workers({ 'graph-worker': 'src/script-worker.ts' }),
]
