// A real project in each language, and the command that says whether it is whole.
import { execFileSync } from 'node:child_process'
import { cpSync, globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { vendoredCrates } from '../graph/corpora.ts'
import { cached, npmPackages, pythonPackages, runIn } from '../packages.ts'

export interface Project {
  name: string
  /** Copies it into an empty folder. */
  fill(root: string): void
  /** The files whose symbols are renamed, and that are moved. */
  sources: string
  /** `scratch` takes what the build writes. */
  build(root: string, scratch: string): { argv: string[]; env?: Record<string, string> }
}

const copy = (from: string, to: string) => cpSync(from, to, { recursive: true })

export const PROJECTS: Record<string, Project> = {
  typescript: {
    name: 'TypeScript (rxjs 7.8.2)',
    fill(root) {
      copy(join(npmPackages('rxjs@7.8.2'), 'node_modules/rxjs/src'), join(root, 'src'))
      for (const file of globSync('src/{tsconfig*.json,*.js}', { cwd: root }))
        rmSync(join(root, file))
      const compilerOptions = {
        strict: true,
        noEmit: true,
        module: 'esnext',
        moduleResolution: 'bundler',
        target: 'es2022',
        lib: ['esnext', 'dom'],
        types: [],
        skipLibCheck: true,
      }
      writeFileSync(
        join(root, 'tsconfig.json'),
        JSON.stringify({ compilerOptions, include: ['src'] }),
      )
    },
    sources: 'src/internal/**/*.ts',
    build: () => ({
      argv: [join(npmPackages('typescript@7.1.2'), 'node_modules/.bin/tsc'), '--singleThreaded'],
    }),
  },
  python: {
    name: 'Python (sqlparse 0.5.3)',
    fill(root) {
      const sources = cached('sdist sqlparse 0.5.3', (folder) => {
        runIn(
          folder,
          'python3',
          '-m',
          'pip',
          'download',
          '--quiet',
          '--no-deps',
          '--no-binary',
          'sqlparse',
          'sqlparse==0.5.3',
        )
        runIn(folder, 'tar', '--extract', '--file', 'sqlparse-0.5.3.tar.gz')
      })
      copy(join(sources, 'sqlparse-0.5.3'), root)
    },
    sources: 'sqlparse/**/[a-z]*.py',
    build: () => ({
      argv: [
        'python3',
        '-B',
        '-m',
        'pytest',
        '--quiet',
        '--exitfirst',
        '-p',
        'no:cacheprovider',
        'tests',
      ],
      env: {
        PYTHONPATH: pythonPackages('pytest==8.3.5'),
        PYTHONDONTWRITEBYTECODE: '1',
        PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
      },
    }),
  },
  go: {
    name: 'Go (goldmark 1.7.8)',
    fill(root) {
      const sources = cached('go goldmark 1.7.8', (folder) => {
        const json = execFileSync(
          'go',
          ['mod', 'download', '-json', 'github.com/yuin/goldmark@v1.7.8'],
          { cwd: folder },
        )
        copy(JSON.parse(String(json)).Dir, folder)
        runIn(folder, 'chmod', '-R', 'u+w', '.')
      })
      copy(sources, root)
    },
    sources: '[a-z]*/**/*.go',
    build: () => ({ argv: ['go', 'vet', '-assign', './...'] }),
  },
  java: {
    name: 'Java (jsoup 1.13.1)',
    fill(root) {
      const jars = cached('maven jsoup 1.13.1', (folder) => {
        runIn(
          folder,
          'mvn',
          '--quiet',
          'dependency:copy',
          '-Dartifact=org.jsoup:jsoup:1.13.1:jar:sources',
          `-DoutputDirectory=${folder}`,
        )
      })
      const sources = join(root, 'src/main/java')
      mkdirSync(sources, { recursive: true })
      runIn(sources, 'jar', '--extract', '--file', join(jars, 'jsoup-1.13.1-sources.jar'))
    },
    sources: 'src/**/[A-Z]*.java',
    build: (root, scratch) => ({
      argv: [
        'javac',
        '-J-XX:TieredStopAtLevel=1',
        '-J-XX:+UseSerialGC',
        '-nowarn',
        '-encoding',
        'UTF-8',
        '-d',
        scratch,
        ...globSync('src/**/*.java', { cwd: root }),
      ],
    }),
  },
  rust: {
    name: 'Rust (regex-syntax 0.8.5)',
    fill: (root) => copy(join(vendoredCrates({ 'regex-syntax': '0.8.5' }), 'regex-syntax'), root),
    sources: 'src/{,ast/,hir/}*.rs',
    build: (_, scratch) => ({
      argv: ['cargo', 'check', '--quiet', '--lib', '--profile', 'test'],
      env: { CARGO_TARGET_DIR: scratch },
    }),
  },
}
