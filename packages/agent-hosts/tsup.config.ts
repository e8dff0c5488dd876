import { library } from '../../scripts/package-build.ts'

export default [
  library({ index: 'src/index.ts', rescue: 'src/hook/rescue.ts', setup: 'src/setup/index.ts' }),
]
