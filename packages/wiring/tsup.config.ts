import { library } from '../../scripts/package-build.ts'

export default [library(['src/index.ts', 'src/electron/index.ts'])]
