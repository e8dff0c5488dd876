// Each host's own tools: which run commands, which edit files, and which keep the agent's plan.
import { homedir } from 'node:os'
import { type Fields, fieldsOf, listOf, stringOf } from '../fields.ts'

export interface Todo {
  content: string
  status: string
}

export interface Replacement {
  find: string
  replaceWith: string
}

interface EditTool {
  /** The files that the call may change, as it names them. */
  files(input: Fields): string[]
  /** The texts that it replaces, each in the file as it was. None if it does something else. */
  replacements?(input: Fields): Replacement[]
  /** The fields that make the call replace these instead. */
  reworded?(replacements: Replacement[]): Fields
  /** The field that holds a `*** Begin Patch` text. */
  patch?: string
}

interface Dialect {
  shells: string[]
  edits: Record<string, EditTool>
  /** Gives the whole list, or one task's new fields under its `id`. */
  plans: Record<string, (input: Fields, response: Fields) => Todo[] | Fields>
}

const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Delete|Update) File|Move to): *(\S.*?)\s*$/gm

function writes(path: string): EditTool {
  return { files: (input) => [stringOf(input[path]) ?? []].flat() }
}

/** pi takes `@file` and `~/file` too, and tells its extensions the name as the model gave it. */
const PI_WRITES: EditTool = {
  files: (input) =>
    writes('path')
      .files(input)
      .map((file) => file.replace(/^@/, '').replace(/^~(?=[\\/])/, () => homedir())),
}

function replaces(path: string, old: string, fresh: string, all: string): EditTool {
  return {
    ...writes(path),
    replacements: (input) => (input[all] === true ? [] : replacementsIn([input], old, fresh)),
    reworded: ([only]) => ({ [old]: only?.find, [fresh]: only?.replaceWith }),
  }
}

function patches(patch: string): EditTool {
  const files = (input: Fields) =>
    [...String(input[patch]).matchAll(PATCHED_FILE)].map(([, file = '']) => file)
  return { files, patch }
}

function replacementsIn(edits: Fields[], old: string, fresh: string): Replacement[] {
  const given = edits.map((edit) => ({ find: edit[old], replaceWith: edit[fresh] }))
  const isWhole = (each: (typeof given)[number]): each is Replacement =>
    Boolean(stringOf(each.find)) && typeof each.replaceWith === 'string'
  return given.every(isWhole) ? given : []
}

function todosIn(list: unknown, title: string): Todo[] {
  return listOf(list)
    .filter(({ status }) => status !== 'cancelled')
    .map((todo) => ({
      content: stringOf(todo[title]) ?? '',
      status: stringOf(todo.status) ?? (todo.done ? 'completed' : 'pending'),
    }))
}

const TABLE = {
  claude: {
    shells: ['Bash', 'PowerShell'],
    edits: {
      Edit: replaces('file_path', 'old_string', 'new_string', 'replace_all'),
      MultiEdit: writes('file_path'),
      Write: writes('file_path'),
      NotebookEdit: writes('notebook_path'),
    },
    plans: {
      TodoWrite: ({ todos }) => todosIn(todos, 'content'),
      TaskCreate: ({ subject }, { task }) => ({ id: fieldsOf(task).id, content: subject }),
      TaskUpdate: ({ taskId, subject, status }) => ({ id: taskId, content: subject, status }),
    },
  },
  codex: {
    shells: ['Bash'],
    edits: { apply_patch: patches('command') },
    plans: { update_plan: ({ plan }) => todosIn(plan, 'step') },
  },
  gemini: {
    shells: ['run_shell_command'],
    edits: {
      replace: replaces('file_path', 'old_string', 'new_string', 'allow_multiple'),
      write_file: writes('file_path'),
    },
    plans: { write_todos: ({ todos }) => todosIn(todos, 'description') },
  },
  opencode: {
    shells: ['bash'],
    edits: {
      edit: replaces('filePath', 'oldString', 'newString', 'replaceAll'),
      multiedit: writes('filePath'),
      write: writes('filePath'),
      apply_patch: patches('patchText'),
    },
    plans: { todowrite: ({ todos }) => todosIn(todos, 'content') },
  },
  pi: {
    shells: ['bash', 'powershell'],
    edits: {
      edit: {
        ...PI_WRITES,
        replacements: ({ edits }) => replacementsIn(listOf(edits), 'oldText', 'newText'),
        reworded: (replacements) => ({
          edits: replacements.map(({ find, replaceWith }) => ({
            oldText: find,
            newText: replaceWith,
          })),
        }),
      },
      write: PI_WRITES,
    },
    // pi has no plan of its own. This is the tool of the todo extension that it ships as an example.
    plans: { todo: (_, { todos }) => todosIn(todos, 'text') },
  },
} satisfies Record<string, Dialect>

export type HookHost = keyof typeof TABLE
export const DIALECTS: Readonly<Record<HookHost, Dialect>> = TABLE

/** For a hook that names no host. Tools of different hosts that share a name do the same. */
export function hostWithTool(tool: string): HookHost {
  const has = ({ shells, edits, plans }: Dialect) =>
    shells.includes(tool) || Object.hasOwn(edits, tool) || Object.hasOwn(plans, tool)
  return (Object.keys(DIALECTS) as HookHost[]).find((host) => has(DIALECTS[host])) ?? 'claude'
}

export function editToolOf(host: HookHost, tool: string): EditTool | undefined {
  const { edits } = DIALECTS[host]
  return Object.hasOwn(edits, tool) ? edits[tool] : undefined
}
