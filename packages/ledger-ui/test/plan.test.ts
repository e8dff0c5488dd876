// The plan and its reports, with two people at once and a slow server.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { projectsOf } from '@forge/workspace'
import { afterAll, expect, it, vi } from 'vitest'
import { launchBrowser, PATIENCE_MS } from './browser.ts'
import { keepWriting, openPage } from './driver.ts'
import { scratchLedger } from './support.ts'

vi.setConfig({ testTimeout: 4 * PATIENCE_MS })

const browser = await launchBrowser()
afterAll(() => browser.close())

async function openPlan() {
  const work = await scratchLedger()
  await work.commit('Round prices', { 'a.txt': '1\n' })
  await work.commit('Other', { 'b.txt': '1\n' })
  const projects = await projectsOf(work.forge.workspace)
  const { id } = projects.create('Checkout')
  const now = () => projects.get(id)
  for (const title of ['One', 'Two', 'Three']) projects.addTask(now(), { title })
  const driver = await openPage(browser, work, `#tab=plan&project=${id}`)
  const typedIn = (label) => driver.page.getByLabel(label, { exact: true }).inputValue()
  const focus = () =>
    driver.eventually(() =>
      driver.page.evaluate(
        () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
      ),
    )
  return { ...driver, work, projects, now, typedIn, focus }
}

it('never overwrites a note that its writer has not seen, and keeps the text of a deleted task', async () => {
  const { page, press, fill, see, textsOf, now, typedIn, focus, openAnother, eventually, work } =
    await openPlan()
  await keepWriting(work)
  const other = await openAnother()
  async function otherWrites(note) {
    await other.page.reload()
    await other.press('Edit: One')
    await other.fill('Note', note)
    await other.press('Save')
    await other.button('Edit: One').waitFor()
  }
  await press('Edit: One')
  await fill('Note', 'Mine')
  await otherWrites('Theirs')
  await press('Save')
  await textsOf('.theirs p').toEqual(['Note: Theirs'])
  await page.reload()
  await press('Keep mine')
  await otherWrites('Theirs again')
  await press('Save')
  await textsOf('.theirs p').toEqual(['Note: Theirs again'])
  expect(now().tasks[0].note).toBe('Theirs again')
  await press('Keep mine')
  await press('Save')
  await focus().toBe('Edit: One')
  expect(now().tasks[0].note).toBe('Mine')

  await press('Edit: Two')
  await fill('Note', 'Half a thought')
  await other.press('Edit: Two')
  await other.button('Delete').dblclick()
  await other.see('Delete “Two”?')
  expect(now().tasks).toHaveLength(3)
  await other.press('Delete for good')
  await see('Somebody has deleted this task')
  expect(await typedIn('Note')).toBe('Half a thought')
  await press('Add it again')
  await eventually(() => now().tasks.at(-1)).toMatchObject({ title: 'Two', note: 'Half a thought' })
})

it('keeps what is typed and ticked during a slow save, with no conflict against oneself', async () => {
  const { page, press, fill, textsOf, now, typedIn, eventually, button } = await openPlan()
  await press('Edit: One')
  await fill('Note', 'First')
  await fill('Find a batch', 'prices')
  await textsOf('.item:has(.batch-id)').toEqual(['#1Round prices'])
  await press(/Round prices/)

  const slow = Promise.withResolvers()
  await page.route('**/forge-projects', (route) => slow.promise.then(() => route.continue()))
  for (const name of ['One', 'Two', 'Three', 'Two'])
    await page.getByRole('checkbox', { name }).click()
  await press('Save')
  await fill('Note', 'First, and more')
  await fill('New task', 'Four')
  await press('Add')
  await fill('New task', 'Fiv')
  await fill('Conclusion', 'Done')
  await press('Submit report')
  await fill('Conclusion', 'Next')
  slow.resolve()

  await textsOf('.report .prose').toEqual(['Done'])
  const [one, , three] = now().tasks
  expect(now().links.map(({ taskId }) => taskId)).toEqual([one.id, three.id])
  expect([one.note, now().tasks[3].title]).toEqual(['First', 'Four'])
  expect(await Promise.all(['Note', 'New task', 'Conclusion'].map(typedIn))).toEqual([
    ...['First, and more', 'Fiv', 'Next'],
  ])
  await textsOf('fieldset :checked + span').toEqual(['One', 'Three'])
  await textsOf('.report .actor').toEqual(['You, on this page'])
  await press('Save')
  await eventually(() => now().tasks[0].note).toBe('First, and more')

  await press(/^Three/)
  await page.reload()
  await textsOf('.reason').toEqual(['#1 Round prices'])
  await page.goBack()
  await press(/^Two/)
  await textsOf('.empty').toEqual(['No batch matches'])
  await page.goBack()
  await page.getByText('Evidence').click()
  await button(/Round prices/, page.locator('.report')).waitFor()
  await press('Changed files')
  await textsOf('.tree .item').toEqual(['Aa.txt+1 −0'])
})

it('changes a status only when asked, renames, and searches past a damaged store', async () => {
  const { page, press, fill, see, textsOf, now, projects, focus, work, dialog } = await openPlan()
  projects.update(now(), { status: 'archived' })
  await page.reload()
  await fill('Conclusion', 'For the record')
  await press('Submit report')
  await textsOf('.report .prose').toEqual(['For the record'])
  await press('Rename or set status')
  await page.getByLabel('Project status').press('ArrowUp')
  await page.keyboard.press('ArrowUp')
  await page.getByLabel('Name', { exact: true }).press('Escape')
  await focus().toBe('Rename or set status')
  await press('Rename or set status')
  await fill('Name', 'Till')
  await press('Save')
  await textsOf('.project-name').toEqual(['Till'])
  expect(now().status).toBe('archived')

  const root = join(work.base, 'other')
  mkdirSync(root)
  const damaged = new work.ledger.constructor({ root, dataDir: work.dataDir })
  damaged.establish()
  writeFileSync(join(damaged.directory, 'projects.sqlite'), 'damaged'.repeat(999))
  damaged.close()
  await press('Till')
  await see(`The projects of ${root} cannot be read`)
  await textsOf('dialog .item .pill').toEqual(['archived'])
  await page.keyboard.press('Escape')
  await dialog.waitFor({ state: 'detached' })
  await focus().toBe('Till')
  await press('Till')
  await fill('New project', 'Search')
  await press('Create')
  await focus().toBe('Search')
})
