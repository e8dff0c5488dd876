// How every screen looks and reads: at any width, by keyboard, and to an accessibility check.
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { projectsOf } from '@forge/workspace'
import axe from 'axe-core'
import { afterAll, expect, it, onTestFinished, vi } from 'vitest'
import { launchBrowser, PATIENCE_MS, startForgeUi } from './browser.ts'
import { openPage, PATIENT } from './driver.ts'
import { MERGED, shop } from './story.ts'
import { scratchLedger } from './support.ts'

vi.setConfig({ testTimeout: 4 * PATIENCE_MS })

const browser = await launchBrowser()
afterAll(() => browser.close())

it.each([
  [360, 'dark', 'zh-CN'],
  [1100, 'light', 'en-US'],
])(
  'fits %i px in the %s theme and %s, and axe finds nothing serious',
  async (width, colorScheme, locale) => {
    const work = await shop()
    const long = 'long'.repeat(40)
    await work.commit(long, { [`${long}/${long}`]: long })
    work.write('src/cart.ts', MERGED.replace('round(sum)', 'sum + tax'))
    await work.ledger.checkpoint()
    work.git('init')
    const projects = await projectsOf(work.forge.workspace)
    const { project } = projects.addTask(projects.create(long), { title: long })
    const options = { viewport: { width, height: 640 }, colorScheme, locale }
    const { page, url, card } = await openPage(browser, work, '', options)
    await page.evaluate(axe.source)

    async function check(selector) {
      await page.locator(selector).first().waitFor()
      const found = await page.evaluate(async () => {
        const { violations } = await window.axe.run({ resultTypes: ['violations'] })
        const boxes = [...document.querySelectorAll('.scroller, dialog .body')]
        return [
          ...violations
            .filter(({ impact }) => impact === 'serious' || impact === 'critical')
            .flatMap(({ id, nodes }) =>
              nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
            ),
          ...boxes
            .filter((box) => box.scrollWidth > box.clientWidth)
            .map(() => 'overflows sideways'),
        ]
      })
      expect(found, selector).toEqual([])
    }

    await check('.problem')
    await (await card('src/cart.ts')).locator('.diff-gutter-insert button').first().click()
    await check('.origins .step')
    await page.locator('[data-anchor="/heading"] .outline').click()
    await check('.both-sides .diff')
    await page.keyboard.press('Escape')
    for (const [fragment, selector] of [
      ['batch=6', '.pictures img'],
      ['tab=timeline&q=cart.total', '.match'],
      ['tab=git', '.badge'],
      ['tab=git&gitFile=src/cart.ts', '.diff'],
      [`tab=plan&project=${project.id}`, '.metrics'],
    ]) {
      await page.goto(`${url}#${fragment}`)
      if (fragment === 'batch=6') await card('logo.png')
      await check(selector)
    }
    await page.locator('.item > .ghost').click()
    await check('.editor')
    await page.locator('.project-name').click()
    await check('dialog .item')
  },
)

it('scrolls by keyboard, and numbers and colours a long diff to its end', async () => {
  const lines = (word) => Array.from({ length: 5000 }, (_, n) => `${word} ${n + 1}\n`).join('')
  const source = (n) => `/**\n * One.\n * It's for\n * the cart's sum.\n */\nconst n = ${n}\n`
  const work = await scratchLedger({ 'a.ts': source(1), 'long.txt': lines('old') })
  await work.commit('Change', { 'a.ts': source(2), 'long.txt': lines('new') })
  const { page, textsOf, eventually, scroller } = await openPage(browser, work, '#batch=1')
  await textsOf('.token.comment').toEqual([" * It's for", " * the cart's sum.", ' */'])
  await textsOf('.token.keyword').toEqual(['const', 'const'])
  await page.locator('[data-anchor="long.txt"] .diff').first().waitFor()
  const lastRow = page.locator('[data-anchor="long.txt"] .slice:last-child tr:last-child td')
  // A part that loads on the way may end the key's animation early.
  const atTheEnd = () => page.keyboard.press('End').then(() => lastRow.allTextContents())
  await expect.poll(atTheEnd, { ...PATIENT, interval: 500 }).toEqual(['', '5000', 'new 5000'])
  expect(await page.locator('.diff-line').count()).toBeLessThan(5000)
  await page.keyboard.press('/')
  await page.keyboard.type('long')
  await textsOf('.match').toEqual(['long.txt'])
  await eventually(() => scroller.evaluate(({ scrollTop }) => scrollTop)).toBe(0)
})

