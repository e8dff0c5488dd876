import { posix, win32 } from 'node:path'
import { isObject } from '../records.ts'
import { type Fields, listOf, stringOf } from './entries.ts'
import type { LoggedCall } from './logged-call.ts'

/** Agents run commands in Bash and wait for minutes; the base tools take `sh` and seconds. */
export const AGENT_DEFAULTS = {
  Bash: { shell: 'bash', timeout_ms: 120_000 },
  shell_command: { shell: 'bash' },
  exec_command: { shell: 'bash', yield_time_ms: 10_000 },
}

/** Ends the result of an edit that the edit engine has mended, so that a replay does the same. */
export const MENDED_EDIT = '[Forge: the old text was found with other white space.]'

interface BaseCall {
  tool: string
  arguments: unknown
}

/** `cwd` is the agent's folder at the time, if that was not the root. */
type Translation = (input: Fields, cwd: string | undefined) => BaseCall[]

/** The folders before the first wildcard, and the rest. */
const ABSOLUTE_GLOB = /^(\/[^*?[{]*)\/(.+)$/
/** Codex takes this for a call of its patch tool; there is no such program. */
const PATCH_HEREDOC =
  /^\s*(?:cd +(?:'([^']+)'|"([^"]+)"|([^\s&]+)) *&& *)?apply_?patch *<<-? ?['"]?(\w+)['"]?\n(.*)\n\4\s*$/s
const PATCHED_PATH = /^(\*\*\* (?:(?:Add|Delete|Update) File|Move to): *)(\S.*)$/gm
const FORGE_PREFIX = /^.+_(?=ff_[a-z]+$)/

const TRANSLATIONS: Record<string, Translation> = {
  read,
  write: (input) => one('Write', pick(input, 'file_path', 'content')),
  edit,
  multiedit: ({ file_path, edits }) =>
    listOf(edits).flatMap((each) => edit({ file_path, ...each })),
  glob({ pattern, path }, cwd) {
    const [, folder, rest] = ABSOLUTE_GLOB.exec(String(pattern)) ?? []
    return one('Glob', { pattern: rest ?? pattern, path: folder ?? path ?? cwd })
  },
  grep(input, cwd) {
    const flags = `${input['-i'] ? 'i' : ''}${input.multiline ? 's' : ''}`
    return one('Grep', {
      pattern: flags ? `(?${flags})${input.pattern}` : input.pattern,
      path: input.path ?? cwd,
      glob: input.glob ?? input.include,
    })
  },
  bash,
  powershell,
  pwsh: powershell,
  shell,
  shell_command: shell,
  'container.exec': shell,
  exec_command: (input, cwd) =>
    patchIn(input, cwd) ??
    one('exec_command', {
      ...pick(input, 'cmd', 'command', 'tty', 'yield_time_ms', 'max_output_tokens'),
      ...commandOptions(input, cwd),
    }),
  todowrite: plan,
  todo_write: plan,
}

/** The base-tool calls that do what a logged call did. Other tools keep their name and input. */
export function toBaseCalls(
  { name, input, cwd, result }: Pick<LoggedCall, 'name' | 'input' | 'cwd' | 'result'>,
  root?: string,
): BaseCall[] {
  const folder = cwd === root ? undefined : cwd
  if (typeof input === 'string' && name === 'apply_patch') {
    return one(name, { patch: under(folder, input) })
  }
  if (!isObject(input)) return one(name, { input })
  if (name === 'edit' && result?.content.endsWith(MENDED_EDIT)) {
    const { file_path: path, old_string: find, new_string: replaceWith } = input
    return one('ff_edit', { path, reason: 'built-in edit', find, replaceWith })
  }
  const key = name.toLowerCase()
  const translate = Object.hasOwn(TRANSLATIONS, key) ? TRANSLATIONS[key] : undefined
  const calls = translate?.(input, folder) ?? []
  // Forge's own tools were served under whatever name the user gave the server.
  return calls.length > 0 ? calls : one(name.replace(FORGE_PREFIX, ''), input)
}

function one(tool: string, args: Fields): BaseCall[] {
  const given = Object.entries(args).filter(([, value]) => value !== undefined)
  return [{ tool, arguments: Object.fromEntries(given) }]
}

function pick(input: Fields, ...names: string[]): Fields {
  return Object.fromEntries(names.map((name) => [name, input[name]]))
}

/** With Forge's plugin, DSH's `read` takes `file#Symbol`. `ff_read` also takes a file of that name. */
function read(input: Fields): BaseCall[] {
  const isWhole = input.offset === undefined && input.limit === undefined
  if (isWhole && stringOf(input.file_path)?.includes('#')) {
    return one('ff_read', { files: [input.file_path] })
  }
  return one('Read', pick(input, 'file_path', 'offset', 'limit'))
}

function edit(input: Fields): BaseCall[] {
  if (input.old_string === '') {
    return one('Write', { file_path: input.file_path, content: input.new_string })
  }
  const replace_all = input.replace_all || undefined
  return one('Edit', { ...pick(input, 'file_path', 'old_string', 'new_string'), replace_all })
}

function bash(input: Fields, cwd: string | undefined, shell?: string): BaseCall[] {
  return one('Bash', {
    ...pick(input, 'command', 'run_in_background'),
    shell,
    workdir: input.workdir ?? cwd,
    timeout_ms: input.timeout_ms ?? input.timeoutMs ?? input.timeout,
  })
}

function powershell(input: Fields, cwd: string | undefined): BaseCall[] {
  return bash(input, cwd, 'powershell')
}

function shell(input: Fields, cwd: string | undefined): BaseCall[] {
  return (
    patchIn(input, cwd) ??
    one('shell_command', {
      command: commandOf(input),
      timeout_ms: input.timeout_ms ?? input.timeout ?? undefined,
      ...commandOptions(input, cwd),
    })
  )
}

function commandOf({ command, cmd }: Fields): unknown {
  const given = command ?? cmd
  return Array.isArray(given) ? commandLine(given.map(String)) : given
}

function patchIn(input: Fields, cwd: string | undefined): BaseCall[] | undefined {
  const [program, argument] = Array.isArray(input.command) ? input.command : []
  const [, single, double, bare, , heredoc] = PATCH_HEREDOC.exec(String(commandOf(input))) ?? []
  const patch = program === 'apply_patch' ? stringOf(argument) : heredoc
  if (!patch) return undefined
  const workdir = stringOf(commandOptions(input, cwd).workdir)
  return one('apply_patch', { patch: under(workdir, under(single ?? double ?? bare, patch)) })
}

/** The patch with its relative paths starting from `folder`. */
function under(folder: string | undefined, patch: string): string {
  if (folder === undefined) return patch
  return patch.replace(PATCHED_PATH, (line, heading, path) =>
    win32.isAbsolute(path) ? line : `${heading}${posix.join(folder, path)}`,
  )
}

function commandOptions(input: Fields, cwd: string | undefined): Fields {
  return {
    ...pick(input, 'login', 'sandbox_permissions', 'justification'),
    workdir: input.workdir ?? input.working_directory ?? cwd,
  }
}

function commandLine(words: string[]): string {
  const [program = '', flag = '', script] = words
  const wrapped = words.length === 3 && /(^|\/)(ba|z)?sh$/.test(program) && /^-l?c$/.test(flag)
  if (wrapped && script !== undefined) return script
  const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`
  return words.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : quote(word))).join(' ')
}

/** A plan has one step in progress at most, so the later ones become pending. */
function plan({ todos }: Fields): BaseCall[] {
  const items = listOf(todos).filter(({ status }) => status !== 'cancelled')
  const current = items.find(({ status }) => status === 'in_progress')
  const steps = items.map((item) => ({
    step: stringOf(item.content) ?? '',
    status: item.status === 'in_progress' && item !== current ? 'pending' : item.status,
  }))
  return one('update_plan', { plan: steps })
}
