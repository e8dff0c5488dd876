// Asks a language server where each candidate is defined. Its list of references would not do: it
// cannot tell a use that it ruled out from one that it did not understand.
import { join, relative, sep } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { wordOffsets } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import type { Resolver } from '../names/resolver.ts'
import { type Definition, definitionAt } from '../places.ts'
import type { Project } from '../project.ts'
import type { Server, Target } from '../servers/server.ts'
import type { Leave, Served } from '../servers/servers.ts'
import type { Hit, Verdict } from './by-syntax.ts'
import { mayBeMember } from './spelling.ts'
import type { Subject } from './subject.ts'
import type { UsesOptions } from './uses.ts'

/** Syntax may well settle a name that fewer files have. */
const HEAD_START = { least: 8, most: 20 }

export function positionOf({ lines }: Pick<FileNames, 'lines'>, at: number) {
  const line = lines.lineOf(at)
  return { line: line - 1, character: at - lines.startOf(line) }
}

/** Shows TypeScript's server, if it has yet to start, the first scripts that take `name` from a value. */
export async function headStart({ files, servers }: Project, name: string, options: UsesOptions) {
  if (options.ask === false || servers.absence('a.ts', options) || servers.isRunning('a.ts')) return
  const holders = (await (options.containing?.(`.${name}`) ?? files.containing?.(`.${name}`))) ?? []
  const texts = new Map<string, string>()
  for (const path of holders.filter((one) => /\.[cm]?tsx?$/.test(one))) {
    const text = servers.textOnDisk(path) ?? ''
    const isTaken = (at: number) => text[at - 1] === '.' && mayBeMember(name)(text, at)
    if (wordOffsets(text, name).some(isTaken)) texts.set(path, text)
    if (texts.size === HEAD_START.most) break
  }
  if (texts.size < HEAD_START.least) return
  await servers.use('a.ts', options, async (server) => {
    for (const [path, text] of texts) server.show(path, text)
  })
}

/** Changes the verdicts of `hits` in place. */
export function settleByServer(
  project: Project,
  subject: Subject,
  hits: readonly Hit[],
  leave: Leave,
): Promise<Served<void>> {
  const fold = (path = '') => (process.platform === 'win32' ? path.toLowerCase() : path)
  const byLine = Map.groupBy(
    hits,
    ({ file, at }) => `${fold(join(project.root, file.path))}:${file.lines.lineOf(at) - 1}`,
  )
  const hitAt = ({ path, start, end }: Target) =>
    byLine.get(`${fold(path)}:${start.line}`)?.find(({ file, at }) => {
      const { character } = positionOf(file, at)
      return start.character <= character && (end.line > start.line || character < end.character)
    })
  const candidates = hits.filter(
    ({ verdict }) => verdict.is === 'candidate' && !('varies' in verdict),
  )

  return project.servers.use(subject.home.path, leave, async (server) => {
    const answers = new Map<Hit, (Hit | undefined)[]>()
    const declarations = candidates.filter(
      ({ verdict }) => 'role' in verdict && verdict.role === 'declaration',
    )
    const asksFamily = subject.isMember && subject.home.dialect && declarations.length > 0
    if (asksFamily) await settleFamily(server, hits, declarations, hitAt)

    const open = candidates.filter(
      (hit) =>
        hit.verdict.is === 'candidate' &&
        !(subject.isMember && isInMacroBody(hit)) &&
        hit.file.path.match(/\.(?:vue|svelte|astro|html?|ipynb|mdx|kts?)$/i) === null,
    )
    const files = [...Map.groupBy(open, ({ file }) => file)]
    for (
      let next = 0;
      next < files.length && performance.now() < (leave.until ?? Infinity);
      next += server.room
    ) {
      leave.signal?.throwIfAborted()
      const batch = files.slice(next, next + server.room)
      for (const [file] of batch) server.show(file.path, file.text)
      const asked = batch.flatMap(([, inFile]) => inFile)
      await Promise.all(
        asked.map(async (hit) => {
          const targets = await targetsOf(server, subject, hit, hitAt)
          if (targets.some((target) => isDeepStrictEqual(target, subject.inLibrary)))
            hit.verdict = { is: 'certain', role: roleOf(hit), via: 'a library' }
          else answers.set(hit, targets.map(hitAt))
        }),
      )
      server.tidy()
    }
    // An answer may lead to another candidate, such as a key that stands for the member.
    for (let isMoving = true; isMoving; ) {
      isMoving = false
      for (const [hit, targets] of answers) {
        const verdict = verdictOn(hit, targets)
        if (!verdict) continue
        hit.verdict = verdict
        answers.delete(hit)
        isMoving = true
      }
    }
    if (subject.servesLibrary !== 'no') await settleLibrary(server, subject, hits, hitAt)
  })
}

/** There clangd guesses by the nearest word of that spelling. */
function isInMacroBody({ file, at }: Hit): boolean {
  if (traitsOf(file.path)?.modules !== 'c') return false
  const { lines } = file
  let line = lines.lineOf(at)
  while (line > 1 && lines.textOf(line - 1).endsWith('\\')) line--
  return /^\s*#\s*define\b/.test(lines.textOf(line))
}

const roleOf = ({ verdict }: Hit) => ('role' in verdict ? verdict.role : 'read')

