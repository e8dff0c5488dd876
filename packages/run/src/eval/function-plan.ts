import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import which from 'which'
import { RunError } from '../error.ts'
import type { Exit } from '../processes/subprocess.ts'
import { runtimeFile } from '../runtime.ts'
import type { Outcome, Plan, Target } from './outcome.ts'
import type { EvalRequest } from './request.ts'

const VALUE_LIMITS = { nodes: 50_000, depth: 100, bytes: 1024 * 1024 }

/** Plans the call of a JavaScript, TypeScript or Python function. */
export function functionPlan(target: Target, args: EvalRequest): Plan {
  const { path, root, symbol, text } = target
  const marker = `\0${randomUUID()}`
  const request = JSON.stringify({
    marker,
    path,
    root,
    names: symbol.qualifiedName.replace(/^(module\.)?exports\./, '').split('.'),
    start: positionOf(text, symbol.from),
    end: positionOf(text, symbol.to),
    isVariable: symbol.kind === 'variable',
    args: args.args ?? '[]',
    kwargs: args.kwargs ?? '{}',
    setup: args.setup,
    limits: VALUE_LIMITS,
  })
  const program =
    target.language === 'python' ? python(target, args, request) : node(target, args, request)
  return {
    ...program,
    defaultTimeoutMs: 5000,
    interpret: (exit) => interpret(exit, marker, target),
  }
}

function positionOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split('\n')
  return { line: lines.length, column: lines.at(-1)?.length ?? 0 }
}

function node({ file, root }: Target, { runtime }: EvalRequest, request: string) {
  // Node strips types by itself, but knows no enums, JSX, tsconfig paths or imports without extensions.
  const loader = /\.[cm]?js$/i.test(file)
    ? []
    : ['--import', import.meta.resolve('@oxc-node/core/register')]
  return {
    command: {
      argv: [runtime ?? process.execPath, ...loader, '--input-type=commonjs', '-'],
      cwd: root,
    },
    // In a block, the runner's own names stay out of the scope that all scripts share.
    input: `'use strict';{${runner('eval-runner.cjs')}\nmain(${request})}`,
  }
}

function python({ root }: Target, { runtime }: EvalRequest, request: string) {
  return {
    command: {
      argv: [runtime ?? defaultPython(root), '-B', '-u', '-'],
      cwd: root,
      env: { PYTHONIOENCODING: 'utf-8' },
    },
    // JSON text of JSON text is also a Python string literal.
    input: `${runner('eval-runner.py')}\nmain(${JSON.stringify(request)})\n`,
  }
}

function defaultPython(root: string): string {
  const own = [join(root, '.venv', 'bin', 'python'), join(root, '.venv', 'Scripts', 'python.exe')]
  return own.find(existsSync) ?? which.sync('python', { nothrow: true }) ?? 'python3'
}

function runner(name: string): string {
  return readFileSync(runtimeFile(name), 'utf8')
}

function interpret({ stdout }: Exit, marker: string, { symbol, file }: Target) {
  const at = stdout.tail.lastIndexOf(marker)
  const report = at === -1 ? undefined : parseReport(stdout.tail.subarray(at + marker.length))
  const logBytes = at === -1 ? stdout.bytes : stdout.bytes - (stdout.tail.length - at)
  if (report?.status === 'refused') {
    throw new RunError(
      'NOT_CALLABLE',
      `${file} was loaded, but ${symbol.qualifiedName} (line ${symbol.startLine}) was not called: ${report.message}. Export it as it is declared, or choose another function.`,
    )
  }
  const outcome: Outcome = report ?? {
    status: 'process_failed',
    message: 'it ended without a result',
  }
  return { outcome, logBytes }
}

function parseReport(bytes: Buffer): Outcome | { status: 'refused'; message: string } | undefined {
  try {
    return JSON.parse(bytes.subarray(0, bytes.indexOf('\n')).toString())
  } catch {
    return undefined
  }
}
