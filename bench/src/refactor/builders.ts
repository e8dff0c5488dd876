// For each language, the build that says whether a project is whole.
import { spawn, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Bench } from '../bench.ts'
import { npmPackages, pythonPackages, runIn } from '../packages.ts'

/** Gives one line for each error, with its `file:line` or `file(line`. */
export type Build = () => string[] | Promise<string[]>

export type Builder = (bench: Bench, root: string) => Build

function command(root: string, [program = '', ...args]: string[], errors: RegExp, env = {}): Build {
  return () => {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: root,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    })
    if (status === 0) return []
    return `${stdout}${stderr}`.match(errors) ?? [`${program} failed: ${stdout}${stderr}`]
  }
}

/** A program that builds once for each line of input, and ends its errors with an empty line. */
function warm(bench: Bench, root: string, [program = '', ...args]: string[], line = ''): Build {
  const child = spawn(program, args, { cwd: root, stdio: ['pipe', 'pipe', 'inherit'] })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  bench.defer(() => child.stdin.end())
  return async () => {
    child.stdin.write(`${line}\n`)
    const errors: string[] = []
    for (let next = await lines.next(); next.value !== ''; next = await lines.next()) {
      if (next.done) throw new Error(`${program} ended`)
      errors.push(next.value)
    }
    return errors
  }
}

export const tsc: Builder = (_, root) => {
  const platform = `@typescript/typescript-${process.platform}-${process.arch}`
  const program = join(npmPackages('typescript@7.1.2'), 'node_modules', platform, 'lib/tsc')
  return command(root, [program, '--singleThreaded', '--skipLibCheck'], /.*error TS.*/g, {
    GOGC: 'off',
  })
}

export const pytest: Builder = (_, root) =>
  command(
    root,
    'python3 -B -m pytest -q --maxfail=200 --tb=line --assert=plain -p no:cacheprovider'.split(' '),
    /^\S+\.py:\d+: .*|^E .*/gm,
    {
      PYTHONPATH: [join(root, 'src'), pythonPackages('pytest==8.3.5')].join(delimiter),
      PYTHONDONTWRITEBYTECODE: '1',
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
    },
  )

export const goTypes: Builder = (bench, root) => {
  const program = join(bench.scratch(), 'check')
  runIn(import.meta.dirname, 'go', 'build', '-o', program, 'check.go')
  const module = /^module (\S+)/m.exec(readFileSync(join(root, 'go.mod'), 'utf8'))?.[1]
  return warm(bench, root, [program], module)
}

export const javac: Builder = (bench, root) =>
  warm(bench, root, [
    'java',
    '-XX:+UseSerialGC',
    '-XX:TieredStopAtLevel=1',
    join(import.meta.dirname, 'Compile.java'),
  ])

export const rustc: Builder = (bench, root) => {
  const scratch = bench.scratch()
  const manifest = readFileSync(join(root, 'Cargo.toml'), 'utf8')
  const features = /^\[features\]\n(?:.+\n)*/m.exec(manifest)?.[0].match(/^[\w-]+(?= =)/gm) ?? []
  return command(
    root,
    [
      ...'rustc src/lib.rs --test --emit=metadata --cap-lints=allow --error-format=short'.split(
        ' ',
      ),
      `--edition=${/^edition = "(\d+)"/m.exec(manifest)?.[1] ?? 2015}`,
      `--out-dir=${scratch}`,
      `-Cincremental=${scratch}`,
      // Its other features need other crates.
      ...features.flatMap((name) =>
        /^(std|unicode|string)/.test(name) ? `--cfg=feature="${name}"` : [],
      ),
    ],
    /^\S+: error.*/gm,
  )
}
