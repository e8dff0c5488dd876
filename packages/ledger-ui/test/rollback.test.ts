// Taking back from the page: conflicts, losses, and the truth about what was written.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, it, vi } from 'vitest'
import { launchBrowser, PATIENCE_MS } from './browser.ts'
import { keepWriting, openPage } from './driver.ts'
import { scratchLedger } from './support.ts'

vi.setConfig({ testTimeout: 4 * PATIENCE_MS })

const browser = await launchBrowser()
afterAll(() => browser.close())

const many = (count, prefix, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${prefix}${at}.txt`, content]))

it('shows both sides of a conflict and its author, and offers each way on', async () => {
  const work = await scratchLedger(many(60, 'f', 'old\n'))
  await work.commit('Sixty', many(60, 'f', 'new\n'))
  await work.commit('Later', { 'f7.txt': 'later\n' }, 'other')
  const { press, see, fill, textsOf, confirm, button, openTab } = await openPage(
    browser,
    work,
    '#batch=1',
  )
  await keepWriting(work)
  await press('Take back #1')
  await see('Collides with #2 (other): Later')
  await textsOf('.both-sides .diff-code').toEqual(['new', 'old', 'new', 'later'])
  expect(await button('Confirm').isDisabled()).toBe(true)
  await press('Take back #2 first')
  await textsOf('dialog .planned code').toEqual(['f7.txt'])
  await press('Cancel')

  await press('Take back #1')
  await press('Take back the other 59 files')
  await fill('Reason (optional)', 'Not wanted')
  const batch = await confirm()
  await see('Not as before: f7.txt')
  expect(work.ledger.batch(batch).reason).toBe('Not wanted')
  expect([work.read('f6.txt'), work.read('f7.txt')]).toEqual(['old\n', 'later\n'])

  await press('Take back #1')
  await press('Discard the later changes too')
  await textsOf('[aria-label^=Lost] code').toEqual(['f7.txt'])
  await confirm()
  expect(work.read('f7.txt')).toBe('old\n')
  await fill('Search', 'Sixty')
  await openTab('Timeline')
  await textsOf('[data-undone=true] .reason').toEqual(['#1 Sixty'])
})

it('applies what was previewed while the agent goes on, unless one of those files changes', async () => {
  const work = await scratchLedger({ 'a.txt': 'old\n' })
  await work.commit('Change', { 'a.txt': 'new\n' })
  const { press, see, textsOf, confirm, openTab } = await openPage(browser, work)
  await press('Take back the session')
  await textsOf('dialog .diff-code').toEqual(['new', 'old'])
  work.write('a.txt', 'new\nby hand\n')
  await press('Confirm')
  await see('nothing was written. This is the new preview')
  await textsOf('dialog .planned .pill').toEqual(['merge'])
  expect(work.read('a.txt')).toBe('new\nby hand\n')

  const writer = await keepWriting(work)
  await confirm()
  expect([work.read('a.txt'), work.read('busy/0.txt')]).toEqual(['old\nby hand\n', '0\n'])

  await openTab('Timeline')
  await press('Review everything')
  await press('Take back everything')
  await see('No checkpoint has been taken here')
  await writer.next()
  await confirm()
  expect(work.read('a.txt')).toBe('old\n')
  expect(existsSync(join(work.root, 'busy/0.txt'))).toBe(false)
})

it('puts losses, the person’s work and deletions first, with Confirm in sight', async () => {
  const work = await scratchLedger({
    ...{ ...many(150, 'kept', 'old\n'), 'b.txt': 'old\n', 'stray.txt': 'old\n' },
    ...{
      '.gitignore': '*.local\n__pycache__\n',
      'conf/a.local': 'my setting\n',
      'conf/__pycache__/a.pyc': 'x',
    },
  })
  await work.ledger.checkpoint()
  await work.commit('First', { 'a.txt': '1\n' })
  work.write('b.txt', 'by hand\n')
  await work.commit('Many', {
    ...many(150, 'kept', 'new\n'),
    ...many(120, 'made', 'new\n'),
    'b.txt': 'agent\n',
  })
  const { page, press, see, textsOf, confirm, button } = await openPage(browser, work, '#batch=1')
  await button('Take back all after #1').waitFor()
  work.write('stray.txt', 'unrecorded\n')
  rmSync(join(work.root, 'conf'), { recursive: true })

  await press('Take back all after #1')
  await textsOf('dialog h3').toEqual([
    ...['Lost, or not as before 1', 'Takes out your own work 3', 'Deleted 120', 'Restored 150'],
  ])
  await textsOf('[aria-label^=Lost] code').toEqual(['conf/__pycache__/'])
  await textsOf('[aria-label^=Takes] code').toEqual(['b.txt', 'conf/a.local', 'stray.txt'])
  expect(await page.locator('[aria-label=Deleted] .planned').count()).toBe(120)
  const { y, height } = await button('Confirm').boundingBox()
  expect(y + height).toBeLessThan(page.viewportSize().height)
  await confirm()
  await see('Not as before: conf/__pycache__/')
  expect([work.read('stray.txt'), work.read('conf/a.local')]).toEqual(['old\n', 'my setting\n'])
})

it('tells the truth after Escape, a lost request and a lost reply, and confirms nothing unseen', async () => {
  const work = await scratchLedger({ 'a.txt': 'old\n' })
  await work.commit('Change', { 'a.txt': 'new\n' })
  const { page, press, see, button, dialog } = await openPage(browser, work, '#batch=1')
  const onConfirm = (handle) =>
    page
      .unrouteAll()
      .then(() =>
        page.route('**/forge-ledger', (route) =>
          route.request().postDataJSON().action === 'confirm' ? handle(route) : route.fallback(),
        ),
      )

  // The second click of a double click, aimed at Confirm in the very moment that the preview appears.
  await button('Take back #1').waitFor()
  const stray = page.evaluate(async () => {
    await new Promise((resume) =>
      new MutationObserver(() => document.querySelector('.planned') && resume(0)).observe(
        document.body,
        {
          childList: true,
          subtree: true,
        },
      ),
    )
    const confirm = document.querySelector('dialog [type=submit]')
    confirm.click()
    return confirm.disabled
  })
  await press('Take back #1')
  expect(await stray).toBe(true)

  await onConfirm((route) => route.abort())
  await press('Confirm')
  await see('never reached Forge, so nothing was written')
  expect(work.read('a.txt')).toBe('new\n')

  const escaped = Promise.withResolvers()
  await onConfirm(async (route) => {
    await escaped.promise
    await route.fetch()
    await route.abort()
  })
  await press('Confirm')
  await see('can no longer be cancelled')
  expect(await button('Cancel').isDisabled()).toBe(true)
  for (const _ of [1, 2, 3]) await page.keyboard.press('Escape')
  await dialog.waitFor()
  escaped.resolve()
  await see('Taken back as #2.')
  expect(work.read('a.txt')).toBe('old\n')
})

it('gives causes and refusals in Chinese', async () => {
  const files = {
    'a.txt': '1\n',
    'b.txt': '1\n',
    'c.txt': '1\n2\n3\n',
    'd.txt': '1\n',
    'x/__pycache__/a': '',
    '.gitignore': '*.pyc\n__pycache__\n',
  }
  const work = await scratchLedger(files)
  await work.ledger.checkpoint()
  for (const file of ['a.txt', 'b.txt', 'd.txt', 'e.txt', 'f.txt']) work.write(file, '2\n')
  work.write('c.txt', '0\n2\n3\n')
  rmSync(join(work.root, 'x'), { recursive: true })
  await work.ledger.checkpoint()
  await work.commit('之后', {
    'a.txt': '3\n',
    'b.txt': null,
    'c.txt': '0\n2\n4\n',
    'd.txt': '1\n',
    'e.txt': '3\n',
  })
  const { page, press, see, url } = await openPage(browser, work, '#batch=1', { locale: 'zh-CN' })
  await press('撤回 #1')
  await see('第 1 行与之后的修改冲突')
  const causes = await page.locator('.planned .grow > .dim').allTextContents()
  expect(new Set(causes).size).toBeGreaterThan(6)
  expect(causes.filter((cause) => /[a-z]{2}/.test(cause))).toEqual([])
  await press('取消')
  await page.goto(`${url}#batch=9`)
  await see('该批次不存在')
  expect(await page.getByRole('alert').innerText()).not.toMatch(/[a-z]{2}/)
})
