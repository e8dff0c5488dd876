// The uses of several symbols of one name, with no place told more often than it must be.
import type { Definition, Use } from '../places.ts'
import type { Uses } from './uses.ts'

export type UsesOfOne = Uses & { definition: Definition }

const keyOf = ({ file, from }: Pick<Use, 'file' | 'from'>) => `${file}:${from}`

export async function usesOfNamesakes(
  definitions: readonly Definition[],
  usesOf: (definition: Definition) => Promise<Uses>,
): Promise<UsesOfOne[]> {
  const answers: UsesOfOne[] = []
  const told = new Set<string>()
  for (const definition of definitions) {
    // An override has the uses of what it overrides.
    if (told.has(keyOf({ file: definition.file, from: definition.nameFrom }))) continue
    const found = await usesOf(definition)
    for (const place of found.declarations) told.add(keyOf(place))
    answers.push({ definition, ...found })
  }
  const isCertain = ({ confidence }: Use) => confidence === 'certain'
  for (const use of answers.flatMap(({ uses }) => uses.filter(isCertain))) told.add(keyOf(use))
  // A candidate stands under the first symbol that it may be, unless it is proved to be one of them.
  const isNews = (use: Use) => isCertain(use) || (!told.has(keyOf(use)) && told.add(keyOf(use)))
  return answers.map((answer) => ({ ...answer, uses: answer.uses.filter(isNews) }))
}