it('shows markup in a name, a prompt, a reason and a source as text', async () => {
  const work = await scratchLedger()
  const markup = '<img src=x onerror=alert(1)>'
  work.git('init')
  work.ledger.beginTurn({ session: markup, prompt: markup })
  await work.commit(markup, { [`${markup}.html`]: `${markup}\n` }, markup)
  const { page, press, textsOf, openTab } = await openPage(browser, work)
  await textsOf('.reason, .diff-code').toEqual([markup, markup])
  await openTab('Timeline')
  await textsOf('.quote, .actor, .names').toEqual([markup, markup, `${markup}.html`])
  await openTab('Git')
  await press(/onerror/)
  await textsOf('.diff-code-insert').toEqual([markup])
  expect(await page.locator('img').count()).toBe(0)
})

it('tells the changes of Git apart, follows them, and keeps the open file', async () => {
  const work = await scratchLedger({ 'a.txt': '1\n', 'old.txt': 'same\n', 'run.sh': 'true\n' })
  const { git, write } = work
  git('init', '--initial-branch=main')
  git('add', '.')
  git('commit', '--message=First')
  git('branch', 'base')
  git('branch', '--set-upstream-to=base')
  git('branch', '--delete', 'base')
  git('mv', 'old.txt', 'new.txt')
  write('a.txt', '2\n')
  git('add', 'a.txt')
  write('a.txt', '3\n')
  chmodSync(join(work.root, 'run.sh'), 0o755)
  const { page, press, see, textsOf } = await openPage(browser, work, '#tab=git')
  await see('base [gone]')
  write('fresh.txt', '')
  await textsOf('.tree .item').toEqual([
    ...['Ma.txt +1 −1', 'Rnew.txt renamed from old.txt'],
    ...['Ma.txt +1 −1', '?fresh.txt untracked', 'Mrun.sh mode 644→755'],
  ])
  await press(/a\.txt/)
  await page.reload()
  await textsOf('.diff-code').toEqual(['1', '2'])
  await page.goBack()
  await press(/a\.txt/, page.getByLabel('Working tree'))
  await textsOf('.diff-code').toEqual(['2', '3'])
})

it('names each kind of conflict', async () => {
  const work = await scratchLedger({ both: 'base\n', ours: 'one\n', theirs: 'two\n' })
  const { git, write } = work
  git('init', '--initial-branch=main')
  git('add', '.')
  git('commit', '--message=First')
  for (const branch of ['theirs', 'ours']) {
    git('switch', '--create', branch, 'main')
    for (const file of ['added', 'both', 'ours', 'theirs']) write(file, `${file} by ${branch}\n`)
    git('rm', '--force', branch)
    git('add', '.')
    git('commit', `--message=${branch}`)
  }
  expect(() => git('merge', 'theirs')).toThrow()
  const { textsOf } = await openPage(browser, work, '#tab=git')
  await textsOf('.tree .item .grow').toEqual([
    ...['added both added', 'both both modified', 'ours deleted by us', 'theirs deleted by them'],
  ])
})

it('says what to do when the address is that of an earlier start', async () => {
  const work = await scratchLedger()
  const { page, see, stop, url } = await openPage(browser, work)
  await see('forge setup')
  await stop()
  await see('Forge does not answer')
  const again = await startForgeUi(work.root, work.dataDir, ['--port', new URL(url).port])
  onTestFinished(again.stop)
  await see('Open the address that forge ui printed')
  await page.reload()
  expect(await page.locator('main').innerText()).toContain('prints a new one')
})
