import { library } from '../../scripts/package-build.ts'

export default [
  library(
    ['', 'search/', 'symbols/', 'read/', 'history/', 'changes/', 'checks/'].map(
      (folder) => `src/${folder}index.ts`,
    ),
  ),
]
