import { library } from '../../scripts/package-build.ts'

export default [library({ index: 'src/index.ts', shell: 'src/shell/index.ts' })]
