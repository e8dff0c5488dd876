// What the hooks add to a shell command in each real agent: the time between two requests to the
// scripted model, with and without `forge setup`.
import { equal } from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { AGENTS } from '../../../examples/cli/test/agents/agents.ts'
import installAgents from '../../../examples/cli/test/agents/install.ts'
import { machineWith } from '../../../examples/cli/test/agents/machine.ts'
import { type Bench, milliseconds } from '../bench.ts'
import { copyWithoutHistory } from '../corpora.ts'

const ROUNDS = 2
const COMMANDS = 12
const WARM_UP = 4
/** Each run starts a background process, whose first look at the tree is no part of a hook's cost. */
const SETTLING_SECONDS = { small: 4, large: 20 }
const KINDS = { nothing: 'true', 'one file': 'echo // >> changed.ts' }

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0

export default async function realHosts(bench: Bench): Promise<void> {
  await installAgents()
  for (const corpus of bench.corpora) {
    const root = copyWithoutHistory(bench.corpus(corpus), bench.scratch())
    execFileSync('git', ['init', '--quiet'], { cwd: root })
    // One home folder with hooks for all agents, so that the baseline is stored once.
    const [hookedHome, bareHome] = [bench.scratch(), bench.scratch()]
    for (const [name, agent] of Object.entries(AGENTS)) {
      const hooked = machineWith(agent, hookedHome)
      hooked.forge(root, 'setup', name, '--yes')
      hooked.forge(root, 'checkpoint')

      const timed = Array.from({ length: COMMANDS }, () => Object.values(KINDS)).flat()
      const settling = [`sleep ${SETTLING_SECONDS[corpus]}`, ...timed.slice(0, WARM_UP)]
      // Gemini CLI stops a model that repeats itself.
      const steps = [...settling, ...timed].map((command, at) => agent.shell(`${command} # ${at}`))
      const bareSteps = steps.with(0, agent.shell('true'))
      const sides = [hooked, machineWith(agent, bareHome)].map((machine) => ({
        machine,
        gaps: [] as number[],
      }))
      for (let round = 0; round < ROUNDS; round++) {
        for (const { machine, gaps } of sides) {
          const { requests } = await machine.turn(
            root,
            `${name}-${round}`,
            machine === hooked ? steps : bareSteps,
          )
          const times = requests.slice(settling.length).map(({ time }) => time)
          equal(times.length, timed.length + 1)
          gaps.push(...times.slice(1).map((time, index) => time - (times[index] ?? 0)))
        }
        const { items } = JSON.parse(hooked.forge(root, 'log', '--json'))
        const own = items.filter(
          (item: { turn?: { prompt: string } }) => item.turn?.prompt === `${name}-${round}`,
        )
        equal(own.length, COMMANDS + WARM_UP / 2, `${name}: not every change was recorded`)
      }

      for (const [index, what] of Object.keys(KINDS).entries()) {
        const [slower = 0, bare = 0] = sides.map(({ gaps }) =>
          median(gaps.filter((_, at) => at % 2 === index)),
        )
        bench.figure(
          `A command that changes ${what}, in ${name} (${corpus})`,
          milliseconds(slower),
          {
            peer: `without Forge ${milliseconds(bare)} (${(slower - bare).toFixed(0)} ms more)`,
            target: '25 ms more',
            met: slower - bare <= 25,
          },
        )
      }
    }
    await bench.finish()
  }
}
