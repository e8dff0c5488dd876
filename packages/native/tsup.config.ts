import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { NapiCli } from '@napi-rs/cli'
import { hasCargo, repository } from '../../scripts/commands.ts'
import { copyInto, library } from '../../scripts/package-build.ts'

const runtime = join(import.meta.dirname, 'dist', 'runtime')

/** Both parts are optional, so whatever keeps them from being built is one warning. */
async function buildNativeParts(): Promise<void> {
  try {
    if (!hasCargo()) throw new Error('cargo was not found')
    await buildAddon()
    if (process.platform !== 'win32') buildClient()
  } catch (error) {
    const [cause] = (error as Error).message.split('\n')
    console.error(
      `forge: the native parts, which need Rust 1.95 or later, were not built (${cause}). Forge works without them, more slowly.`,
    )
  }
}

function buildClient(): void {
  const args = ['--package=forge-client', '--release', '--message-format=json-render-diagnostics']
  const messages = execFileSync('cargo', ['rustc', ...args, '--', ...staticLinking()], {
    cwd: join(repository, 'crates'),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const built = messages
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).executable)
  copyInto(built.find(Boolean), join(runtime, 'forge-client'))
}

/** Loading shared libraries would take a fifth of a command's time. Not every system has `libc.a`. */
function staticLinking(): string[] {
  if (process.platform !== 'linux') return []
  const archive = execFileSync('cc', ['-print-file-name=libc.a'], { encoding: 'utf8' })
  return isAbsolute(archive) ? ['-C', 'target-feature=+crt-static'] : []
}

async function buildAddon(): Promise<void> {
  const outputDir = mkdtempSync(join(tmpdir(), 'forge-addon-'))
  try {
    const { task } = await new NapiCli().build({
      cwd: import.meta.dirname,
      manifestPath: '../../crates/native/Cargo.toml',
      outputDir,
      platform: true,
      release: true,
      binaryOnly: true,
    })
    await task
    copyInto(outputDir, runtime)
  } finally {
    rmSync(outputDir, { recursive: true, force: true })
  }
}

export default [library(undefined, { onSuccess: buildNativeParts })]
