// Real projects in each language, and for each the build that says whether it is whole.
import { spawn, spawnSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Bench } from '../bench.ts'
import {
  goProject,
  javaProject,
  rustProject,
  type Sample,
  typeScriptProject,
} from '../code/projects.ts'
import { cached, npmPackages, pythonPackages, runIn } from '../packages.ts'

/** Gives one line for each error, with its `file:line` or `file(line`. */
export type Build = () => string[] | Promise<string[]>

export interface Project extends Sample {
  builder(bench: Bench, root: string): Build
  /**
   * The symbols that no tool could rename, as `file#Type.member`. Each must be refused. In Rust they
   * are known without it: the members of an `impl` of a trait that the project does not declare.
   */
  bound?: RegExp
  /** Model-labelled answers, where a failed test does not point at its cause: the lines that are uses. */
  answers?: Record<string, RegExp>
}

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

const tsc: Project['builder'] = (_, root) => {
  const platform = `@typescript/typescript-${process.platform}-${process.arch}`
  const program = join(npmPackages('typescript@7.1.2'), 'node_modules', platform, 'lib/tsc')
  return command(root, [program, '--singleThreaded', '--skipLibCheck'], /.*error TS.*/g, {
    GOGC: 'off',
  })
}

const pytest: Project['builder'] = (_, root) =>
  command(
    root,
    'python3 -B -m pytest -q --maxfail=30 --tb=line --assert=plain -p no:cacheprovider'.split(' '),
    /^\S+\.py:\d+: .*|^E .*/gm,
    {
      PYTHONPATH: pythonPackages('pytest==8.3.5'),
      PYTHONDONTWRITEBYTECODE: '1',
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
    },
  )

const goTypes: Project['builder'] = (bench, root) => {
  const program = join(bench.scratch(), 'check')
  runIn(import.meta.dirname, 'go', 'build', '-o', program, 'check.go')
  const module = /^module (\S+)/m.exec(readFileSync(join(root, 'go.mod'), 'utf8'))?.[1]
  return warm(bench, root, [program], module)
}

const javac: Project['builder'] = (bench, root) =>
  warm(bench, root, [
    'java',
    '-XX:+UseSerialGC',
    '-XX:TieredStopAtLevel=1',
    join(import.meta.dirname, 'Compile.java'),
  ])

const rustc: Project['builder'] = (bench, root) => {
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

/** With its tests, which a wheel lacks. */
function pythonSources(name: string, version: string): Sample {
  const root = () => {
    const folder = cached(`sdist ${name} ${version}`, (place) => {
      const download = ['download', '--quiet', '--no-deps', '--no-binary', name]
      runIn(place, 'python3', '-m', 'pip', ...download, `${name}==${version}`)
      runIn(place, 'tar', '--extract', '--file', `${name}-${version}.tar.gz`)
    })
    return join(folder, `${name}-${version}`)
  }
  return { name: `${name} ${version}`, language: 'Python', glob: `${name}/**/[a-z]*.py`, root }
}

export const PROJECTS: Project[] = [
  {
    ...typeScriptProject('rxjs@7.8.2'),
    glob: 'src/internal/**/*.ts',
    builder: tsc,
    // `Date` and `performance` serve as the first of these, and any function as an `Operator`.
    bound:
      /#(TimestampProvider|SchedulerLike|\w*Scheduler|\w+TimestampProvider)\.now$|#Operator\.call$/,
  },
  {
    ...pythonSources('sqlparse', '0.5.3'),
    builder: pytest,
    // A class and a kind of token both print as `Comparison`.
    answers: { 'sqlparse/sql.py#Comparison': /Comparison '\d/ },
    // Its filters find `_process_where` by the name of the class `Where`, at run time.
    bound:
      /\._(process|stripws)_(?!default)|#(Statement|IdentifierList|Parenthesis|Where|Case|Function|Values)$/,
  },
  {
    ...goProject('github.com/yuin/goldmark@v1.7.8'),
    glob: '[a-z]*/**/*.go',
    builder: goTypes,
  },
  {
    ...javaProject('org.jsoup:jsoup:1.13.1'),
    glob: 'src/**/[A-Z]*.java',
    builder: javac,
    // Overrides of `Object`, and of the collections and streams that these classes extend.
    bound:
      /\.(toString|equals|hashCode|clone|iterator|hasNext|next)$|#(ChangeNotifyingArrayList\.(?!onContents)|Attributes\.Dataset\.(put|entrySet|\w+\.(size|remove))$|Attribute\.(getKey|getValue|setValue)$|ConstrainableInputStream\.(read|reset)$)/,
  },
  { ...rustProject('regex-lite', '0.1.6'), builder: rustc },
  // The keys of a `ProxyHandler`.
  { ...typeScriptProject('immer@10.1.1'), builder: tsc, bound: /Traps\.\w+$/ },
  { ...pythonSources('pathspec', '0.12.1'), builder: pytest },
  { ...goProject('github.com/benhoyt/goawk@v1.25.0'), glob: '[a-su-z]*/**/*.go', builder: goTypes },
  {
    ...javaProject('com.google.code.gson:gson:2.8.9'),
    glob: 'src/**/[A-Z]*.java',
    builder: javac,
    // Overrides of `Object`, and of the maps, numbers, streams and types of the standard library.
    bound:
      /\.(toString|equals|hashCode|clone|iterator|compare|close|flush)$|TreeMap\.(\w+\.)?(size|get|put|clear|remove|contains|containsKey|keySet|entrySet|[gs]etValue|getKey|hasNext)$|Number\.\w+Value$|TypeImpl\.get\w+$/,
  },
  { ...rustProject('json', '0.12.4'), builder: rustc },
  { ...typeScriptProject('@msgpack/msgpack@3.0.0'), builder: tsc },
  { ...pythonSources('toolz', '1.0.0'), builder: pytest },
  { ...goProject('github.com/google/go-cmp@v0.6.0'), glob: 'cmp/**/*.go', builder: goTypes },
  {
    ...javaProject('io.github.java-diff-utils:java-diff-utils:4.12'),
    glob: 'src/**/[A-Z]*.java',
    builder: javac,
    bound: /\.(toString|equals|hashCode)$/,
  },
  { ...rustProject('semver', '1.0.23'), builder: rustc },
]

export function copyOf(project: Project, root: string): string {
  cpSync(project.root(), root, { recursive: true })
  return root
}
