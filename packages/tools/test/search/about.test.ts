import { expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const FILES = {
  '.gitignore': 'out\n',
  'out/policy.js': 'function retryLater() {\n}\n',
  'src/cart.ts': 'export const total = 0\n',
  'src/policy.ts':
    'export class Policy {\n  /** Decides whether to retry. */\n  allows(attempt: number) {\n    return attempt < 3\n  }\n}\n',
}
const ANSWER = 'src/policy.ts#Policy.allows\n  allows(attempt: number) // Decides whether to retry.'

it.each([true, false])('answers with a place that ff_read takes (addon: %s)', async (isOn) => {
  const { call } = scratchWorkspace(FILES, { searchNative: isOn, parseNative: isOn })

  const { text } = await call('ff_find', { about: 'Where are retries decided?', pattern: '' })

  expect(text).toBe(ANSWER)
  expect((await call('ff_read', { files: [text.split('\n')[0]] })).text).toContain('attempt < 3')
})

it('sees a write at once, keeps to path, and ranks an ignored folder that is named', async () => {
  const { call, write } = scratchWorkspace(FILES)
  const pathsFor = async (args) =>
    (await call('ff_find', args)).value.items.map((item) => item.path)
  expect(await pathsFor({ about: 'retry' })).toEqual(['src/policy.ts'])

  write('lib/tax.py', 'def vat():\n  """Rounds the levy."""\n')

  expect(await pathsFor({ about: 'levy' })).toEqual(['lib/tax.py'])
  expect(await pathsFor({ about: 'retry levy', path: 'out' })).toEqual(['out/policy.js'])
})

it.each(['ff_find', 'ff_grep'])(
  'takes a sentence that %s cannot match as a question, and says so',
  async (tool) => {
    const { text } = await scratchWorkspace(FILES).call(tool, {
      pattern: 'Where are retries decided?',
    })

    expect(text).toContain(`Taken as a question:\n${ANSWER}`)
  },
)

it('tells a miss from an answer, and refuses what it cannot read as one request', async () => {
  const { call, refusal } = scratchWorkspace(FILES)

  expect(await call('ff_find', { about: 'zebra stripes' })).toMatchObject({
    negative: true,
    text: expect.stringMatching(/^No file holds any word of it\. Ignored.*out\//),
  })
  expect((await call('ff_find', { about: 'retry a zebra' })).text).toMatch(
    /No file mentions: zebra\.$/,
  )
  expect((await call('ff_grep', { pattern: 'retry(a, b, c)' })).text).not.toContain('question')
  expect((await refusal('ff_find', { about: 'retry', pattern: 'policy' })).text).toMatch(/not both/)
  expect((await refusal('ff_find', {})).text).toMatch(/pattern.*about/)
})
