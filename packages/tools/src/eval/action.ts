import { evaluate } from '@forge/run/eval'
import { parserOf, resolveForRead } from '@forge/workspace'
import { badArguments, explain, ToolError } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import type { EvalArguments } from './index.ts'
import { evidencePage, runResult } from './result.ts'

const RUN_PARAMETERS = [
  'path',
  'sourceSymbol',
  'line',
  'args',
  'kwargs',
  'setup',
  'runtime',
  'timeoutMs',
  'testTarget',
] as const

export async function runAction(context: ToolContext, given: EvalArguments): Promise<WriteResult> {
  const { workspace, host, signal } = context
  if (!workspace.settings.allowEval) {
    throw new ToolError(
      'EVAL_NOT_ALLOWED',
      'eval runs workspace code and is off. The user can turn it on with --allow-eval.',
    )
  }
  const args = withoutDefaults(given)
  const { resultId, offset, path, sourceSymbol } = args
  if (resultId !== undefined) {
    const isDefault = (name: string) => name === 'timeoutMs' && args.timeoutMs === 5000
    const extra = RUN_PARAMETERS.filter((name) => args[name] !== undefined && !isDefault(name))
    if (extra.length === 0) return evidencePage(context, resultId, offset ?? 0)
    throw badArguments(`Leave out ${extra.join(', ')} with resultId, which reads stored evidence.`)
  }

  if (path === undefined || sourceSymbol === undefined) {
    throw badArguments('eval needs path and sourceSymbol, or resultId alone.')
  }
  if (offset) throw badArguments('Leave out offset without resultId.')
  const { file, inside } = resolveForRead(context, path)
  if (!inside) {
    const rule = "eval runs only the workspace's own files."
    throw new ToolError('OUTSIDE_WORKSPACE', `${file} is outside the workspace. ${rule}`)
  }
  const options = {
    root: workspace.root,
    parser: await parserOf(workspace),
    authorize: host.authorizeCommand?.bind(host),
    signal,
  }
  const evidence = await evaluate({ ...args, path, sourceSymbol }, options).catch((error) => {
    throw signal.aborted ? error : explain(error, { SYMBOL_NOT_FOUND: 'ff_symbols lists them.' })
  })
  return runResult(context, evidence)
}

/** The documented defaults, which a model that must fill every field sends along. */
function withoutDefaults(args: EvalArguments): EvalArguments {
  return {
    ...args,
    args: args.args?.trim() === '[]' ? undefined : args.args,
    kwargs: args.kwargs?.trim() === '{}' ? undefined : args.kwargs,
  }
}
