// What each host needs, as data: where its files are, and which entries belong in them. Only the
// user's own configuration is touched, so that one set-up serves every project and subfolder.
import { existsSync, globSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fieldsOf, listOf } from '../fields.ts'
import { DIALECTS, type HookHost } from '../hook/dialects.ts'
import {
  type Entry,
  HOOK_WORDS,
  isForgesHook,
  isSharedGroup,
  ONLY_AFTER_A_MISS,
  withFields,
} from './entries.ts'
import { type Format, JSON_FORMAT, TOML_FORMAT, YAML_FORMAT } from './formats.ts'
import { opencodePlugin, piExtension } from './plugins.ts'

export interface Machine {
  home: string
  env: Readonly<Record<string, string | undefined>>
  platform: NodeJS.Platform
}

export interface Wishes {
  /** The program and arguments that start Forge. Absolute, since a host's PATH may be another. */
  launcher: readonly string[]
  /** Lets the agent call Forge's tools, which write, without asking. */
  approve?: boolean | undefined
  /** Whether hooks record the user's prompts. By default as before, and at first they do. */
  prompts?: boolean | undefined
  /** The folder of the package `forge-dsh`. */
  dshPlugin?: string | undefined
}

export type Target = {
  path: string
  /** An earlier set-up may have chosen this file. It is touched only to take that back. */
  isFormer?: boolean
} /** `seed` is what the file starts from if it does not exist. */ & (
  | { format: Format; entries: Entry[]; seed?: string }
  /** A file that is all Forge's. */
  | { content: string }
  /** A link to this folder, if its place is known. */
  | { link: string | undefined }
)

interface HostRow {
  title: string
  program: string
  folder(machine: Machine): string
  targets(folder: string, wishes: Wishes, machine: Machine): Target[]
  /** What is left for the user to do or to know. */
  notes?(wishes: Wishes): (string | false | undefined)[]
}

export const NO_PROMPTS = '--no-prompts'
/** The first checkpoint of a very large repository takes a minute. */
const HOOK_SECONDS = 300
const ASKS = "It will ask before it calls Forge's tools; --approve lets it call them unasked."
const NO_HOOKS = "It has Forge's tools, but no hooks: its own edits and commands count as yours."
/** DSH makes these profiles on first use, each from its base and this bundle. */
const DSH_PROFILES: Record<string, string> = { web: 'dsh-web-app', headless: 'dsh-headless' }

