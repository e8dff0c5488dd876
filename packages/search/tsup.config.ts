import { library } from '../../scripts/package-build.ts'

export default [library()]
