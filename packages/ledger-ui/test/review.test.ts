// The review, in Chromium, on the built `forge ui`, while another process keeps writing.
import { chmodSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, it, vi } from 'vitest'
import { numbered } from '../../ledger/test/support.ts'
import { launchBrowser, PATIENCE_MS } from './browser.ts'
import { keepWriting, openPage } from './driver.ts'
import { CART, FILES, MERGED, PROMPTS, ROUNDED, SECRET, shop } from './story.ts'
import { scratchLedger } from './support.ts'

vi.setConfig({ testTimeout: 4 * PATIENCE_MS })

const browser = await launchBrowser()
afterAll(() => browser.close())

it('reviews a session, and takes back a hunk, a file, a turn and the rest', async () => {
  const work = await shop()
  const { page, press, see, textsOf, card, confirm } = await openPage(browser, work)
  await textsOf('.totals > :is(strong, .line-counts)').toEqual(['7 files', '+12 −3'])
  await textsOf('.tree .item').toEqual([
    ...['Dprices.ts+0 −1', 'Mcart.ts+4 −2', 'Acoupon.ts+5 −0', 'Rnumbers.ts'],
    ...['Acoupon.test.ts+3 −0', 'M.env', 'Mlogo.png'],
  ])
  await textsOf('[aria-label=Turns] .reason').toEqual(PROMPTS.toReversed())
  await textsOf('[aria-label=Turns] .line-counts').toEqual(['+0 −1', '+8 −0', '+4 −2'])
  await textsOf('.step:first-child .problem code').toEqual(['src/checkout.ts:1'])
  await textsOf('.personal .names').toEqual(['README.md'])

  await keepWriting(work, 'other')
  await see('Open the newest session')
  const cart = await card('src/cart.ts')
  await textsOf('[data-anchor="src/cart.ts"] .symbol').toEqual(['Cart.add', 'Cart.total'])
  await cart.locator('.diff-gutter-insert button').last().click()
  await textsOf('.origins :is(.reason, .quote)').toEqual([
    '#1 Round the total to cents',
    PROMPTS[0],
  ])

  await press('Take back a hunk of src/cart.ts › Cart.add')
  const first = await confirm()
  expect(work.read('src/cart.ts')).toBe(ROUNDED)
  await textsOf('[data-anchor="src/cart.ts"] .symbol').toEqual(['Cart.total'])
  await press(`Undo rollback #${first}`, page.locator('.outcome'))
  await confirm()
  expect(work.read('src/cart.ts')).toBe(MERGED)

  await card('src/numbers.ts')
  await press('Take back src/numbers.ts')
  await confirm()
  expect(work.read('src/util.ts')).toBe(FILES['src/util.ts'])
  await press('Take back turn 2')
  await confirm()
  expect(work.read('.env')).toBe(FILES['.env'])
  await textsOf('[aria-label=Turns] .facts .pill').toEqual([...['partly taken back', 'taken back']])

  await page.reload()
  await press('Take back the session')
  await confirm()
  await see('No file ends up changed')
  expect(work.read('src/cart.ts')).toBe(CART)
  expect(work.bytes('logo.png')).toEqual(FILES['logo.png'])
  expect(work.read('README.md')).toContain('My own notes')
  expect(work.read('busy/0.txt')).toBe('0\n')
})

it('shows renames, pictures, links and modes, and nothing of a sealed file', async () => {
  const work = await shop()
  chmodSync(join(work.root, 'src/money.ts'), 0o755)
  symlinkSync('README.md', join(work.root, 'start'))
  await work.ledger.checkpoint()
  const { page, press, see, fill, card, eventually, url } = await openPage(
    browser,
    work,
    '#since=0',
  )
  const replies = []
  page.on('response', (reply) => replies.push(reply.text().catch(() => '')))
  await page.reload()
  const nameOf = async (file) => (await card(file)).locator('.file-name').textContent()
  expect(await nameOf('src/numbers.ts')).toBe('Rsrc/util.ts → src/numbers.ts')
  expect(await nameOf('src/money.ts')).toMatch(/mode \d+→755/)
  expect(await nameOf('start')).toContain('symbolic link')
  expect(await nameOf('README.md')).toContain('you changed it too')
  await card('logo.png')
  const widths = () => page.locator('img').evaluateAll((all) => all.map((one) => one.naturalWidth))
  await eventually(widths).toEqual([48, 48])

  await page.goto(`${url}#batch=3`)
  await (await card('.env')).getByText('its content is sealed').waitFor()
  await press('Take back #3')
  await page.locator('dialog').getByText('sealed').waitFor()
  await press('Cancel')
  await fill('Search', SECRET.slice(0, 9))
  await see('No batch matches')
  expect((await Promise.all(replies)).join()).not.toContain(SECRET)
})

it('searches symbols and text, opens the matched file first, and goes back to the results', async () => {
  const work = await shop()
  const { page, press, fill, textsOf, openTab } = await openPage(browser, work)
  await work.commit('Charge tax', {
    'a.txt': 'first in order\n',
    'src/cart.ts': MERGED.replace('let sum = 0', 'let sum = tax'),
  })
  await keepWriting(work)
  const found = (query, ids) =>
    fill('Search', query).then(() => textsOf('.entry .batch-id').toEqual(ids))
  await found('CENTS round', ['#1'])
  await found('./src/legacy', ['#5'])
  await found('#4', ['#4'])
  await found('Cart.total', ['#7', '#1'])
  await press(/Charge tax/)
  await textsOf('.file-name > code:not(.badge)').toEqual(['src/cart.ts', 'a.txt'])
  await openTab('Side by side')
  await press('Whole file')
  await page.getByText('readonly lines').first().waitFor()
  await page.reload()
  await textsOf('.diff-split .diff-code-edit').toEqual(['0', 'tax'])
  await page.goBack()
  await textsOf('.entry .batch-id').toEqual(['#7', '#1'])
  expect(await page.getByLabel('Search').inputValue()).toBe('Cart.total')
})

