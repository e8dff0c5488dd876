import { library } from '../../scripts/package-build.ts'

export default [
  library({
    index: 'src/index.ts',
    base: 'released/base.ts',
    kit: 'src/kit.ts',
    builtins: 'src/builtins.ts',
    page: 'src/page.ts',
  }),
]
