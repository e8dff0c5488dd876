// After a restart, most of a query's time goes to reading the cache, and most of that to making
// objects. So a line has each binding, export and outcome once, and entries number them.
import type { Packing } from '@forge/source'
import { once, remember } from './collections.ts'
import type { Entry, Links } from './linker.ts'
import type { Binding, FileFacts, Reference } from './types.ts'

type Outcome = Links['outcomes'][number]
type Line = [bindings: Binding[], outcomes: Outcome[], entries: Packed[], exports: string]
/** An entry whose lists of bindings and outcomes hold numbers, and which lacks its exports. */
type Packed = [path: string, entry: Entry]

export const entryPacking: Packing<Entry> = {
  pack(entries): Line {
    const bindings: Binding[] = []
    const numbers = new Map<string, number>()
    const outcomes = new Map<Outcome, number>()
    const numbered = (reference: Reference) => ({
      ...reference,
      bindings: reference.bindings?.map((one) =>
        remember(numbers, `${one.imported} ${one.local}`, () => bindings.push(one) - 1),
      ),
    })
    const packed = entries.map(([path, { value, links, ...entry }]) => [
      path,
      {
        ...entry,
        value: value && {
          ...value,
          references: value.references.map(numbered),
          exports: value.exports && [],
        },
        links: links && {
          ...links,
          outcomes: links.outcomes.map((one) => remember(outcomes, one, () => outcomes.size)),
        },
      },
    ])
    const exports = JSON.stringify(entries.map(([, { value }]) => value?.exports))
    return [bindings, [...outcomes.keys()], packed as Packed[], exports]
  },

  unpack(line) {
    const [bindings, outcomes, entries, exports] = line as Line
    // Only a question about names needs them.
    const allExports = once((): FileFacts['exports'][] => JSON.parse(exports))
    entries.forEach(([, { value, links }], at) => {
      if (links) lookUp(links.outcomes, outcomes)
      for (const one of value?.references ?? []) if (one.bindings) lookUp(one.bindings, bindings)
      if (value?.exports) Object.defineProperty(value, 'exports', { get: () => allExports()[at] })
    })
    return entries
  },
}

function lookUp(numbers: unknown[], table: unknown[]): void {
  for (let at = 0; at < numbers.length; at++) numbers[at] = table[numbers[at] as number]
}
