// What a model is told in a schema and in an error must agree.
import { describe, expect, it } from 'vitest'
import { describeTools, readSettings } from '../../src/index.ts'
import { scratchWorkspace } from '../support.ts'

/** One call that is right for each form of a tool. */
const FORMS = {
  ff_find: [{ pattern: 'a' }, { about: 'a' }],
  ff_grep: [{ pattern: 'a' }, { patterns: ['a'] }],
  ff_symbols: [{}],
  ff_read: [{ files: ['a.ts'] }, { cursor: 'c' }],
  ff_trace: [{ target: 'file:a.ts' }],
  ff_edit: [{ path: 'a.ts', find: '1', replaceWith: '2', reason: 'r' }, { action: 'verify' }],
  ff_file: [
    { action: 'create', path: 'b', content: '', reason: 'r' },
    { action: 'remove', path: 'a.ts', reason: 'r' },
  ],
  ff_refactor: [
    { action: 'replace', find: '1', replaceWith: '2', reason: 'r' },
    { action: 'rename', symbol: 'a', to: 'b', dryRun: true },
  ],
  ff_history: [{}],
  ff_rollback: [{ latest: true }, { batch: 1 }],
  ff_project: [{ action: 'list' }],
}

describe.each(describeTools(readSettings({})))('$name', ({ name, inputSchema }) => {
  it('requires exactly what every form needs', () => {
    const forms = FORMS[name]
    const always = Object.keys(forms[0]).filter((key) => forms.every((form) => key in form))
    expect(inputSchema.required ?? []).toEqual(always)
  })

  it('offers in an error only the parameters and values that it shows', async () => {
    const { forge } = scratchWorkspace({ 'a.ts': 'export const a = 1\n' })
    const shown = Object.keys(inputSchema.properties)
    const strays = [{ bogus: 1 }, { to: 'x' }, { fromLines: '1' }, { batch: 1, content: 'x' }]
    let offers = 0
    for (const call of FORMS[name].flatMap((form) =>
      strays.map((stray) => ({ ...form, ...stray })),
    )) {
      const [, offered] = /It takes: (.*)\.$/.exec((await forge.call(name, call)).text) ?? []
      if (offered && ++offers) expect(shown).toEqual(expect.arrayContaining(offered.split(', ')))
    }
    expect(offers).toBeGreaterThan(0)

    const actions = inputSchema.properties.action?.enum
    const { text } = await forge.call(name, { action: 'bogus' })
    expect(text).toContain(actions ? `one of ${actions.join(', ')}, not` : 'does not take')
  })
})
