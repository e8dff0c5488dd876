// The seeded renames and moves of one project.
import { hash } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { createParser } from '@forge/symbols'
import { shuffled } from '../code/projects.ts'
import type { Project } from './projects.ts'

export type Call = Record<string, string>

export interface Sample {
  there: Call
  back: Call
}

interface Declared {
  file: string
  name: string
  line: number
  kind: string
  /** The Rust trait whose `impl` holds it. */
  trait: string | undefined
}

/** Members whose names the standard library fixes. In Rust they are those of a foreign trait's `impl`. */
const STANDARD: Partial<Record<Project['language'], RegExp>> = {
  TypeScript: /\.(toString|toJSON|valueOf)$/,
  Go: /\.(String|GoString|Error|(Unm|M)arshal(JSON|Text)|ServeHTTP)$/,
  Java: /\.(toString|equals|hashCode|clone|iterator|serialVersionUID)$/,
}

export async function samplesOf(project: Project, root: string, count: number) {
  const files = globSync(project.glob, { cwd: root }).sort()
  const symbols = shuffled(await declaredIn(root, files), ({ file, name, line }) =>
    JSON.stringify({ file, name, line }),
  )
  const traits = symbols.flatMap(({ kind, name }) => (kind === 'trait' ? name.split('::') : []))
  const isLeftOut = ({ name, kind, trait }: Declared) =>
    trait
      ? !traits.includes(trait)
      : (kind !== 'field' || name.endsWith('UID')) && STANDARD[project.language]?.test(name)
  const free = symbols.filter((one) => !isLeftOut(one)).slice(0, count)
  const drawn = symbols.slice(0, symbols.indexOf(free.at(-1) as Declared))
  const moves = new Map(
    files.flatMap((file) => movesOf(file, files)).map((one) => [JSON.stringify(one), one]),
  )
  const isMovable = ({ name }: Declared) =>
    /TypeScript|Python|Go/.test(project.language) && !/[.:]/.test(name)
  return {
    renames: free.map(renameOf),
    bound: drawn.filter(isLeftOut).map(renameOf),
    files: shuffled([...moves.values()], JSON.stringify).slice(0, count / 4),
    declarations: symbols
      .filter(isMovable)
      .slice(0, count / 8)
      .map(({ file, name }) => {
        const to = posix.join(posix.dirname(file), `taken${/(_test)?\.\w+$/.exec(file)?.[0]}`)
        return {
          there: { action: 'move', symbol: `${file}#${name}`, to },
          back: { action: 'move', symbol: `${to}#${name}`, to: file },
        }
      }),
  }
}

/** Every name of an outline, but for constructors and the like, whose names the language fixes. */
async function declaredIn(root: string, files: readonly string[]): Promise<Declared[]> {
  await using parser = createParser()
  const outlines = files.map(async (file) => {
    const text = readFileSync(join(root, file), 'utf8')
    const { symbols } = await parser.outline({ path: file, text })
    return symbols
      .filter(
        ({ name, qualifiedName, local, forward, kind }) =>
          !local &&
          !forward &&
          kind !== 'impl' &&
          /^[a-z_]\w*$/i.test(name) &&
          /^[\w.:]+$/.test(qualifiedName) &&
          !/^(constructor|__\w+__|init|_)$/.test(name) &&
          !qualifiedName.endsWith(`${name}.${name}`),
      )
      .map(({ qualifiedName: name, nameFrom, kind }) => ({
        file,
        name,
        line: text.slice(0, nameFrom).split('\n').length,
        kind,
        trait: symbols
          .findLast((one) => one.kind === 'impl' && one.from < nameFrom && nameFrom < one.to)
          ?.signature.replace(/<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>/g, '')
          .match(/(\w+) for /)?.[1],
      }))
  })
  return (await Promise.all(outlines)).flat()
}

function renameOf({ file, name, line }: Declared): Sample {
  const old = name.replace(/.*[.:]/, '')
  const isCapitals = old === old.toUpperCase() && old.length > 1
  const renamed = old + (isCapitals ? '_NEXT' : old.includes('_') ? '_next' : 'Next')
  const place = file.replace(`/${name}.java`, `/${renamed}.java`)
  return {
    there: { action: 'rename', symbol: `${file}#${name}@${line}`, to: renamed },
    back: {
      action: 'rename',
      symbol: `${place}#${name.slice(0, -old.length)}${renamed}@${line}`,
      to: old,
    },
  }
}

const INDEXES: Record<string, string> = { '.ts': 'index', '.py': '__init__', '.rs': 'mod' }

/** A new name, new folders below, both, another that exists, a folder of its own, and a new name for its folder. */
function movesOf(file: string, files: readonly string[]): Sample[] {
  const { dir, name, ext } = posix.parse(file)
  const others = [...new Set(files.map(posix.dirname))].filter((folder) => folder !== dir)
  const other = others[Number.parseInt(hash('sha256', file).slice(0, 4), 16) % others.length]
  const renamed = name + (ext === '.java' ? 'Next' : '_next')
  const places = [
    `${dir}/${renamed}`,
    `${dir}/inner/${name}`,
    `${dir}/inner/${renamed}`,
    `${dir}/far/below/${name}`,
    // A module cannot take the name of a package, or go into itself.
    ...(other && other !== `${dir}/${name}` && `${other}/${name}` !== dir
      ? [`${other}/${name}`]
      : []),
    ...(INDEXES[ext] && name !== INDEXES[ext] ? [`${dir}/${name}/${INDEXES[ext]}`] : []),
  ]
  const pairs = places.map((place) => [file, posix.join('.', place + ext)])
  // A Go file belongs to its package, so there it is the package that goes elsewhere.
  if (ext === '.go')
    pairs.splice(1, Infinity, ...(dir ? [[dir, dir.replace(/^(internal\/)?/, '$1lib/')]] : []))
  if (dir.includes('/') || (dir && ext === '.go')) pairs.push([dir, `${dir}next`])
  return pairs
    .filter(
      ([path = '', to = '']) =>
        !files.includes(to) && !/\/(lib|mod)\.rs$|_test\.go$|__init__\.py$/.test(path),
    )
    .map(([path = '', to = '']) => ({
      there: { action: 'move', path, to },
      back: { action: 'move', path: to, to: path },
    }))
}
