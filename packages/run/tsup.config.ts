import { copyInto, library } from '../../scripts/package-build.ts'

export default [
  library(
    { index: 'src/index.ts', eval: 'src/eval/evaluate.ts' },
    { onSuccess: async () => copyInto('src/eval/runners', 'dist/runtime') },
  ),
]
