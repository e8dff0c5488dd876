// The main flow in a stock Firefox. Puppeteer drives it, since Playwright needs a build of its own.
import { launch } from 'puppeteer-core'
import { expect, it, onTestFinished, vi } from 'vitest'
import { onPath, PATIENCE_MS, startForgeUi } from './browser.ts'
import { keepWriting, PATIENT } from './driver.ts'
import { CART, FILES, MERGED, PROMPTS, ROUNDED, shop } from './story.ts'

vi.setConfig({ testTimeout: 4 * PATIENCE_MS })

it('reviews a session, keeps the place, and takes back a hunk and then the rest', async () => {
  const work = await shop()
  const { url, stop } = await startForgeUi(work.root, work.dataDir)
  onTestFinished(stop)
  const firefox = await launch({
    ...{ browser: 'firefox', executablePath: onPath('firefox-esr') ?? onPath('firefox') },
    extraPrefsFirefox: { 'intl.accept_languages': 'en-US' },
    ...PATIENT,
  })
  onTestFinished(() => firefox.close())
  const page = await firefox.newPage()
  page.setDefaultTimeout(PATIENCE_MS)
  const faults = []
  page.on('pageerror', (error) => faults.push(error.message))

  const eventually = (read) => expect.poll(read, PATIENT)
  const textsOf = (selector) =>
    eventually(() => page.$$eval(selector, (all) => all.map((one) => one.textContent)))
  const click = (selector) => page.locator(selector).click()
  async function confirm() {
    await click('dialog [type=submit]:enabled')
    await page.waitForSelector('dialog', { hidden: true })
  }

  await page.setViewport({ width: 1280, height: 720 })
  await page.goto(url)
  await textsOf('.totals > :is(strong, .line-counts)').toEqual(['7 files', '+12 −3'])
  await textsOf('[aria-label=Turns] .reason').toEqual(PROMPTS.toReversed())
  await textsOf('.personal .names').toEqual(['README.md'])

  const cart = '[data-anchor="src/cart.ts"]'
  const topOfCart = () => page.$eval(cart, (card) => Math.round(card.getBoundingClientRect().top))
  await click('.tree [title="src/cart.ts"]')
  await textsOf(`${cart} .symbol`).toEqual(['Cart.add', 'Cart.total'])
  await eventually(() => page.evaluate(() => location.hash)).toContain('cart.ts')
  const top = await topOfCart()
  const stays = () => eventually(async () => Math.abs((await topOfCart()) - top)).toBeLessThan(2)
  await keepWriting(work)
  await page.waitForSelector('[data-anchor="busy/1.txt"]')
  await stays()
  await page.reload()
  await stays()

  await click(`${cart} .diff-gutter-insert button`)
  await textsOf('.origins :is(.reason, .quote)').toEqual(['#2 Merge equal lines', PROMPTS[0]])
  await click('[aria-label$="› Cart.add"]')
  await confirm()
  expect(work.read('src/cart.ts')).toBe(ROUNDED)
  await click('.outcome [aria-label^="Undo"]')
  await confirm()
  expect(work.read('src/cart.ts')).toBe(MERGED)

  await page.keyboard.press('/')
  await page.keyboard.type('Cart.total')
  await textsOf('.entry .batch-id').toEqual(['#1'])
  await click('[role=tab]')
  await page.waitForSelector(`${cart} .diff`)
  await page.$eval('.scroller', (scroller) => scroller.scrollTo(0, 0))
  await click('[data-anchor="/heading"] .outline')
  await confirm()
  expect([work.read('src/cart.ts'), work.read('.env')]).toEqual([CART, FILES['.env']])
  expect(work.read('README.md')).toContain('My own notes')
  expect(faults).toEqual([])
})
