// The same for the languages that the addon lacks.
import { spawn } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import {
  cached,
  condaPackages,
  mavenJars,
  pythonPackages,
  requireFrom,
  runIn,
} from '../packages.ts'
import { type Oracle, script, type Tag, tagsFrom } from './oracles.ts'

export const ruby = () => condaPackages('ruby=4.0')
export const zig = () => join(pythonPackages('ziglang==0.15.2'), 'ziglang')
export const dartSdk = () => condaPackages('dart-sdk=3.12')

export const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length

export const prism: Oracle = {
  name: 'Prism',
  tags: (files) => tagsFrom(join(ruby(), 'bin/ruby'), ['-Ku', script('tags.rb'), ...files]),
}

export const phpParser: Oracle = {
  name: "PHP's tokeniser",
  tags: (files) =>
    tagsFrom(join(condaPackages('php=8.5'), 'bin/php'), [script('tags.php'), ...files]),
}

export const elixirParser: Oracle = {
  name: "Elixir's parser",
  tags(files) {
    const path = `PATH=${join(condaPackages('elixir=1.19'), 'bin')}:${process.env.PATH}`
    return tagsFrom('env', [path, 'LC_ALL=C.UTF-8', 'elixir', script('tags.exs'), ...files])
  },
}

export const zigAst: Oracle = {
  name: 'std.zig.Ast',
  tags(files) {
    const built = cached('zig tags', (folder) =>
      runIn(folder, join(zig(), 'zig'), 'build-exe', script('tags.zig')),
    )
    return tagsFrom(join(built, 'tags'), files)
  },
}

export const kotlinCompiler: Oracle = {
  name: "Kotlin's compiler",
  tags(files) {
    const jars = mavenJars(['org.jetbrains.kotlin:kotlin-compiler-embeddable:2.2.21'], {
      withDependencies: true,
    })
    return tagsFrom('java', ['-cp', join(jars, '*'), script('KotlinTags.java'), ...files])
  },
}

interface ScalaNode {
  type?: string
  name?: { value: string; pos: { start: number } }
  pos: { start: number }
}

const SCALA_DECLARATION =
  /^(?:De(?:fn|cl)\.(?:Def|Macro|Class|Trait|Object|Enum|Type)|Ctor\.Secondary)$/

export const scalameta: Oracle = {
  name: 'Scalameta',
  tags(files) {
    const { parseSource } = requireFrom('scalameta-parsers@4.13.10')
    return files.flatMap((file) => {
      const text = readFileSync(file, 'utf8')
      const trees = ['Scala213', 'Scala3'].map((dialect) => parseSource(text, { dialect }))
      const tags: Tag[] = []
      const visit = (node: ScalaNode | null) => {
        if (typeof node !== 'object' || !node) return
        if (node.name && SCALA_DECLARATION.test(node.type ?? ''))
          tags.push({
            file,
            name: node.name.value || 'this',
            line: lineAt(text, node.name.pos.start),
          })
        for (const inner of Object.values(node)) visit(inner)
      }
      visit(trees.find((tree) => !tree.error))
      return tags
    })
  },
}

interface DartOutline {
  element: { kind: string; name: string; location?: { startLine: number } }
  children?: DartOutline[]
}

const DART_DECLARATION =
  /^(?:CLASS|CLASS_TYPE_ALIAS|MIXIN|ENUM|EXTENSION|EXTENSION_TYPE|(?:FUNCTION_)?TYPE_ALIAS|FUNCTION|METHOD|GETTER|SETTER|CONSTRUCTOR)$/

export const dartAnalyzer: Oracle = {
  name: "Dart's analyser",
  async tags(files) {
    // conda-forge's build lacks the file from which the analyser takes the SDK's version.
    writeFileSync(join(dartSdk(), 'version'), '3.12.0\n')
    const options = ['language-server', '--protocol=analyzer']
    const server = spawn(join(dartSdk(), 'bin/dart'), options, {
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    const send = (method: string, params: object) =>
      server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`)
    send('analysis.setAnalysisRoots', { included: [...new Set(files.map(dirname))], excluded: [] })
    send('analysis.setSubscriptions', { subscriptions: { OUTLINE: files } })
    const waiting = new Set(files)
    const tags: Tag[] = []
    const visit = (
      file: string,
      { element: { kind, name, location }, children = [] }: DartOutline,
    ) => {
      const isOperator = kind === 'METHOD' && !/^[\w$]/.test(name)
      const own = isOperator ? `operator${name}` : name.slice(name.lastIndexOf('.') + 1)
      if (location && own && DART_DECLARATION.test(kind))
        tags.push({ file, name: own, line: location.startLine })
      for (const child of children) visit(file, child)
    }
    for await (const line of createInterface(server.stdout)) {
      const { event, params } = JSON.parse(line)
      if (event === 'analysis.outline' && waiting.delete(params.file))
        visit(params.file, params.outline)
      if (waiting.size === 0) break
    }
    server.kill()
    return tags
  },
}

const SWIFT_TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|(#*)"""[\s\S]*?"""\1|(#+)".*?"\2|"(?:\\.|[^"\\\n])*"|\bimport .*|(?<![.\w`])(?:(?:func|class|struct|enum|protocol|actor|typealias|associatedtype|macro) +(?!(?:func|var|let|subscript|override|final|static|in)\b)`?(?<name>\w+|[^\w\s(<{,:)]+(?=[ (<])|<[<=]?(?= ?\())|(?<keyword>init(?=[?!]?[ ]?[(<])|deinit(?= *\{)|subscript(?= ?[(<])))/dg

/** No registry has Swift's parser, and ctags lacks the language. Each declaration has a keyword, though. */
export const swiftKeywords: Oracle = {
  name: 'a scan for keywords',
  tags: (files) =>
    files.flatMap((file) => {
      const text = readFileSync(file, 'utf8')
      return [...text.matchAll(SWIFT_TOKEN)].flatMap(({ groups, index }) => {
        const name = groups?.name ?? groups?.keyword
        return name ? { file, name, line: lineAt(text, index) } : []
      })
    }),
}
