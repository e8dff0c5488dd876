// The other process of the freshness run. For each round it changes the folder that it is given,
// and replies with words that would show a stale answer.
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname } from 'node:path'

process.chdir(process.argv[2] ?? '')

/** In every file, so that a file wrongly kept or left out shows. */
const MARK = 'everywhere'
const wordOf = (round: number) => `word${String(round).padStart(6, '0')}`
const textOf = (round: number) => `${MARK}\n${wordOf(round)}\n`
const random = (bound: number) => Math.floor(Math.random() * bound)
const pick = (items: string[]) => items[random(items.length)] as string
const anyFile = () => pick(fs.globSync('work/**/*.{txt,log}'))
const anyFolder = () => dirname(anyFile())

function write(file: string, round: number): void {
  fs.mkdirSync(dirname(file), { recursive: true })
  fs.writeFileSync(file, textOf(round))
}

function git(...args: string[]): void {
  execFileSync(
    'git',
    ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args],
    { stdio: 'ignore' },
  )
}

const CHANGES: Record<string, (round: number) => void> = {
  'an append': (round) => fs.appendFileSync(anyFile(), `${wordOf(round)}\n`),
  'a same-size rewrite with the old mtime'(round) {
    const file = anyFile()
    const { atime, mtime } = fs.statSync(file)
    const text = fs.readFileSync(file, 'utf8').replace(/word\d+/, wordOf(round))
    fs.writeFileSync(file, text, { flag: 'r+' })
    fs.utimesSync(file, atime, mtime)
  },
  'a replacement by rename'(round) {
    const file = anyFile()
    write(`${file}.new`, round)
    fs.renameSync(`${file}.new`, file)
  },
  'a write through a passing hard link'(round) {
    fs.linkSync(anyFile(), '.git/twin')
    fs.appendFileSync('.git/twin', `${wordOf(round)}\n`)
    fs.rmSync('.git/twin')
  },
  'a new nested folder': (round) => write(`work/f${round}/a/b/c.${pick(['txt', 'log'])}`, round),
  'a renamed folder'(round) {
    fs.renameSync(`work/${pick(fs.readdirSync('work'))}`, `work/r${round}`)
    write(`work/r${round}/moved.txt`, round)
  },
  'a removed folder'() {
    const folders = fs.readdirSync('work')
    for (const folder of folders.slice(random(20) + 10))
      fs.rmSync(`work/${folder}`, { recursive: true })
  },
  'an edited .gitignore'() {
    fs.writeFileSync(
      `${pick(['.', anyFolder()])}/.gitignore`,
      pick(['*.log', '!*.log', 'b/', 'moved.txt', '']),
    )
  },
  'edited excludes': () => fs.writeFileSync('.git/info/exclude', pick(['c.txt', 'a/', ''])),
  'a branch switch': () => git('switch', '-'),
}

/** Events that alternate are not merged, so this is more than the queue holds. */
function overflowQueue(round: number): void {
  const queueLength = Number(fs.readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'))
  for (let event = 0; event <= queueLength; event++)
    fs.utimesSync(`tracked/both${event % 2}.txt`, event, event)
  write(anyFile(), round)
}

git('init', '--initial-branch=one')
for (const branch of [1, 2]) {
  fs.rmSync('tracked', { recursive: true, force: true })
  for (const name of ['branch', `only${branch}/inner`])
    write(`tracked/${name}.txt`, 900_000 + branch)
  for (const name of ['both0', 'both1']) write(`tracked/${name}.txt`, 0)
  git('add', '--all')
  git('commit', '--message=branch')
  if (branch === 1) git('switch', '--create', 'two')
}
for (let folder = 0; folder < 20; folder++) write(`work/start${folder}/file.txt`, 0)

process.on('message', (round: number) => {
  const change = round % 250 === 0 ? 'an overflowed queue' : pick(Object.keys(CHANGES))
  const apply = CHANGES[change] ?? overflowQueue
  apply(round)
  // The mark is in every block, so half the rounds leave it out and rely on the index alone.
  const words = round % 4 < 2 ? [wordOf(round), wordOf(900_001)] : [wordOf(round), MARK]
  process.send?.({ change, words })
})
process.send?.('ready')
