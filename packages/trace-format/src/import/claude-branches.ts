import { type Fields, fieldsOf, listOf, readEntries, stringOf } from './entries.ts'

/** A line of the conversation tree. Ids are 53-bit hashes, so that millions of lines fit. */
interface TreeNode {
  line: number
  id: number
  parent: number
  /** A sum of the flags below. */
  flags: number
}

/** The user or the model speaks. Results and notices hang beside the main line without forking it. */
const IS_TURN = 1
const HAS_CALLS = 2
/** Parallel calls are lines of one message, and the conversation may go on from any of them. */
const CONTINUES_MESSAGE = 4
const FLAG_VALUES = 8

const FIELDS = 3
const NODES_PER_PAGE = 16_384

interface Branch {
  head: TreeNode
  /** The lines in it that hold calls. */
  calls: number[]
}

/**
 * The lines whose calls the user took back: those on a branch that forks off the path to the last
 * turn. A line that cannot be traced to that path is kept.
 */
export async function abandonedLines(file: string): Promise<Set<number>> {
  const abandoned = new Set<number>()
  // Parents precede their children, so going backwards finds each branch whole at its fork.
  const branchesByParent = new Map<number, Branch[]>()
  let onPath: number | undefined

  for (const node of backwards(await readTree(file))) {
    const branches = branchesByParent.get(node.id) ?? []
    branchesByParent.delete(node.id)
    if (onPath === undefined && node.flags & IS_TURN) onPath = node.id

    if (node.id === onPath) {
      onPath = node.parent
      const forks = branches.filter(({ head }) => forksFrom(head, node))
      for (const line of forks.flatMap(({ calls }) => calls)) abandoned.add(line)
      continue
    }
    const calls = join(branches)
    if (node.flags & HAS_CALLS) calls.push(node.line)
    if (calls.length === 0) continue
    const siblings = branchesByParent.get(node.parent) ?? []
    siblings.push({ head: node, calls })
    branchesByParent.set(node.parent, siblings)
  }
  return abandoned
}

function forksFrom(head: TreeNode, node: TreeNode): boolean {
  return !(head.flags & CONTINUES_MESSAGE) && !(node.flags & HAS_CALLS)
}

/** Reuses the longest list, which keeps a long branch linear. */
function join(branches: Branch[]): number[] {
  const [longest = [], ...others] = branches
    .map(({ calls }) => calls)
    .sort((a, b) => b.length - a.length)
  for (const line of others.flat()) longest.push(line)
  return longest
}

async function readTree(file: string): Promise<Float64Array[]> {
  const pages: Float64Array[] = []
  let page = new Float64Array(0)
  let used = 0
  let lastMessage: unknown
  for await (const { fields, line } of readEntries(file)) {
    if (!stringOf(fields.uuid) || fields.isSidechain === true) continue
    if (used === page.length) {
      page = new Float64Array(FIELDS * NODES_PER_PAGE)
      pages.push(page)
      used = 0
    }
    // Compaction starts a new tree and names its predecessor apart.
    const parent = hash(fields.parentUuid ?? fields.logicalParentUuid)
    const { id: message } = fieldsOf(fields.message)
    const flags = flagsOf(fields) + (message && message === lastMessage ? CONTINUES_MESSAGE : 0)
    lastMessage = message ?? lastMessage
    page.set([hash(fields.uuid), parent, line * FLAG_VALUES + flags], used)
    used += FIELDS
  }
  return pages
}

function* backwards(pages: Float64Array[]): Generator<TreeNode> {
  for (const page of pages.toReversed()) {
    for (let at = page.length - FIELDS; at >= 0; at -= FIELDS) {
      const [id = 0, parent = 0, packed = 0] = page.subarray(at, at + FIELDS)
      const line = Math.floor(packed / FLAG_VALUES)
      if (line !== 0) yield { line, id, parent, flags: packed % FLAG_VALUES }
    }
  }
}

function flagsOf({ type, message }: Fields): number {
  const blocks = listOf(fieldsOf(message).content).map((block) => block.type)
  if (blocks.includes('tool_use')) return IS_TURN + HAS_CALLS
  const speaks = type === 'assistant' || type === 'user'
  return speaks && !blocks.includes('tool_result') ? IS_TURN : 0
}

/** Two FNV-1a style sums with different primes, joined. 0 stands for no id. */
export function hash(value: unknown): number {
  if (typeof value !== 'string') return 0
  let low = 0x811c9dc5
  let high = 0x9e3779b9
  for (let at = 0; at < value.length; at++) {
    low = Math.imul(low ^ value.charCodeAt(at), 0x01000193)
    high = Math.imul(high ^ value.charCodeAt(at), 0x5bd1e995)
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}
