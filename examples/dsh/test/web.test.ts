// Chromium, on a real `dsh web`.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { launchBrowser, PATIENCE_MS } from '../../../packages/ledger-ui/test/browser.ts'
import { drive, keepWriting } from '../../../packages/ledger-ui/test/driver.ts'
import { scratchFolder } from '../../../packages/tools/test/support.ts'
import { LAST_WORDS, startModel } from './host/model.ts'
import { Profile, pluginFolder } from './host/program.ts'

vi.setConfig({ testTimeout: 6 * PATIENCE_MS })

const STEPS = [
  ['read', { file_path: 'a.js' }],
  ['edit', { file_path: 'a.js', old_string: '1', new_string: '2' }],
]

const PATCH = '# Mine\n- id: forge\n  config:\n    budget: 9000 # larger\n'

it("reviews and takes back an agent's edit while another writes, and changes the tools from the settings", async () => {
  const workspace = scratchFolder({ 'a.js': 'export const one = 1\n' })
  execFileSync('git', ['init', '--quiet'], { cwd: workspace.root })
  const profile = new Profile(join(workspace.base, 'home'), 'web')
  await profile.addPlugin(`link:${pluginFolder}`)
  writeFileSync(profile.patchFile, PATCH)
  const model = await startModel((results) => STEPS[results.length])
  onTestFinished(() => model.close())
  // In the default sandbox, and started in a folder other than the workspace.
  const web = await profile.serve({ cwd: profile.home, model })
  onTestFinished(() => web.stop())
  await web.rpc('workspace.create', { path: workspace.root })

  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ locale: 'en-US' })
  page.setDefaultTimeout(PATIENCE_MS)
  const press = (name) => page.getByRole('button', { name }).click()
  const openTab = (name) => page.getByRole('tab', { name }).click()
  async function toolsOfNextTurn() {
    const answers = await page.getByText(LAST_WORDS).count()
    await page.locator('textarea').fill('Go on.')
    await page.keyboard.press('Enter')
    await page.getByText(LAST_WORDS).nth(answers).waitFor()
    return model.requests.at(-1).tools.map((tool) => tool.function.name)
  }

  await page.goto(web.url)
  await press('Continue')
  expect(await toolsOfNextTurn()).not.toContain('ff_edit')

  await openTab('Ledger')
  const ledger = drive(page)
  await ledger.textsOf('[aria-label=Turns] .reason').toEqual(['Go on.'])
  const writer = await keepWriting(
    { root: workspace.root, dataDir: join(profile.home, 'forge') },
    'other',
  )
  await ledger.see('Open the newest session')
  await ledger.card('a.js')
  await ledger.textsOf('.symbol').toEqual(['one'])
  await press('Take back a hunk of a.js')
  await ledger.fill('Reason (optional)', 'Not wanted')
  const rollback = await ledger.confirm()
  expect(workspace.read('a.js')).toBe('export const one = 1\n')
  await ledger.press(`Undo rollback #${rollback}`, page.locator('.outcome'))
  await ledger.confirm()
  expect(workspace.read('a.js')).toBe('export const one = 2\n')

  await ledger.fill('Search', 'built-in a.js')
  await ledger.press(/^#1 built-in edit/)
  await ledger.textsOf('.diff-code-edit').toEqual(['1', '2'])
  // The place outlasts the host's other tabs and a reload, and the panel has a Back of its own.
  await openTab('Chat')
  await page.reload()
  await openTab('Ledger')
  await ledger.textsOf('.diff-code-edit').toEqual(['1', '2'])
  await ledger.press('Back')
  await ledger.textsOf('.entry .batch-id').toEqual(['#1'])
  await ledger.press('Back')
  workspace.write('a.js', 'export const one = 3\n')
  await ledger.press('Take back turn 1')
  await ledger.textsOf('.both-sides .diff-code-edit').toEqual(['2', '1', '2', '3'])
  await ledger.press('Discard the later changes too')
  await ledger.confirm()
  expect(workspace.read('a.js')).toBe('export const one = 1\n')
  await writer.stop()

  await openTab('Git')
  await page.locator('.tree').getByText('a.js').click()
  await page.getByText('This file is not in the index.').waitFor()

  await press('Settings')
  await press('Forge')
  const hiding = page.getByLabel('Hide the built-in edit and write')
  expect(await hiding.isDisabled()).toBe(true)
  await page.getByRole('radio', { name: /^Full/ }).check()
  await hiding.check()
  await press('Save')
  await page.getByText('Saved.').waitFor()
  const saved = `${PATCH}    surface: full\n    hideBuiltinWrites: true\n`
  expect(readFileSync(profile.patchFile, 'utf8')).toBe(saved)
  await page.keyboard.press('Escape')
  await openTab('Chat')
  await expect.poll(toolsOfNextTurn, { timeout: PATIENCE_MS }).toContain('ff_edit')

  const headers = { origin: 'http://example.com', 'content-type': 'application/json' }
  const foreign = { method: 'POST', headers, body: '{"surface":"retrieval"}' }
  // The routes are away for a moment while the host reloads the saved row.
  const status = async () => (await fetch(new URL('/forge-config', web.url), foreign)).status
  await expect.poll(status, { timeout: PATIENCE_MS }).toBe(403)
  expect(readFileSync(profile.patchFile, 'utf8')).toBe(saved)
})
