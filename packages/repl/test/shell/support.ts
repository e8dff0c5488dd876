import { spawnSync } from 'node:child_process'
import { onTestFinished } from 'vitest'
import { scratchWorkspace } from '../../../tools/test/support.ts'
import { ConsoleRuntime } from '../../src/shell/index.ts'

/** A scratch workspace with a console's runtime on it. Requests are granted unless `answer` says no. */
export function scratchConsole(files = {}, options = {}) {
  const workspace = scratchWorkspace(files, { allowEval: true })
  const runtime = new ConsoleRuntime(workspace.forge, options)
  onTestFinished(() => runtime.close())
  const requests = []
  function call(
    tool,
    args,
    { answer = { granted: true }, signal = new AbortController().signal } = {},
  ) {
    const ask = async (request) => requests.push(request) && answer
    return runtime.call(tool, args, { signal, emit() {}, ask })
  }
  /** The content of a call that must end as `is_error` says. */
  const expecting =
    (is_error) =>
    async (tool, args, more = {}) => {
      const result = await call(tool, args, more)
      if (result.is_error !== is_error) throw new Error(`${tool} gave ${JSON.stringify(result)}`)
      return result.content
    }
  const history = async () => (await workspace.call('ff_history', {})).value.items
  return {
    ...workspace,
    runtime,
    requests,
    history,
    call,
    ok: expecting(false),
    fails: expecting(true),
  }
}

/** A process that has ended, but that nothing has waited for, does not count. */
export function isRunning(pid) {
  if (process.platform === 'win32') {
    try {
      return process.kill(Number(pid), 0)
    } catch {
      return false
    }
  }
  const { stdout, error } = spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`], { encoding: 'utf8' })
  if (error) throw error
  return /^\s*[^Z\s]/.test(stdout)
}
