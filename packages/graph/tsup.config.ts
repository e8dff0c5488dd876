import { library, workers } from '../../scripts/package-build.ts'

export default [
  library(['src/index.ts', 'src/scripts.ts']),
  workers({ 'graph-worker': 'src/languages/javascript/worker.ts' }),
]
