import { readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { quote } from 'shlex'
import { type Choice, type Command, findCommand } from './commands/command.ts'
import { positionalNames } from './input/arguments.ts'
import { isFlag, type Word, wordsOf } from './input/words.ts'
import type { ParameterSchema, ToolInfo } from './runtime.ts'

export interface Vocabulary {
  root: string
  tools: ReadonlyMap<string, ToolInfo>
  commands: readonly Command[]
  choicesFor(command: Command, before: readonly string[]): readonly Choice[] | 'path'
}

/** Each choice replaces the text from `from` to the cursor. */
export interface Completion {
  from: number
  choices: Choice[]
}

const PATH_PARAMETER = /path|^files?$|^workdir$|^cwd$|^destination$/i

export function complete(text: string, vocabulary: Vocabulary): Completion {
  const words = wordsOf(text)
  const last = words.at(-1)
  const inWord = last !== undefined && last.start + last.raw.length === text.length
  const { raw: typed, start: from } = (inWord && words.pop()) || { raw: '', start: text.length }
  const all = choicesAt(words, typed, vocabulary)
  const plain = (word: string) => word.replace(/['"]/g, '').toLowerCase()
  const choices = all.filter(({ text: choice }) => plain(choice).startsWith(plain(typed)))
  const exact = choices.filter(({ text: choice }) => choice.startsWith(typed))
  return { from, choices: exact.length > 0 ? exact : choices }
}

function choicesAt(before: Word[], typed: string, vocabulary: Vocabulary): readonly Choice[] {
  const [head, ...rest] = before
  if (!head) return firstWords(typed, vocabulary)

  const tool = vocabulary.tools.get(head.raw)
  if (tool) return toolArguments(tool.inputSchema, rest, typed, vocabulary.root)
  const command = findCommand(vocabulary.commands, head.raw)
  if (!command) return []
  if (command.name === 'call') {
    return rest.length === 0 ? toolNames(vocabulary) : choicesAt(rest, typed, vocabulary)
  }
  const choices = vocabulary.choicesFor(
    command,
    rest.map(({ raw }) => raw),
  )
  return choices === 'path' ? paths(vocabulary.root, '', typed) : choices
}

function firstWords(typed: string, vocabulary: Vocabulary): readonly Choice[] {
  if (typed.startsWith('@')) return paths(vocabulary.root, '@', typed)
  const mark = /^[/:]/.exec(typed)?.[0] ?? ''
  const commands = vocabulary.commands.filter(({ slashOnly }) => mark || !slashOnly)
  const names = commands.map(({ name, summary }) => ({ text: mark + name, detail: summary }))
  const aliases = commands.flatMap(({ name, aliases = [] }) =>
    aliases.map((alias) => ({ text: mark + alias, detail: `Same as ${mark}${name}` })),
  )
  return [...(mark ? [] : toolNames(vocabulary)), ...names, ...aliases]
}

function toolNames({ tools }: Vocabulary): Choice[] {
  return [...tools.values()].map(({ name, description }) => ({ text: name, detail: description }))
}

function toolArguments(schema: ParameterSchema, before: Word[], typed: string, root: string) {
  const { properties = {}, required = [] } = schema
  const [attached] = /^--[^=]+=/.exec(typed) ?? []
  const previous = before.at(-1)
  const flag = attached ?? (isFlag(previous) && !previous?.raw.includes('=') ? previous?.raw : '')
  const name = flag?.replace(/^--|=$/g, '') ?? ''
  const isSwitch = properties[name]?.type === 'boolean' && !/^[tf]/.test(typed)
  if (attached || (name && !isSwitch && !typed.startsWith('--'))) {
    return values(name, properties[name], attached ?? '', typed, root)
  }
  if (typed !== '' && !typed.startsWith('-')) {
    const [first = ''] = before.length === 0 ? positionalNames(schema) : []
    return values(first, properties[first], '', typed, root)
  }

  const used = before.filter(isFlag).map(({ raw }) => raw.slice(2).split('=')[0])
  return Object.entries(properties)
    .filter(([each, { type }]) => type === 'array' || !used.includes(each))
    .sort(([a], [b]) => Number(required.includes(b)) - Number(required.includes(a)))
    .map(([each, { type, description }]) => ({
      text: `--${each}`,
      detail: [type, required.includes(each) && 'required', description].filter(Boolean).join(', '),
    }))
}

function values(
  name: string,
  schema: ParameterSchema | undefined,
  prefix: string,
  typed: string,
  root: string,
): Choice[] {
  const options = schema?.type === 'boolean' ? [true, false] : (schema?.items ?? schema)?.enum
  if (options) return options.map((option) => ({ text: `${prefix}${option}` }))
  return PATH_PARAMETER.test(name) ? paths(root, prefix, typed) : []
}

function paths(root: string, prefix: string, typed: string): Choice[] {
  const path = typed.slice(prefix.length).replace(/['"]/g, '')
  const folder = path.slice(0, path.lastIndexOf('/') + 1)
  const showHidden = path.startsWith('.', folder.length)
  try {
    return readdirSync(resolve(root, folder), { withFileTypes: true })
      .filter(({ name }) => (showHidden || !name.startsWith('.')) && !/\p{Cc}/u.test(name))
      .map((entry) => {
        const text = prefix + quote(folder + entry.name)
        return entry.isDirectory() ? { text: `${text}/`, partial: true } : { text }
      })
      .sort((a, b) => (a.text < b.text ? -1 : 1))
  } catch {
    // A folder that is missing or closed has nothing to offer.
    return []
  }
}