async function targetsOf(
  server: Server,
  subject: Subject,
  hit: Hit,
  hitAt: (target: Target) => Hit | undefined,
): Promise<Target[]> {
  const place = [hit.file.path, positionOf(hit.file, hit.at)] as const
  const targets = await server.locate('definition', ...place)
  const isOurs = (target: Target) => hitAt(target)?.verdict.is === 'certain'
  const isMethod = (target: Target) => {
    const { file, at = 0 } = hitAt(target) ?? {}
    return !file || file.bindings.get(at)?.kind === 'func'
  }
  const mayHideSome =
    server.row.namesOneCallee &&
    subject.isMember &&
    roleOf(hit) === 'call' &&
    targets.some(isMethod) &&
    !targets.some(isOurs)
  if (!mayHideSome) return targets
  return [...targets, ...(await server.locate('typeDefinition', ...place)).filter(isOurs)]
}

/** `undefined` among the targets is a place that has nothing to do with the name. */
function verdictOn(hit: Hit, targets: readonly (Hit | undefined)[]): Verdict | undefined {
  const role = roleOf(hit)
  // `{ total }` also leads to its variable, which may itself have been taken out of the member.
  const isVariable = (target: Hit) =>
    role === 'shorthand' && target.file.destructured.has(target.at)
  const own = targets.find((target) => target?.verdict.is === 'certain' && !isVariable(target))
  const ours = own?.verdict
  // For `self.log = console.log`, ty gives the attribute and also the function that it holds.
  const isAttribute = (target: Hit | undefined) =>
    target?.file.bindings.get(target.at)?.kind === 'value'
  const isHeld =
    hit.file.dialect?.hoists &&
    !isAttribute(own) &&
    targets.some((target) => target?.verdict.is === 'other' && isAttribute(target))
  if (ours && isHeld) return undefined
  if (ours && 'role' in ours) return { is: 'certain', role, via: ours.via }
  // In `({ total } = cart)` a server sees only the variable.
  if (role === 'destructure' && !hit.file.bindings.has(hit.at)) return undefined
  // A key or a local is its own definition. So is an import that was not found, or a prototype.
  const isOwn = hit.file.dialect ? /key|shorthand/.test(role) : role !== 'declaration'
  const isOpen = (target: Hit | undefined) =>
    target?.verdict.is === 'candidate' && (target !== hit || !isOwn)
  if (targets.length === 0 || targets.some(isOpen)) return undefined
  return targets.includes(undefined) ? { is: 'other', inLibrary: role } : { is: 'other' }
}

/** Of the uses of a library's members, the server lists those that may land on ours. */
async function settleLibrary(
  server: Server,
  { home, definition }: Subject,
  hits: readonly Hit[],
  hitAt: (target: Target) => Hit | undefined,
): Promise<void> {
  if (!hits.some(({ verdict }) => 'inLibrary' in verdict)) return
  server.show(home.path, home.text)
  const listed = await server.locate('references', home.path, positionOf(home, definition.nameFrom))
  for (const hit of listed.map(hitAt)) {
    if (hit && 'inLibrary' in hit.verdict)
      hit.verdict = { is: 'certain', role: hit.verdict.inLibrary, via: 'a library' }
  }
}

/** Which members of the same name implement ours, or are implemented by it. */
async function settleFamily(
  server: Server,
  hits: readonly Hit[],
  open: readonly Hit[],
  hitAt: (target: Target) => Hit | undefined,
): Promise<void> {
  const own = hits.filter(
    ({ verdict }) => verdict.is === 'certain' && verdict.role === 'declaration',
  )
  for (const { file } of own) server.show(file.path, file.text)
  const found = await Promise.all(
    own.map(({ file, at }) => server.locate('implementation', file.path, positionOf(file, at))),
  )
  const related = new Set(found.flat().map(hitAt))
  for (const hit of open) {
    const via = hit.file.bindings.get(hit.at)
    if (related.has(hit)) hit.verdict = { is: 'certain', role: 'declaration', via }
    // Python's servers cannot see through a computed parent, and gopls lists no nameless interface.
    else if (!hit.file.dialect?.hoists && (via?.scope.owner || via?.scope.declaration?.name))
      hit.verdict = { is: 'other' }
  }
}

/** Undefined for what lies outside the workspace's files. */
export async function definitionOf(
  resolver: Resolver,
  { path, start }: Target,
): Promise<Definition | undefined> {
  const inside = path && relative(resolver.graph.root, path).replaceAll(sep, '/')
  const file =
    inside && resolver.graph.files.has(inside)
      ? await resolver.settle(() => resolver.file(inside))
      : undefined
  if (!file) return undefined
  const at = file.lines.startOf(start.line + 1) + start.character
  return definitionAt(
    file,
    at,
    /^[\p{ID_Continue}$#]*/u.exec(file.text.slice(at, at + 200))?.[0] ?? '',
  )
}

/** The member of a type that a key of an object literal stands for, or its place in a library. `null` if it is no type's. */
export async function memberBehind(
  project: Project,
  resolver: Resolver,
  { home, definition }: Subject,
  leave: Leave,
): Promise<Definition | Target | null | undefined> {
  const served = await project.servers.use(home.path, leave, (server) => {
    server.show(home.path, home.text)
    return server.locate('definition', home.path, positionOf(home, definition.nameFrom))
  })
  if (!('value' in served)) return undefined
  const found = await Promise.all(served.value.map((target) => definitionOf(resolver, target)))
  const isMember = (one: Definition | undefined) =>
    one?.name === definition.name &&
    resolver.file(one.file)?.bindings.get(one.nameFrom)?.scope.kind === 'class'
  return found.find(isMember) ?? served.value[found.indexOf(undefined)] ?? null
}
