// Decides which declarations are symbols, and what each belongs to.

import type { Span } from '@forge/source'
import { contains, outerFirst, type RawMatch, spansNamed } from '../captures.ts'
import { SymbolsError } from '../error.ts'
import type { Declaration } from './declarations.ts'
import type { SymbolKind } from './symbol.ts'

export interface Nested {
  declaration: Declaration
  kind: SymbolKind
  parent: Nested | undefined
  level: number
  local: boolean
  /** False for a plain local, and for a key of an object that is no symbol. */
  kept: boolean
}

interface Frame extends Span {
  /** The innermost declaration at or around this frame. */
  owner: Nested | undefined
  local: boolean
  /** Variables directly in this frame are symbols. */
  declares: boolean
}

type Region = Span & { local: boolean }

/** Qualified names grow with depth, so the outline of deeper nesting would be quadratic. */
const MAX_LEVEL = 200

const kinds = (...list: SymbolKind[]) => new Set(list)
const CALLABLE = kinds('function', 'method')
const DATA = kinds('variable', 'field', 'object')
const TYPES = kinds('class', 'struct', 'enum', 'interface', 'trait', 'impl')

export function nest(declarations: Declaration[], matches: readonly RawMatch[]): Nested[] {
  const regions = (name: string, local: boolean) =>
    spansNamed(matches, name).map(({ from, to }): Region => ({ from, to, local }))
  const items = [
    ...declarations.sort((a, b) => a.nameFrom - b.nameFrom),
    ...regions('scope', true),
    ...regions('block', false),
  ].sort(outerFirst)

  const file: Frame = { from: 0, to: Infinity, owner: undefined, local: false, declares: true }
  const stack = [file]
  const all: Nested[] = []
  for (const item of items) {
    while (!encloses(stack.at(-1) as Frame, item)) stack.pop()
    const around = stack.at('kind' in item && item.promoted ? -2 : -1) ?? file
    const { from, to } = item
    if ('kind' in item) {
      const owner = place(item, around)
      const callable = CALLABLE.has(owner.kind)
      all.push(owner)
      stack.push({
        from,
        to,
        owner,
        local: owner.local || callable,
        declares: owner.kept && !callable,
      })
    } else {
      stack.push({
        from,
        to,
        owner: around.owner,
        local: around.local || item.local,
        declares: false,
      })
    }
  }
  return all.filter(({ kept }) => kept)
}

/** Names that share one node are siblings. */
function encloses(frame: Frame, item: Declaration | Region): boolean {
  if (!contains(frame, item)) return false
  return !('kind' in item && item.shared && contains(item, frame))
}

function place(declaration: Declaration, around: Frame): Nested {
  let parent = around.owner
  if (parent?.declaration.declarator && !CALLABLE.has(parent.kind) && TYPES.has(declaration.kind)) {
    // `struct point { … } origin` declares two things side by side.
    declaration.shared = true
    if (DATA.has(parent.kind)) parent.declaration.shared = true
    parent = parent.parent
  }
  // In a function, `Foo t(a)` has the shape of a prototype, but is nearly always a variable.
  const isData =
    DATA.has(declaration.kind) || (declaration.declarator && declaration.forward && around.local)
  const kept = !isData || (around.declares && (parent !== undefined || !declaration.key))
  if (!isData) parent = keepObjectsAround(parent)
  const level = (parent?.level ?? 0) + 1
  if (level > MAX_LEVEL) {
    throw new SymbolsError('TOO_COMPLEX', `declarations nest more than ${MAX_LEVEL} deep`)
  }
  const kind = kindIn(declaration, parent === around.owner && around.declares ? parent : undefined)
  return { declaration, kind, parent, level, local: around.local, kept }
}

/** A local object with methods is no plain local. Returns the nearest parent that is a symbol. */
function keepObjectsAround(start: Nested | undefined): Nested | undefined {
  if (!start || start.kept) return start
  const parent = keepObjectsAround(start.parent)
  if (start.kind !== 'object') return parent
  return Object.assign(start, { kept: true, parent, level: (parent?.level ?? 0) + 1 })
}

function kindIn({ kind }: Declaration, parent: Nested | undefined): SymbolKind {
  if (!parent || parent.kind === 'module' || parent.kind === 'section') return kind
  if (kind === 'variable') return 'field'
  return kind === 'function' && (TYPES.has(parent.kind) || parent.kind === 'object')
    ? 'method'
    : kind
}
