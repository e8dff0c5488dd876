// Usage: scripts/bench [SUITE...] [--corpus small|large] [--small DIR] [--large DIR] [--rounds N]
//   [--questions FILE] [--only PATTERN]
import { parseArgs } from 'node:util'
import { Bench, type Suite } from './bench.ts'

/** The side-by-side timings, which run when no suite is named. */
const SPEED: Record<string, () => Promise<{ default: Suite }>> = {
  search: () => import('./rows/search.ts'),
  shell: () => import('./rows/shell.ts'),
  hooks: () => import('./rows/hooks.ts'),
  agents: () => import('./rows/agents.ts'),
  definitions: () => import('./rows/definitions.ts'),
  graph: () => import('./rows/graph.ts'),
  startup: () => import('./rows/startup.ts'),
  tokens: () => import('./rows/tokens.ts'),
  edit: () => import('./rows/edit.ts'),
  replace: () => import('./rows/replace.ts'),
  ledger: () => import('./rows/ledger.ts'),
  dsh: () => import('./rows/dsh.ts'),
  ui: () => import('./rows/ui.ts'),
  review: () => import('./rows/review.ts'),
}

/** Accuracy and soak runs, which take longer and run only by name. */
const ON_REQUEST: typeof SPEED = {
  symbols: () => import('./rows/symbols.ts'),
  'edit-accuracy': () => import('./rows/edit-accuracy.ts'),
  'graph-accuracy': () => import('./rows/graph-accuracy.ts'),
  'uses-accuracy': () => import('./rows/uses-accuracy.ts'),
  breakage: () => import('./rows/breakage.ts'),
  uses: () => import('./rows/uses.ts'),
  traces: () => import('./rows/traces.ts'),
  questions: () => import('./rows/questions.ts'),
  'questions-speed': () => import('./rows/questions-speed.ts'),
  'search-answers': () => import('./rows/search-answers.ts'),
  'search-freshness': () => import('./rows/search-freshness.ts'),
  'search-memory': () => import('./rows/search-memory.ts'),
  refactor: () => import('./rows/refactor.ts'),
  'refactor-accuracy': () => import('./rows/refactor-accuracy.ts'),
  soak: () => import('./rows/soak.ts'),
  'shell-soak': () => import('./rows/shell-soak.ts'),
  'real-hosts': () => import('./rows/real-hosts.ts'),
  binaries: () => import('./rows/binaries.ts'),
}

const { values, positionals } = parseArgs({
  options: {
    corpus: { type: 'string' },
    small: { type: 'string' },
    large: { type: 'string' },
    rounds: { type: 'string' },
    questions: { type: 'string' },
    only: { type: 'string' },
  },
  allowPositionals: true,
})

// A cold row must stay cold. The rows that want the background process ask for it.
process.env.FORGE_DAEMON = '0'

const suites = { ...SPEED, ...ON_REQUEST }
for (const name of positionals.length > 0 ? positionals : Object.keys(SPEED)) {
  const load = suites[name]
  if (load === undefined) {
    console.error(`There is no suite "${name}". Choose from: ${Object.keys(suites).join(', ')}.`)
    process.exit(2)
  }
  const bench = new Bench(name, values)
  try {
    await (await load()).default(bench)
  } catch (error) {
    console.error(error)
    process.exitCode = 1
  } finally {
    await bench.finish()
  }
}
