import { basename, join } from 'node:path'
import { copyInto, library, workers } from '../../scripts/package-build.ts'
import { LANGUAGES } from './src/languages.ts'

/** The grammar packages unpack to 280 MB, of which users need only these files. */
async function copyRuntimeFiles(): Promise<void> {
  const runtime = join(import.meta.dirname, 'dist', 'runtime')
  const installed = (file: string) => join(import.meta.dirname, 'node_modules', file)
  copyInto(join(import.meta.dirname, 'queries'), join(runtime, 'symbol-queries'))
  copyInto(installed('web-tree-sitter/tree-sitter.wasm'), join(runtime, 'tree-sitter.wasm'))
  copyInto(installed('@ast-grep/wasm/wasm_bg.wasm'), join(runtime, 'ast-grep.wasm'))
  for (const { wasm } of Object.values(LANGUAGES)) {
    if (wasm) copyInto(installed(wasm), join(runtime, 'grammars', basename(wasm)))
  }
}

export default [
  library(['src/index.ts', 'src/languages.ts']),
  workers({ 'symbols-worker': 'src/backend/worker.ts' }, { onSuccess: copyRuntimeFiles }),
]
