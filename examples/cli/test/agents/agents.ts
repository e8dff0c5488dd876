// The five agents: how each is pointed at the scripted model, started and spoken to, and where its
// log is. Nothing here mentions Forge's configuration, which is left to `forge setup`.
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { MODEL_URL } from './isolation.ts'
import type { Call } from './model.ts'

/** The one command that each agent's own rules refuse. */
export const FORBIDDEN = 'unlink keep.txt'

export interface Agent {
  env: Record<string, string>
  /** By path below the home folder. */
  files: Record<string, string | object>
  argv(prompt: string): string[]
  log(home: string): string
  forge(tool: string, input: object): Call
  shell(command: string): Call
  write(path: string, content: string): Call
  /** Replaces whole lines. */
  edit(path: string, old: string, fresh: string): Call[]
  plan(step: string): Call[]
  /** The call of `FORBIDDEN`, if `shell` will not do. */
  forbidden?: Call
}

const only = (home: string, pattern: string) =>
  join(home, globSync(pattern, { cwd: home })[0] ?? '')
const switchedOn = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '1']))

const claude: Agent = {
  env: {
    ANTHROPIC_BASE_URL: MODEL_URL,
    ANTHROPIC_API_KEY: 'made-up',
    ...switchedOn(
      'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC',
      'DISABLE_TELEMETRY',
      'DISABLE_AUTOUPDATER',
    ),
  },
  files: { '.claude/settings.json': { permissions: { deny: [`Bash(${FORBIDDEN})`] } } },
  argv: (prompt) => [
    ...['claude', '-p', prompt, '--permission-mode', 'default'],
    ...['--allowedTools', 'Bash,Edit,Write,TaskCreate,TaskUpdate,EnterWorktree'],
  ],
  log: (home) => only(home, '.claude/projects/*/*.jsonl'),
  forge: (tool, input) => ({ tool: `mcp__forge__${tool}`, input }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => [
    { tool: 'Read', input: { file_path } },
    { tool: 'Edit', input: { file_path, old_string, new_string } },
  ],
  plan: (subject) => [
    { tool: 'TaskCreate', input: { subject, description: subject } },
    { tool: 'TaskUpdate', input: { taskId: '1', status: 'in_progress' } },
  ],
}

/** Codex's default model calls every tool from a script. */
const scripted = (tool: string, input: unknown): Call => ({
  tool: 'exec',
  input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
})
const patch = (...lines: string[]) =>
  scripted('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'))
const marked = (mark: string, text: string) => text.trimEnd().replace(/^/gm, mark)
/** A command that outlasts this would go on in the background. */
const PATIENT = { yield_time_ms: 30_000 }

const codex: Agent = {
  env: { MOCK_KEY: 'made-up' },
  files: {
    '.codex/config.toml': `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
tools.update_plan.enabled = true
features = { plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false, unbounded_connection_retries = false }

[model_providers.mock]
name = "mock"
base_url = "${MODEL_URL}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`,
  },
  // The flag stands in for the user, who trusts new hooks in an interactive session.
  argv: (prompt) => [
    'codex',
    'exec',
    '-s',
    'workspace-write',
    '--dangerously-bypass-hook-trust',
    prompt,
  ],
  log: (home) => only(home, '.codex/sessions/**/rollout-*.jsonl'),
  forge: (tool, input) => scripted(`mcp__forge__${tool}`, input),
  shell: (cmd) => scripted('exec_command', { cmd, ...PATIENT }),
  write: (path, content) => patch(`*** Add File: ${path}`, marked('+', content)),
  edit: (path, old, fresh) => [
    patch(`*** Update File: ${path}`, '@@', marked('-', old), marked('+', fresh)),
  ],
  plan: (step) => [scripted('update_plan', { plan: [{ step, status: 'in_progress' }] })],
  forbidden: scripted('exec_command', {
    cmd: FORBIDDEN,
    sandbox_permissions: 'require_escalated',
    justification: 'Nobody is there to approve this.',
  }),
}

