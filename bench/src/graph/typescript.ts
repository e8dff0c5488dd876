import { globSync, readFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { Forge, readSettings } from '@forge/tools'
import ts from 'typescript'
import type { Bench } from '../bench.ts'
import { typeScriptFiles } from './corpora.ts'
import { claim, emptySample, graphAt, type Sample } from './score.ts'

const SAMPLED_NAMES = 150

/** Each file's imports by TypeScript's scanner and resolver, under the options of its project. */
export async function importSample(root: string): Promise<Sample> {
  const graph = await graphAt(root)
  const sample = emptySample()
  const host = linkedHost(root)
  const optionsOf = projectOptions()
  for (const file of typeScriptFiles(root)) {
    const path = join(root, file)
    const options = optionsOf(path)
    for (const name of moduleNames(path)) {
      const target = ts.resolveModuleName(name, path, options, host).resolvedModule
        ?.resolvedFileName
      const to = target && relative(root, target)
      if (to && to !== file && graph.files.has(to)) sample.truth.add(`${file} -> ${to}`)
    }
    // TypeScript resolves code only, and no style sheet or image.
    const toCode = graph
      .dependencies(file)
      .filter(
        ({ to, kind }) =>
          !/^(?:reference|url|resolve|mock|glob|context)$/.test(kind) &&
          /\.([cm]?[jt]sx?|json)$/.test(to),
      )
    for (const edge of toCode) claim(sample, `${file} -> ${edge.to}`, edge)
  }
  return sample
}

function moduleNames(path: string): string[] {
  const names: string[] = []
  const add = (node: ts.Node | undefined) =>
    node && ts.isStringLiteralLike(node) && names.push(node.text)
  const source = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest)
  const visit = (node: ts.Node): void => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) add(node.moduleSpecifier)
    else if (ts.isExternalModuleReference(node)) add(node.expression)
    else if (ts.isModuleDeclaration(node) && ts.isExternalModule(source)) add(node.name)
    else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument))
      add(node.argument.literal)
    else if (
      ts.isCallExpression(node) &&
      /^(import|require)$/.test(node.expression.getText(source))
    )
      add(node.arguments[0])
    ts.forEachChild(node, visit)
  }
  visit(source)
  return names
}

/** As an editor chooses: the nearest tsconfig.json, or a project that it references and that lists the file. */
function projectOptions(): (path: string) => ts.CompilerOptions {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} }
  const projects = new Map<string, ts.ParsedCommandLine | undefined>()
  const load = (config: string) => {
    if (!projects.has(config))
      projects.set(config, ts.getParsedCommandLineOfConfigFile(config, {}, host))
    return projects.get(config)
  }
  const search = (folder: string, path: string): ts.CompilerOptions | undefined => {
    const config = ts.findConfigFile(folder, ts.sys.fileExists)
    if (!config) return undefined
    const nearest = load(config)
    const referenced = nearest?.projectReferences?.map((reference) =>
      load(ts.resolveProjectReferencePath(reference)),
    )
    const owner = [nearest, ...(referenced ?? [])].find((project) =>
      project?.fileNames.includes(path),
    )
    return owner?.options ?? search(dirname(dirname(config)), path) ?? nearest?.options
  }
  return (path) => search(dirname(path), path) ?? {}
}

/** The disk as it would be after an install: each package is linked into `node_modules`. */
function linkedHost(root: string): ts.ModuleResolutionHost {
  const folders = new Map<string, string>()
  for (const manifest of globSync('**/package.json', { cwd: root, exclude: ['**/node_modules'] })) {
    folders.set(
      ts.readConfigFile(join(root, manifest), ts.sys.readFile).config?.name,
      join(root, dirname(manifest)),
    )
  }
  const real = (path: string) =>
    path.replace(
      /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/,
      (whole, name) => folders.get(name) ?? whole,
    )
  return {
    fileExists: (path) => ts.sys.fileExists(real(path)),
    readFile: (path) => ts.sys.readFile(real(path)),
    realpath: real,
  }
}

/** Uses of evenly sampled exports that have one declaration, by TypeScript's find-all-references. */
export async function referenceSample(bench: Bench, root: string): Promise<Sample> {
  const service = languageService(root)
  const program = service.getProgram() as ts.Program
  const sample = emptySample()
  await using forge = new Forge({
    root,
    settings: readSettings({}, { dataDir: bench.scratch() }),
    person: true,
  })
  const ask = async (symbol: string, view: string) => {
    const result = await forge.call('ff_symbols', { symbol, view })
    if (result.isError) throw new Error(result.text)
    return (
      result.value as { items: { file: string; line: number; col: number; confidence: string }[] }
    ).items
  }

  const names = program
    .getRootFileNames()
    .flatMap((path) => exportedNames(program.getSourceFile(path) as ts.SourceFile))
  const step = Math.ceil(names.length / SAMPLED_NAMES)
  for (const { path, name, offset } of names.filter((_, index) => index % step === 0)) {
    if ((await ask(name, 'definitions')).length !== 1) continue
    for (const { fileName, textSpan } of service.getReferencesAtPosition(path, offset) ?? []) {
      const source = program.getSourceFile(fileName) as ts.SourceFile
      if ((fileName === path && textSpan.start === offset) || !isCode(source, textSpan.start))
        continue
      const { line, character } = source.getLineAndCharacterOfPosition(textSpan.start)
      sample.truth.add(`${name} ${relative(root, fileName)}:${line + 1}:${character + 1}`)
    }
    for (const { file, line, col, confidence } of await ask(name, 'references')) {
      const fact = `${name} ${file}:${line}:${col}`
      sample.all.add(fact)
      if (confidence === 'certain') sample.certain.add(fact)
    }
  }
  return sample
}

function languageService(root: string): ts.LanguageService {
  const paths = typeScriptFiles(root).map((file) => join(root, file))
  return ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getScriptFileNames: () => paths,
    getScriptVersion: () => '1',
    getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(ts.sys.readFile(path) ?? ''),
    getCompilationSettings: () => ({
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  })
}

function exportedNames(source: ts.SourceFile) {
  return source.statements.flatMap((statement) => {
    const modifiers = ts.canHaveModifiers(statement) ? ts.getModifiers(statement) : undefined
    if (!modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)) return []
    const declaration = ts.isVariableStatement(statement)
      ? statement.declarationList.declarations[0]
      : statement
    const name = ts.getNameOfDeclaration(declaration as ts.Declaration)
    return name && ts.isIdentifier(name)
      ? [{ path: source.fileName, name: name.text, offset: name.getStart(source) }]
      : []
  })
}

/** TypeScript also counts `{@link}` in comments and the keyword `default`. Forge lists names in code. */
function isCode(node: ts.Node, offset: number): boolean {
  if (ts.isIdentifier(node)) return node.getStart() === offset && node.text !== 'default'
  return (
    ts.forEachChild(
      node,
      (child) => child.pos <= offset && offset < child.end && isCode(child, offset),
    ) ?? false
  )
}
