import { expect, it } from 'vitest'
import { has } from '../../../scripts/platforms/assume.ts'
import { hashOf } from '../src/index.ts'
import { scratchLedger } from './support.ts'

async function recorded() {
  const space = scratchLedger()
  const attribution = { projectId: 'p', taskId: 't' }
  await space.edit(
    { 'src/Écran.ts': 'Needle' },
    { reason: 'Créer 100%', actor: 'ann', attribution },
  )
  await space.edit({ 'src/b.ts': 'b', 'docs/c_d.md': 'c' }, { reason: 'second', actor: 'bob' })
  await space.edit({ 'src/Écran.ts': 'gone' }, { reason: 'third', actor: 'ann' })
  await space.undo({ batch: 2, pathContains: 'docs' })
  return space
}

const ids = (page) => page.batches.map((batch) => batch.id)

it.each([
  [{}, [4, 3, 2, 1]],
  [{ file: 'src/b.ts' }, [2]],
  [{ pathContains: '_' }, [4, 2]],
  [{ pathContains: 'écran' }, has('case is joined') ? [3, 1] : []],
  [{ pathMatches: 'écran' }, [3, 1]],
  [{ keyword: 'CRÉER' }, [1]],
  [{ keyword: '%' }, [1]],
  [{ anywhere: 'BOB' }, [2]],
  [{ anywhere: 'DOCS' }, [4, 2]],
  [{ kind: 'rollback' }, [4]],
  [{ content: 'NEEDLE' }, [3, 1]],
  [{ actor: 'ann', keyword: 'third', file: 'src/Écran.ts' }, [3]],
  [{ project: { projectId: 'p', linked: [1, 3] } }, [3, 1]],
  [{ project: { projectId: 'p', taskId: 'other', linked: [] } }, []],
  [{ unassigned: { linked: [3] } }, [4, 2]],
])('filters by %j', async (filter, expected) => {
  const page = (await recorded()).ledger.history(filter)
  expect([ids(page), page.total]).toEqual([expected, expected.length])
})

it('pages a filter while another process adds batches', async () => {
  const space = await recorded()
  const reader = space.open()
  const first = reader.history({ actor: 'ann' }, { limit: 1 })
  await space.edit({ z: 'z' }, { actor: 'ann' })
  const second = reader.history({ actor: 'ann' }, { limit: 1, below: first.next })

  expect([ids(first), ids(second), second.total, second.next]).toEqual([[3], [1], 3, undefined])
})

it('stops a content scan at its limit, and says where to go on', async () => {
  const space = scratchLedger()
  await space.edit({ old: 'needle' })
  for (const name of ['a', 'b']) await space.edit({ [name]: Buffer.alloc(20 * 2 ** 20, name) })

  const first = space.ledger.history({ content: 'needle' })

  expect(first).toEqual({ batches: [], next: 3, scanLimited: true })
  expect(ids(space.ledger.history({ content: 'needle' }, { below: first.next }))).toEqual([1])
})

it('tells from content whether a verification still applies', async () => {
  const space = scratchLedger()
  const batch = await space.edit({ a: '1' })
  const inputs = { a: hashOf('1'), absent: null }
  const { id } = space.ledger.verifications.add({
    batch,
    status: 'passed',
    provenance: 'test',
    inputs,
    result: {},
  })
  const now = () => space.ledger.verifications.get(id)

  space.write('a', '2')
  expect(now()).toMatchObject({ record: { status: 'passed' }, effective: 'stale', drifted: ['a'] })
  space.write('a', '1')
  expect(now()).toMatchObject({ effective: 'passed', applicable: true })

  space.tamper("UPDATE verifications SET json = replace(json, 'passed', 'failed')")
  expect(now).toThrow('digest')
  expect(space.ledger.verifications.ofBatches([batch]).get(batch).unreadable).toEqual([id])
})
