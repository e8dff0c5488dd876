import { library } from '../../scripts/package-build.ts'

export default [library(['src/index.ts', 'src/repository.ts'])]
