// A person at the page, in few words. It serves the tests of `forge ui` and of DSH alike.
import { expect, onTestFinished } from 'vitest'
import { PATIENCE_MS, startForgeUi, startWriter } from './browser.ts'

export const PATIENT = { timeout: PATIENCE_MS }

export function drive(page) {
  page.setDefaultTimeout(PATIENCE_MS)
  const button = (name, within = page) =>
    within.getByRole('button', { name, exact: typeof name === 'string' }).first()
  const eventually = (read) => expect.poll(read, PATIENT)
  const scroller = page.locator('.scroller')
  return {
    ...{ page, button, eventually, scroller },
    dialog: page.locator('.forge dialog'),
    press: (name, within?) => button(name, within).click(),
    openTab: (name) => page.getByRole('tab', { name, exact: true }).click(),
    fill: (label, text) => page.getByLabel(label, { exact: true }).fill(text),
    see: (text) => page.getByText(text).first().waitFor(),
    textsOf: (selector) => eventually(() => page.locator(selector).allTextContents()),
    /** A file's card in the review, once it is in sight. */
    async card(file) {
      const card = page.locator(`.file[data-anchor=${JSON.stringify(file)}]`)
      await card.evaluate((element) => element.scrollIntoView())
      await card.locator('header').waitFor()
      return card
    },
    /** Confirms the open preview, and gives the batch that this made. */
    async confirm(name = 'Confirm') {
      await button(name).click()
      await page.locator('.forge dialog').waitFor({ state: 'detached' })
      return Number(/#(\d+)/.exec(await page.locator('.outcome').textContent())[1])
    },
    /** How far below the top of the window an element is. */
    topOf: (selector) =>
      page.locator(selector).evaluate((element) => element.getBoundingClientRect().top),
  }
}

/** Each test also fails on a script error, and on a request to another host. */
export async function openPage(browser, { root, dataDir }, fragment = '', options = {}) {
  const { url, stop } = await startForgeUi(root, dataDir)
  onTestFinished(stop)
  const context = await browser.newContext({ locale: 'en-US', ...options })
  const faults = []
  onTestFinished(async () => {
    await context.close()
    expect(faults).toEqual([])
  })
  async function openAnother(at = fragment) {
    const page = await context.newPage()
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('request', (sent) => {
      if (!sent.url().startsWith(new URL(url).origin) && !sent.url().startsWith('data:'))
        faults.push(sent.url())
    })
    const driver = drive(page)
    await page.goto(url + at)
    return driver
  }
  return { ...(await openAnother()), url, stop, openAnother }
}

export async function keepWriting({ root, dataDir }, actor = 'agent') {
  const writer = await startWriter(root, dataDir, actor)
  onTestFinished(() => writer.stop())
  return writer
}
