import { library } from '../../scripts/package-build.ts'

export default [
  library(['src/index.ts', 'src/history/index.ts', 'src/changes/index.ts', 'src/checks/index.ts']),
]
