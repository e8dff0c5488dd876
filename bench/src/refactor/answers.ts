// Answers a ticket as someone would who can run the build, and knows nothing else.

export interface Candidate {
  file: string
  line: number
  col: number
  text: string
}

/** Makes the change with a choice, and gives the errors of its build or of its refusal. */
export type Attempt = (choice: string) => Promise<string[]>

/** Up to so many candidates are tried one by one, and more in groups, by the word before the name. */
const FEW = 12

/** Goes on from `all`, which has failed, and stops at the first choice that gives no error. */
export async function findAnswer(
  name: string,
  candidates: readonly Candidate[],
  attempt: Attempt,
  labelled?: RegExp,
): Promise<boolean> {
  const tried = new Map<string, string[]>()
  const errorsOf = async (chosen: Iterable<number>) => {
    const choice = [...new Set(chosen)].sort((a, b) => a - b).join() || 'none'
    if (!tried.has(choice)) tried.set(choice, await attempt(choice))
    return tried.get(choice) as string[]
  }
  const where = (fits: (one: Candidate) => boolean) =>
    candidates.flatMap((one, index) => (fits(one) ? index : []))
  if (labelled) return (await errorsOf(where(({ text }) => labelled.test(text)))).length === 0

  // The build names the lines that are uses.
  let chosen: number[] = []
  for (let count = -1; count < chosen.length; ) {
    count = chosen.length
    const errors = await errorsOf(chosen)
    if (errors.length === 0) return true
    chosen = [...new Set([...chosen, ...where((one) => isBlamed(one, candidates, errors))])]
  }
  if ((await attempt('namesakes')).length === 0) return true

  // A failed assertion names no such line, so each group is tried for whether it does harm.
  const lead = new RegExp(String.raw`\w*\W{0,3}(?=\b${name}\b)`)
  const groups = Map.groupBy(candidates.keys(), (index) =>
    candidates.length <= FEW ? index : lead.exec(candidates[index]?.text ?? '')?.[0],
  )
  for (const group of groups.values())
    if ((await errorsOf([...chosen, ...group])).length === 0) return true
  for (const start of [chosen, [...candidates.keys()]]) {
    let best = start
    for (const group of [...groups.values(), ...groups.values()]) {
      const isIn = group.every((index) => best.includes(index))
      const other = isIn ? best.filter((index) => !group.includes(index)) : [...best, ...group]
      const [before, after] = [(await errorsOf(best)).length, (await errorsOf(other)).length]
      if (after === 0) return true
      if (after < before || (after === before && !isIn)) best = other
    }
  }
  return false
}

/** An error blames each candidate on its line, unless it gives the column of just some. */
function isBlamed(candidate: Candidate, all: readonly Candidate[], errors: string[]): boolean {
  const has = (place: string) => errors.some((error) => new RegExp(`${place}\\b`).test(error))
  const { file, line } = candidate
  const exact = all.filter(
    (one) => one.file === file && one.line === line && has(`${file}:${line}:${one.col}`),
  )
  return exact.length > 0 ? exact.includes(candidate) : has(`${file}[:(]${line}`)
}
