import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { type DrawingFormat, type Forge, loadDrawing } from '@forge/tools'
import { type Command, Option } from 'commander'
import { caller } from '../caller.ts'
import { jsonFlag, wholeNumber } from '../flags.ts'
import { keepYoungHeapSmall } from '../heap.ts'
import { inert, paint } from '../output.ts'
import { readsOnly, report, withForge } from '../run.ts'

const DRAWINGS = ['tree', 'mermaid', 'dot'] as const
const VIEWS = ['auto', 'summary', 'detail']

interface Flags extends Partial<Record<DrawingFormat | 'certain' | 'capture' | 'json', boolean>> {
  format?: string
  depth?: number
  declarations?: string
  compileCommands?: string
}

export function addTrace(program: Command): void {
  const formats = [...DRAWINGS, 'text', 'json', ...VIEWS]
  readsOnly(program.command('trace'))
    .description('show what depends on what')
    .argument(
      '<target>',
      'FILE, FOLDER, impact:FILE, "path:A -> B", ipc:, api:, global:, page:, exposes: or ffi:',
    )
    .option('--certain', 'leave out candidate edges')
    .option('--depth <steps>', "follow a file's dependencies this far", wholeNumber)
    .option('--tree', 'draw a tree, as is done on a terminal')
    .option('--mermaid', 'print a Mermaid flowchart')
    .option('--dot', 'print a Graphviz graph')
    .addOption(jsonFlag())
    .addOption(
      new Option(
        '--format <name>',
        'the same by name; the last three are views of exposes:',
      ).choices(formats),
    )
    .option('--declarations <file>', 'a JSON file of bridge APIs')
    .option('--compile-commands <file>', 'the compile database for C and C++')
    .option('--capture', 'save a snapshot that an edit can require')
    .action((target: string, flags: Flags, command: Command) =>
      withForge(command, (forge) => trace(forge, target, flags, command)),
    )
}

async function trace(forge: Forge, written: string, flags: Flags, command: Command): Promise<void> {
  const { format = '', depth, declarations, compileCommands, capture } = flags
  if (format === 'json') command.setOptionValue('json', true)
  const chosen = DRAWINGS.find((name) => flags[name] || format === name)
  const drawing = chosen ?? (caller().isTerminal && format !== 'text' ? 'tree' : undefined)
  if (!forge.workspace.settings.resident) await keepYoungHeapSmall()
  const edgeMode = flags.certain ? 'certain' : undefined

  // One letter before a colon is a drive.
  const target = /^\w{2,}:/.test(written) ? written : `file:${written}`
  const path = target.startsWith('file:') ? target.slice('file:'.length) : undefined
  if (depth === 0) command.error('--depth counts from 1')
  if (depth !== undefined && !path) command.error('--depth goes with a file')
  if (path && (depth !== undefined || isFolder(resolve(forge.workspace.root, path)))) {
    const request = { path, format: drawing ?? 'tree', edgeMode, depth, compileCommands } as const
    return report(command, await forge.perform('drawing', request), (_, text) => colour(text))
  }

  const view = VIEWS.includes(format) ? format : undefined
  const result = await forge.call('ff_trace', {
    target,
    edgeMode,
    format: view,
    declarations,
    compileCommands,
    capture,
  })
  const drawer = drawing && (await loadDrawing())
  report(command, result, (value, text) =>
    colour(drawer && value.found ? drawer(value, drawing) : text),
  )
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false
}

function colour(text: string): string {
  return inert(text)
    .replace(/\[candidate: \w+\]/g, (doubt) => paint('yellow', doubt))
    .replace(/^[│ ]*[├└]─/gm, (twigs) => paint('dim', twigs))
}
