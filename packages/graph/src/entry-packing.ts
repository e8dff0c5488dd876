import type { Packing } from '@forge/source'
import { remember } from './collections.ts'
import type { Entry, Links } from './linker.ts'

type Outcome = Links['outcomes'][number]
type PackedEntry = Omit<Entry, 'links'> & {
  links?: Omit<Links, 'outcomes'> & { outcomes: unknown[] }
}

/** Most references lead where others do, so a line has each outcome once and entries number them. */
export const sharedOutcomes: Packing<Entry> = {
  pack(entries) {
    const numbers = new Map<Outcome, number>()
    const numberOf = (outcome: Outcome) => remember(numbers, outcome, () => numbers.size)
    const packed = entries.map(([path, { links, ...entry }]): [string, PackedEntry] => [
      path,
      links ? { ...entry, links: { ...links, outcomes: links.outcomes.map(numberOf) } } : entry,
    ])
    return [[...numbers.keys()], packed]
  },

  unpack(line) {
    const [outcomes, entries] = line as [Outcome[], [string, PackedEntry][]]
    const outcomeOf = (number: unknown) => outcomes[number as number]
    for (const [, { links }] of entries) {
      if (links) links.outcomes = links.outcomes.map(outcomeOf)
    }
    return entries as [string, Entry][]
  },
}
