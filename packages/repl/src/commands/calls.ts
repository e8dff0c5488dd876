import type { ToolResult } from '@forge/trace-format'
import { UsageError } from '../errors.ts'
import { parseArguments } from '../input/arguments.ts'
import { wordsOf } from '../input/words.ts'
import { type Output, outcome, shorten } from '../output.ts'
import type { Session } from '../session.ts'
import { type Command, wrongUsage } from './command.ts'

const SHOWN_CHARACTERS = 2000

/** Runs `TOOL ARGS` as typed. An unknown tool gives an error result, like any other failure. */
export async function callAsTyped(session: Session, text: string, signal: AbortSignal) {
  const [name] = wordsOf(text)
  if (!name) throw wrongUsage(call)
  const schema = session.tools.get(name.raw)?.inputSchema
  const rest = text.slice(name.start + name.raw.length)
  const args = parseArguments(rest, schema ?? {})
  await callAndShow(session, name.raw, args, signal)
}

async function callAndShow(session: Session, tool: string, args: unknown, signal: AbortSignal) {
  const { result } = await session.call(tool, args, 'person', signal)
  session.output.line(['bold', tool], ' ', outcome(result))
  showResult(session.output, result)
}

function showResult(output: Output, { content, structured }: ToolResult): void {
  output.block(content.slice(0, SHOWN_CHARACTERS).toWellFormed())
  const more = content.length - SHOWN_CHARACTERS
  if (more > 0) output.note(`… ${more} more characters; /copy prints them all`)
  if (structured === undefined || structured === null) return
  const isShown = more <= 0 && content === JSON.stringify(structured, null, 2)
  const value = isShown ? 'as above' : shorten(JSON.stringify(structured), SHOWN_CHARACTERS)
  output.note(`structured: ${value}`)
}

export const call: Command = {
  name: 'call',
  aliases: ['tool'],
  usage: 'TOOL ARGS',
  summary: 'Run one tool',
  run: ({ session }, { text, signal }) => callAsTyped(session, text, signal),
}

export const tools: Command = {
  name: 'tools',
  aliases: ['ls'],
  summary: 'List the tools',
  run({ session }) {
    const rows = [...session.tools.values()].map(({ name, description = '' }) => [
      name,
      description.split(/(?<=\.)\s/)[0] ?? '',
    ])
    session.output.table(rows, ['tool', 'description'])
  },
}

export const mention: Command = {
  name: 'mention',
  usage: 'PATH',
  summary: 'Preview a file, as @PATH does',
  slashOnly: true,
  choices: () => 'path',
  run({ session }, { words, signal }) {
    if (words.length === 0) throw wrongUsage(mention)
    return callAndShow(session, 'Read', { file_path: words.join(' ') }, signal)
  },
}

export const compact: Command = {
  name: 'compact',
  summary: 'Call new_context',
  slashOnly: true,
  run: ({ session }, { signal }) => callAndShow(session, 'new_context', {}, signal),
}

export const copy: Command = {
  name: 'copy',
  summary: 'Print the last result, whole and plain',
  slashOnly: true,
  run({ session: { lastResult, output } }) {
    if (lastResult) output.block(lastResult.content)
    else output.note('No result yet.')
  },
}

export const mcp: Command = {
  name: 'mcp',
  summary: 'List MCP tools',
  slashOnly: true,
  run({ session: { runtime, tools: all, output } }) {
    const names = [...all.keys()].filter((name) => runtime.url || name.startsWith('mcp__'))
    if (names.length === 0) return output.note('No MCP tools. --connect URL adds a server’s.')
    if (runtime.url) output.note(runtime.url)
    for (const name of names) output.line(name)
  },
}

const PLUGIN_LISTER = 'list_available_plugins_to_install'

export const plugins: Command = {
  name: 'plugins',
  summary: 'List installable plugins',
  slashOnly: true,
  run({ session }, { signal }) {
    if (session.tools.has(PLUGIN_LISTER)) return callAndShow(session, PLUGIN_LISTER, {}, signal)
    return session.output.note('No plugins to install.')
  },
}

export const help: Command = {
  name: 'help',
  aliases: ['?', 'h'],
  usage: '[TOOL]',
  summary: 'Show this, or the flags of a tool',
  choices: (before, { session }) =>
    before.length > 0 ? [] : [...session.tools.keys()].map((text) => ({ text })),
  run({ session, commands }, { words: [name] }) {
    if (name) return describeTool(session, name)
    session.output.table([
      ['ff_grep --pattern retry', 'Call a tool with flags'],
      ['ff_read {"files":["a.ts#Cart"]}', 'Call a tool with JSON'],
      ['@a.md', 'Preview a file'],
      ...commands.map(({ name: each, usage, aliases, summary }) => [
        `/${each} ${usage ?? ''}`,
        aliases ? `${summary} (${aliases.join(', ')})` : summary,
      ]),
    ])
    session.output.note('Tab completes, → takes the hint, Alt+Enter adds a line, Ctrl+D leaves.')
  },
}

function describeTool({ tools: all, output }: Session, name: string): void {
  const tool = all.get(name)
  if (!tool) throw new UsageError(`There is no tool ${JSON.stringify(name)}. /tools lists them.`)
  const { properties = {}, required = [] } = tool.inputSchema
  output.line(['bold', name], `  ${tool.description ?? ''}`)
  output.table(
    Object.entries(properties).map(([flag, { type = 'JSON', enum: options, description = '' }]) => [
      `--${flag}`,
      required.includes(flag) ? `${type}, required` : type,
      [options?.join(' | '), description].filter(Boolean).join('. '),
    ]),
  )
}