it('moves through 60 files by keys, folds, remembers what was viewed, and keeps the place', async () => {
  const names = Array.from({ length: 60 }, (_, at) => `file-${String(at).padStart(2, '0')}.txt`)
  const all = (changed) => Object.fromEntries(names.map((name) => [name, numbered(40, changed)]))
  const work = await scratchLedger(all({}))
  await work.commit('Sixty', all({ 5: 'five', 30: 'thirty' }))
  const { page, press, see, textsOf, eventually, topOf, openTab } = await openPage(browser, work)
  const focus = () =>
    eventually(() =>
      page.evaluate(() => {
        const { activeElement: at } = document
        return `${at.closest('.file')?.ariaLabel} ${at.matches('.hunk-heading') ? at.firstChild.textContent : ''}`
      }),
    )
  await page.locator('[data-anchor="file-01.txt"] .diff').first().waitFor()
  for (const [key, expected] of [
    ['n', 'file-00.txt '],
    ['j', 'file-00.txt @@ -2,7 +2,7 @@'],
    ['j', 'file-00.txt @@ -27,7 +27,7 @@'],
    ['j', 'file-01.txt @@ -2,7 +2,7 @@'],
    ['k', 'file-00.txt @@ -27,7 +27,7 @@'],
    ['n', 'file-01.txt '],
    ['p', 'file-00.txt '],
    ['v', 'file-00.txt '],
  ]) {
    await page.keyboard.press(key)
    await focus().toBe(expected)
  }
  await see('1 of 60 viewed')
  await textsOf('[data-anchor="file-00.txt"] .diff').toEqual([])

  const forty = '[data-anchor="file-40.txt"]'
  await press(/file-40/, page.locator('.tree'))
  await page.locator(`${forty} .diff`).first().waitFor()
  await eventually(() => page.url()).toContain('file-40.txt')
  const top = await topOf(forty)
  const stays = () => eventually(async () => Math.abs((await topOf(forty)) - top)).toBeLessThan(2)
  // Its files sort before all of these.
  const writer = await keepWriting(work)
  await writer.next()
  await page.locator('[data-anchor="busy/1.txt"]').waitFor({ state: 'attached' })
  await stays()
  await openTab('Git')
  await page.goBack()
  await stays()
  await page.reload()
  await stays()
  await writer.stop()

  await see(/^1 of \d+ viewed/)
  await work.commit('Again', { 'file-00.txt': 'other\n' })
  await see(/^0 of \d+ viewed/)
  await press('Fold all')
  await textsOf('.diff').toEqual([])
})

it('keeps the end of a page of the timeline while batches arrive, and after Back and a reload', async () => {
  const work = await scratchLedger()
  for (let n = 1; n <= 52; n++) await work.commit(`Step ${n}`, { 'a.txt': `${n}\n` })
  const { page, press, textsOf, eventually, topOf, button } = await openPage(
    browser,
    work,
    '#tab=timeline&kind=edit',
  )
  const last = '[data-anchor=b3]'
  await button('Older').scrollIntoViewIfNeeded()
  await eventually(() => page.url()).toContain('top=53')
  const top = await topOf(last)
  const stays = () => eventually(async () => Math.abs((await topOf(last)) - top)).toBeLessThan(2)
  await keepWriting(work)
  await textsOf('.panel > [role=status]').not.toEqual(['52 batches'])
  await stays()
  await press(/^#3 Step 3/)
  await textsOf('.diff-code-insert').toEqual(['3'])
  await page.goBack()
  await stays()
  await page.reload()
  await stays()
  await press('Older')
  await page.reload()
  await textsOf('.reason').toEqual(['#2 Step 2', '#1 Step 1'])
  expect(await page.getByLabel('Kind').inputValue()).toBe('edit')
})

it('says how to begin, covers the repository from a subfolder, and shows a batch whole', async () => {
  const work = await scratchLedger({ 'port.ts': 'export const port = 80\r\n', 'app/a.txt': '' })
  work.git('init')
  const inApp = { ...work, root: join(work.root, 'app') }
  const { page, press, see, textsOf, confirm, url } = await openPage(browser, inApp)
  await see('forge setup')
  const [node] = (
    await work.commit('Move\nthe port', { 'port.ts': 'export const port = 8080\r\n' })
  ).nodes
  const check = { status: 'passed', provenance: 'verify', result: {} }
  work.ledger.verifications.add({ ...check, batch: 1, inputs: { 'port.ts': node.after } })
  await press(/^#1 Move/)
  expect(new URL(page.url()).hash).toBe('#batch=1')
  await textsOf('.diff-code-insert .keyword').toEqual(['export', 'const'])
  expect(await page.locator('h2').innerText()).toMatch(/^#1 Move\nthe port/)
  await press('Full snapshots')
  await textsOf('.snapshot').toEqual(['export const port = 80\r\n', 'export const port = 8080\r\n'])
  await press('Restore before')
  await confirm()
  await see('passed→stale')
  await see('taken back by #2')
  await press(/^Next/)
  await textsOf('.actor').toEqual(['You, on this page'])

  const route = new URL(url)
  route.pathname = '/forge-ledger'
  route.searchParams.set('workspace', inApp.root)
  expect(await (await fetch(route)).json()).toMatchObject({ ok: true, batches: [] })
})
