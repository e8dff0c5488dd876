import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { GraphIndex } from '@forge/graph'
import { onTestFinished } from 'vitest'
import { preloadEdges } from '../../src/index.ts'

export async function graphOf(files) {
  const root = mkdtempSync(join(tmpdir(), 'forge-'))
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
  const index = new GraphIndex({ root, moreEdges: preloadEdges })
  onTestFinished(async () => {
    await index.close()
    rmSync(root, { recursive: true })
  })
  return index.current()
}
