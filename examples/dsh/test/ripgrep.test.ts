// The stand-in for ripgrep by itself. It needs no host, so it also runs under wine.
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { scratchWorkspace } from '../../../packages/tools/test/support.ts'
import { grepAsRipgrep, listAsRipgrep } from '../src/builtins/ripgrep.ts'

it('answers from memory, with this system’s separator', async () => {
  const { forge, root } = scratchWorkspace({ 'src/deep/a.ts': 'needle\n' })
  const file = join('src', 'deep', 'a.ts')

  for (const path of [undefined, root, 'src', join('src', 'deep'), join(root, 'src')]) {
    expect(await listAsRipgrep(forge.context(), { path })).toEqual({ answer: [file] })
    expect(await grepAsRipgrep(forge.context(), 'needle', { path }, 10)).toMatchObject({
      answer: [{ file }],
    })
  }
})