export const HOSTS = {
  claude: {
    title: 'Claude Code',
    program: 'claude',
    folder: ({ home, env }) => env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
    targets(folder, wishes, machine) {
      const hook = hookEntries('claude', wishes, machine)
      const { shells, edits, plans } = DIALECTS.claude
      const writers = [...shells, ...Object.keys(edits)]
      const approval = { at: ['permissions', 'allow'], inList: true, value: () => 'mcp__forge' }
      return [
        json(join(machine.env.CLAUDE_CONFIG_DIR || machine.home, '.claude.json'), [
          server('mcpServers', wishes, { type: 'stdio' }),
        ]),
        json(join(folder, 'settings.json'), [
          hook('UserPromptSubmit'),
          hook('PreToolUse', [...writers, 'mcp__forge__.*']),
          hook('PermissionRequest', shells),
          hook('PostToolUse', [...writers, ...Object.keys(plans)]),
          hook('PostToolUseFailure', writers),
          hook('PostToolBatch', undefined, ONLY_AFTER_A_MISS),
          ...(wishes.approve ? [approval] : []),
        ]),
      ]
    },
    notes: ({ approve }) => [!approve && ASKS],
  },
  codex: {
    title: 'Codex',
    program: 'codex',
    folder: ({ home, env }) => env.CODEX_HOME || join(home, '.codex'),
    targets(folder, wishes, machine) {
      const hook = hookEntries('codex', wishes, machine)
      const { shells, edits, plans } = DIALECTS.codex
      const writers = [...shells, ...Object.keys(edits)]
      const entry = withFields(['mcp_servers', 'forge'], (current) => ({
        ...commandOf(wishes, current.args),
        // Otherwise the model has to search for the tools, and gets no guidance.
        omit_tools_from: union(current.omit_tools_from, ['deferred']),
        // A server gets almost no variables, and must find the data folder that the hooks use.
        env_vars: union(current.env_vars, ['FORGE_DATA_DIR', 'XDG_DATA_HOME']),
        ...(wishes.approve && { default_tools_approval_mode: 'approve' }),
      }))
      return [
        { path: join(folder, 'config.toml'), format: TOML_FORMAT, entries: [entry] },
        json(join(folder, 'hooks.json'), [
          hook('UserPromptSubmit'),
          hook('PreToolUse', writers),
          hook('PostToolUse', [...writers, ...Object.keys(plans)]),
        ]),
      ]
    },
    notes: ({ approve }) => [
      'Start it once and trust the new hooks when it asks, or in /hooks. Until then it skips them.',
      !approve &&
        "It will ask before Forge's tools write, and codex exec will refuse; --approve lets them.",
    ],
  },
  gemini: {
    title: 'Gemini CLI',
    program: 'gemini',
    folder: ({ home, env }) => join(env.GEMINI_CLI_HOME || home, '.gemini'),
    targets(folder, wishes, machine) {
      const hook = hookEntries('gemini', wishes, machine)
      const { shells, edits, plans } = DIALECTS.gemini
      const writers = [...shells, ...Object.keys(edits)]
      return [
        json(join(folder, 'settings.json'), [
          server('mcpServers', wishes, wishes.approve ? { trust: true } : {}),
          hook('BeforeAgent'),
          hook('BeforeTool', [...writers, 'mcp_forge_ff_(?!find|grep|read|symbols|trace).*']),
          hook('AfterTool', [...writers, ...Object.keys(plans)]),
        ]),
      ]
    },
    notes: ({ approve }) => [!approve && `${ASKS} Without that, gemini -p hides them.`],
  },
  opencode: {
    title: 'opencode',
    program: 'opencode',
    folder: ({ home, env }) => join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode'),
    targets(folder, wishes) {
      const [plain, commented] = [join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')]
      const entry = withFields(['mcp', 'forge'], (current) => {
        const { command, args } = commandOf(wishes, current.command)
        return { type: 'local', command: [command, ...args] }
      })
      return [
        { ...json(plain, [entry]), isFormer: existsSync(commented) },
        ...(existsSync(commented) ? [json(commented, [entry])] : []),
        {
          path: join(folder, 'plugins', 'forge.js'),
          content: opencodePlugin(hookOf('opencode', wishes)),
        },
      ]
    },
  },
  pi: {
    title: 'pi',
    program: 'pi',
    folder: ({ home, env }) => env.PI_CODING_AGENT_DIR || join(home, '.pi', 'agent'),
    targets: (folder, wishes) => [
      json(join(folder, 'mcp.json'), [server('mcpServers', wishes, { exposure: 'direct' })]),
      { path: join(folder, 'extensions', 'forge.js'), content: piExtension(hookOf('pi', wishes)) },
    ],
  },
  cursor: {
    title: 'Cursor',
    program: 'cursor',
    folder: ({ home }) => join(home, '.cursor'),
    targets: (folder, wishes) => [
      json(join(folder, 'mcp.json'), [
        withFields(['mcpServers', 'forge'], ({ args = ['mcp', '--cwd', '${workspaceFolder}'] }) =>
          commandOf(wishes, args),
        ),
      ]),
    ],
    notes: () => [NO_HOOKS],
  },
  vscode: {
    title: 'VS Code',
    program: 'code',
    folder({ home, env, platform }) {
      if (platform === 'darwin') return join(home, 'Library', 'Application Support', 'Code', 'User')
      const configured = platform === 'win32' ? env.APPDATA : env.XDG_CONFIG_HOME
      return join(configured || join(home, '.config'), 'Code', 'User')
    },
    targets: (folder, wishes) => [
      json(join(folder, 'mcp.json'), [server('servers', wishes, { type: 'stdio' })]),
    ],
    notes: () => [NO_HOOKS],
  },
  dsh: {
    title: 'DSH',
    program: 'dsh',
    folder: ({ home, env }) => env.DSH_HOME || join(home, '.dsh'),
    targets(folder, wishes) {
      const made = globSync('profiles/*/package.json', { cwd: folder }).map((file) =>
        basename(dirname(file)),
      )
      const names = [...new Set([...Object.keys(DSH_PROFILES), ...made])].sort()
      return names.flatMap((name) => dshProfile(join(folder, 'profiles', name), wishes))
    },
  },
} satisfies Record<string, HostRow>

export type HostName = keyof typeof HOSTS

export function rowOf(host: HostName): HostRow {
  return HOSTS[host]
}

/** What `dsh plugin add link:FOLDER` does, without its need for pnpm, and the surface that records commands. */
function dshProfile(profile: string, { dshPlugin: plugin, prompts }: Wishes): Target[] {
  const name = basename(profile)
  const bundles = ['dsh-base', DSH_PROFILES[name]].map((bundle) => `@deepseek-ai/${bundle}`)
  const manifest = {
    name: `dsh-profile-${name}`,
    private: true,
    dependencies: {},
    dsh: { profile: { bundles } },
  }
  const row = (current: unknown) => ({
    id: 'forge',
    ...fieldsOf(current),
    config: {
      surface: 'full',
      ...fieldsOf(fieldsOf(current).config),
      ...(prompts !== undefined && { recordPrompts: prompts }),
    },
  })
  return [
    { path: join(profile, 'node_modules', 'forge-dsh'), link: plugin },
    {
      ...json(join(profile, 'package.json'), [
        { at: ['dependencies', 'forge-dsh'], value: (current) => current ?? `link:${plugin}` },
        { at: ['dsh', 'profile', 'bundles'], inList: true, value: () => 'forge-dsh' },
      ]),
      seed: `${JSON.stringify(manifest, null, 2)}\n`,
    },
    {
      path: join(profile, 'cordis.patch.yml'),
      format: YAML_FORMAT,
      entries: [{ at: [], inList: true, value: row }],
    },
  ]
}

function json(path: string, entries: Entry[]): Target {
  return { path, format: JSON_FORMAT, entries }
}

function server(key: string, wishes: Wishes, fields: object): Entry {
  return withFields([key, 'forge'], ({ args }) => ({ ...fields, ...commandOf(wishes, args) }))
}

/** The flags that the user has given the server stay. */
function commandOf({ launcher: [command, ...args] }: Wishes, earlier: unknown) {
  const words = Array.isArray(earlier) ? earlier : []
  const flags = words.includes('mcp') ? words.slice(words.indexOf('mcp') + 1) : []
  return { command, args: [...args, 'mcp', ...flags] }
}

function union(current: unknown, wanted: string[]): unknown[] {
  return [...new Set([...(Array.isArray(current) ? current : []), ...wanted])]
}

function hookOf(host: HookHost, { launcher, prompts }: Wishes): string[] {
  return [...launcher, ...HOOK_WORDS.split(' '), host, ...(prompts === false ? [NO_PROMPTS] : [])]
}

function hookEntries(host: HookHost, wishes: Wishes, { platform }: Machine) {
  const command = commandLine(hookOf(host, wishes), platform === 'win32' ? host : 'posix')
  const timeout = host === 'gemini' ? HOOK_SECONDS * 1000 : HOOK_SECONDS
  return (event: string, tools?: string[], filter = ''): Entry => ({
    at: ['hooks', event],
    inList: true,
    value(current) {
      const own = { type: 'command', command: filter + command, timeout }
      if (!isSharedGroup(current)) {
        return { ...(tools && { matcher: `^(${tools.join('|')})$` }), hooks: [own] }
      }
      const group = fieldsOf(current)
      return { ...group, hooks: listOf(group.hooks).map((it) => (isForgesHook(it) ? own : it)) }
    },
  })
}

/** On Windows, Claude Code runs hooks in Git's Bash, and the others in PowerShell. */
function commandLine(words: string[], shell: HookHost | 'posix'): string {
  const isPowerShell = shell !== 'posix' && shell !== 'claude'
  const quoted = words.map((word) => {
    const portable = shell === 'posix' ? word : word.replaceAll('\\', '/')
    if (/^[\w./:-]+$/.test(portable)) return portable
    return `'${portable.replaceAll("'", isPowerShell ? "''" : "'\\''")}'`
  })
  if (isPowerShell) return `${quoted[0]?.startsWith("'") ? '& ' : ''}${quoted.join(' ')}`
  // Any other code blocks the tool in some host, such as 127 once Forge has been uninstalled.
  return `${quoted.join(' ')} || exit 1`
}
