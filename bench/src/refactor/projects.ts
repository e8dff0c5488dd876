// The real projects on which refactorings are tried.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import {
  goProject,
  javaProject,
  rustProject,
  type Sample,
  typeScriptProject,
} from '../code/projects.ts'
import { cached, runIn } from '../packages.ts'
import { type Builder, goTypes, javac, pytest, rustc, tsc } from './builders.ts'

export interface Project extends Sample {
  builder: Builder
  /**
   * Model-labelled: the changes that no tool could make, as `file#Type.member` or `path to`. The rate
   * leaves out those of them that were refused.
   */
  impossible?: RegExp
  /** It has led to no change of Forge. */
  isHeldOut?: true
  /** Model-labelled answers, where a failed test does not point at its cause: the lines that are uses. */
  answers?: Record<string, RegExp>
}

/** With its tests, which a wheel lacks. */
function pythonSources(name: string, version: string, modules = '[a-z]*'): Sample {
  const root = () => {
    const folder = cached(`sdist ${name} ${version}`, (place) => {
      const download = ['download', '--quiet', '--no-deps', '--no-binary', name]
      runIn(place, 'python3', '-m', 'pip', ...download, `${name}==${version}`)
      runIn(place, 'tar', '--extract', '--file', `${name}-${version}.tar.gz`)
    })
    return join(folder, `${name}-${version}`)
  }
  const glob = `{src/,}${name}/**/${modules}.py`
  return { name: `${name} ${version}`, language: 'Python', glob, root }
}

const script = (spec: string) => ({
  ...typeScriptProject(spec),
  builder: tsc,
})
const python = (name: string, version: string, modules?: string) => ({
  ...pythonSources(name, version, modules),
  builder: pytest,
})
const go = (spec: string, glob = '**/*.go') => ({ ...goProject(spec), glob, builder: goTypes })
const java = (artifact: string) => ({
  ...javaProject(artifact),
  glob: 'src/**/[A-Z]*.java',
  builder: javac,
})
const rust = (name: string, version: string) => ({ ...rustProject(name, version), builder: rustc })

export const PROJECTS: Project[] = [
  {
    ...script('rxjs@7.8.2'),
    glob: 'src/internal/**/*.ts',
    // `Date` and `performance` serve as the first of these, and any function as an `Operator`.
    impossible:
      /#(TimestampProvider|SchedulerLike|\w*Scheduler|\w+TimestampProvider)\.now$|#Operator\.call$/,
  },
  // The keys of a `ProxyHandler`.
  { ...script('immer@10.1.1'), impossible: /Traps\.\w+$/ },
  script('@msgpack/msgpack@3.0.0'),
  { ...script('redux@5.0.1'), isHeldOut: true },
  {
    ...python('sqlparse', '0.5.3'),
    // A class and a kind of token both print as `Comparison`.
    answers: { 'sqlparse/sql.py#Comparison': /Comparison '\d/ },
    // Its filters find `_process_where` by the name of the class `Where`, at run time.
    impossible:
      /\._(process|stripws)_(?!default)|#(Statement|IdentifierList|Parenthesis|Where|Case|Function|Values)$/,
  },
  // The package could not load.
  { ...python('pathspec', '0.12.1'), impossible: /^pathspec\/pattern\.py pathspec\/patterns\// },
  // A `Mapping`, and the modules that an import hook serves to its tests.
  { ...python('toolz', '1.0.0'), impossible: /#CustomMapping\.|(functoolz|operator)\.py / },
  // The names of its rules and tokens choose these methods.
  { ...python('mistune', '3.0.2'), impossible: /Parser\.parse_(?!method)|Renderer\./ },
  python('h11', '0.14.0', '_[a-z]*'),
  // They pass for files.
  { ...python('click', '8.1.7'), impossible: /#(EchoingStdin|_NamedTextIOWrapper)\./ },
  python('voluptuous', '0.15.2'),
  // Members of `tzinfo`.
  { ...python('isodate', '0.7.2'), impossible: /\.(utcoffset|tzname|dst)$/ },
  // It finds a handler by the class of a node.
  { ...python('pyflakes', '3.2.0'), impossible: /#Checker\.[A-Z_.]+$|\.setUp$/ },
  go('github.com/yuin/goldmark@v1.7.8', '[a-z]*/**/*.go'),
  // `io.Closer` and `io.Writer`.
  {
    ...go('github.com/benhoyt/goawk@v1.25.0', '[a-su-z]*/**/*.go'),
    impossible: /\.(Close|Write)$/,
  },
  // They would be out of reach of `internal`.
  { ...go('github.com/google/go-cmp@v0.6.0', 'cmp/**/*.go'), impossible: /^cmp\/\S+ lib\// },
  // `http.ResponseWriter` and `http.Flusher`.
  {
    ...go('github.com/gorilla/mux@v1.8.1'),
    isHeldOut: true,
    impossible: /Response\w+\.(WriteHeader|Header|Flush)$/,
  },
  {
    ...java('org.jsoup:jsoup:1.13.1'),
    // Overrides of the collections and streams that these classes extend.
    impossible:
      /\.next$|#(ChangeNotifyingArrayList\.(?!onContents)|Attributes\.Dataset\.(put|entrySet|\w+\.(size|remove))$|Attribute\.(getKey|getValue|setValue)$|ConstrainableInputStream\.(read|reset)$)/,
  },
  {
    ...java('com.google.code.gson:gson:2.8.9'),
    // Overrides of the maps, numbers, streams and types of the standard library.
    impossible:
      /\.(compare|close|flush|read|write|readObject|writeReplace)$|TreeMap\.(\w+\.)?(size|get|put|clear|remove|contains|containsKey|keySet|entrySet|[gs]etValue|getKey|hasNext)$|Number\.\w+Value$|TypeImpl\.get\w+$/,
  },
  java('io.github.java-diff-utils:java-diff-utils:4.12'),
  // `Supplier` and `Comparator`.
  { ...java('commons-cli:commons-cli:1.9.0'), impossible: /Builder\.get$|\.compare$/ },
  java('org.json:json:20240303'),
  // `Serializable` and `Comparable`.
  { ...java('com.fasterxml:classmate:1.5.1'), impossible: /\.(readResolve|compareTo)$/ },
  // `Writer` and `Serializable`.
  {
    ...java('com.eclipsesource.minimal-json:minimal-json:0.9.5'),
    impossible: /#WritingBuffer\.|JsonObject\.readObject$/,
  },
  rust('regex-lite', '0.1.6'),
  rust('json', '0.12.4'),
  rust('semver', '1.0.23'),
  rust('roxmltree', '0.20.0'),
  rust('ttf-parser', '0.20.0'),
  rust('xml-rs', '0.8.22'),
  rust('httparse', '1.9.5'),
  rust('tinyjson', '2.5.1'),
  rust('smallvec', '1.13.2'),
  { ...rust('bytes', '1.9.0'), isHeldOut: true },
]

export function copyOf(project: Project, root: string): string {
  cpSync(project.root(), root, { recursive: true })
  return root
}