const gemini: Agent = {
  env: {
    GEMINI_API_KEY: 'made-up',
    GOOGLE_GEMINI_BASE_URL: MODEL_URL,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  },
  files: {
    '.gemini/settings.json': {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
    },
    '.gemini/policies/refuse.toml': `[[rule]]
toolName = "run_shell_command"
commandPrefix = "${FORBIDDEN}"
decision = "deny"
priority = 900
`,
  },
  argv: (prompt) => ['gemini', '-m', 'gemini-2.5-pro', '--yolo', '-p', prompt],
  log: (home) => only(home, '.gemini/tmp/*/chats/session-*.jsonl'),
  forge: (tool, input) => ({
    tool: `mcp_forge_${tool}`,
    input: { ...input, wait_for_previous: true },
  }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => [
    { tool: 'replace', input: { file_path, old_string, new_string, instruction: 'Change it.' } },
  ],
  plan: (description) => [
    { tool: 'write_todos', input: { todos: [{ description, status: 'in_progress' }] } },
  ],
}

const opencode: Agent = {
  env: {
    ...switchedOn(
      ...['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS'].map(
        (name) => `OPENCODE_DISABLE_${name}`,
      ),
    ),
    npm_config_offline: 'true',
  },
  files: {
    // Makes opencode skip installing its plugin library. Cut short by its exit, that leaves a lock
    // for which its next start waits a minute.
    '.config/opencode/node_modules/.keep': '',
    '.config/opencode/package-lock.json': {
      packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } },
    },
    '.config/opencode/opencode.json': {
      // Without this line, opencode adds it.
      $schema: 'https://opencode.ai/config.json',
      model: 'mock/m',
      share: 'disabled',
      snapshot: false,
      permission: { bash: { '*': 'allow', [FORBIDDEN]: 'deny' } },
      provider: {
        mock: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${MODEL_URL}/v1`, apiKey: 'made-up' },
          models: { m: {} },
        },
      },
    },
  },
  argv: (prompt) => [
    'sh',
    '-ec',
    // opencode puts quotes around an argument that has a space.
    `opencode run --format json ${prompt} > ~/events
     opencode export "$(grep -o -m1 'ses_[A-Za-z0-9]*' ~/events | head -1)" > ~/export.json`,
  ],
  log: (home) => join(home, 'export.json'),
  forge: (tool, input) => ({ tool: `forge_${tool}`, input }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Runs it' } }),
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  edit: (filePath, oldString, newString) => [
    { tool: 'edit', input: { filePath, oldString, newString } },
  ],
  plan: (content) => [
    { tool: 'todowrite', input: { todos: [{ content, status: 'in_progress', priority: 'high' }] } },
  ],
}

const pi: Agent = {
  env: { PI_OFFLINE: '1', PI_TELEMETRY: '0' },
  files: {
    '.pi/agent/models.json': {
      providers: {
        mock: {
          baseUrl: `${MODEL_URL}/v1`,
          api: 'openai-completions',
          apiKey: 'made-up',
          models: [{ id: 'm' }],
        },
      },
    },
    // pi leaves refusals to extensions.
    '.pi/agent/extensions/refuse.js': `export default (pi) =>
  pi.on('tool_call', ({ input }) => (input.command === '${FORBIDDEN}' ? { block: true, reason: 'No.' } : undefined))`,
  },
  argv: (prompt) => [
    ...['pi', '--provider', 'mock', '--model', 'm', '-p', prompt, '--extension'],
    join(
      import.meta.dirname,
      'programs/node_modules/@earendil-works/pi-coding-agent/examples/extensions/todo.ts',
    ),
  ],
  log: (home) => only(home, '.pi/agent/sessions/*/*.jsonl'),
  forge: (tool, input) => ({ tool: `mcp__forge__${tool}`, input }),
  shell: (command) => ({ tool: 'bash', input: { command } }),
  write: (path, content) => ({ tool: 'write', input: { path, content } }),
  edit: (path, oldText, newText) => [
    { tool: 'edit', input: { path, edits: [{ oldText, newText }] } },
  ],
  plan: (text) => [{ tool: 'todo', input: { action: 'add', text } }],
}

export const AGENTS = { claude, codex, gemini, opencode, pi }
