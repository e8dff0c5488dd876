// Other parsers' lists of the named functions, methods and types in files.
import { execFileSync } from 'node:child_process'
import { cpSync, globSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import ts from 'typescript'
import { cached, condaPackages, npmPackages, runIn } from '../packages.ts'

export interface Tag {
  file: string
  name: string
  /** The line of the name. */
  line: number
  /** Makes this a run of lines that the oracle did not compile, and no symbol. */
  lastLine?: number
}

export interface Oracle {
  name: string
  tags(files: string[]): Tag[] | Promise<Tag[]>
  /** The kinds of symbol that it lists. By default functions, methods and types. */
  kinds?: RegExp
  hasLines?: boolean
  lacksPrototypes?: boolean
  /** Whether a file is valid, where a corpus has others too. */
  accepts?(file: string): boolean
}

/** Runs a program that prints a file, a name and a line on each row, with tabs between. */
export function tagsFrom(program: string, args: string[]): Tag[] {
  const rows = execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 }).split('\n')
  return rows.slice(0, -1).map((row) => {
    const [file = '', name = '', line, last] = row.split('\t')
    return { file, name, line: Number(line), ...(last && { lastLine: Number(last) }) }
  })
}

export const script = (name: string) => join(import.meta.dirname, name)

export const pythonAst: Oracle = {
  name: "Python's ast",
  tags: (files) =>
    tagsFrom(join(condaPackages('python=3.13'), 'bin/python'), [script('tags.py'), ...files]),
}

export const goAst: Oracle = {
  name: 'go/ast',
  tags: (files) => tagsFrom('go', ['run', script('tags.go'), '--', ...files]),
}

export const javac: Oracle = {
  name: 'javac',
  tags: (files) => tagsFrom('java', [script('Tags.java'), ...files]),
}

/** The SDK's compiler is run directly, so that no project has to be restored. */
export const roslyn: Oracle = {
  name: 'Roslyn',
  tags(files) {
    const home = join(condaPackages('dotnet-sdk=10', 'dotnet-runtime=10'), 'lib/dotnet')
    const dotnet = join(home, 'dotnet')
    const found = (pattern: string) => globSync(join(home, pattern))
    const built = cached(`roslyn tags ${crc32(readFileSync(script('Tags.cs')))}`, (folder) => {
      const [compiler = ''] = found('sdk/*/Roslyn/bincore')
      cpSync(compiler, folder, { recursive: true })
      const libraries = [
        ...found('shared/Microsoft.NETCore.App/*/System.*.dll'),
        'Microsoft.CodeAnalysis.dll',
        'Microsoft.CodeAnalysis.CSharp.dll',
      ]
      runIn(
        folder,
        dotnet,
        'csc.dll',
        '-out:tags.dll',
        ...libraries.map((file) => `-r:${file}`),
        script('Tags.cs'),
      )
      cpSync(join(folder, 'csc.runtimeconfig.json'), join(folder, 'tags.runtimeconfig.json'))
    })
    return tagsFrom(dotnet, [join(built, 'tags.dll'), ...files])
  },
}

export const ctagsProgram = () => join(condaPackages('universal-ctags'), 'bin/ctags')

/** For C that compiles only in a configured build. */
export const ctags: Oracle = {
  name: 'universal-ctags',
  lacksPrototypes: true,
  tags(files) {
    const options = ['--language-force=C', '--kinds-C=fsugt', '--extras=-{anonymous}']
    return tagsFrom(ctagsProgram(), [...options, '-x', '--_xformat=%F\t%N\t%n', ...files])
  },
}

export const typescript: Oracle = {
  name: 'the TypeScript compiler',
  tags: (files) => files.flatMap((file) => typescriptTags(file)),
}

/** `text` stands in for the file's own, and has its lines. */
export function typescriptTags(file: string, text?: string): Tag[] {
  const name = text === undefined ? file : `${file}.${file.endsWith('.html') ? 'jsx' : 'ts'}`
  const source = ts.createSourceFile(
    name,
    text ?? readFileSync(file, 'utf8'),
    ts.ScriptTarget.Latest,
    true,
  )
  const tags: Tag[] = []
  function visit(node: ts.Node): void {
    const name = declaredName(node)
    if (name) {
      const { line } = source.getLineAndCharacterOfPosition(name.getStart())
      tags.push({
        file,
        name: ts.isStringLiteral(name) ? name.text : name.getText(),
        line: line + 1,
      })
    }
    ts.forEachChild(node, visit)
  }
  visit(source)
  return tags
}

function keywordIn(node: ts.Node, kind: ts.SyntaxKind): ts.Node | undefined {
  return node.getChildren().find((child) => child.kind === kind)
}

/** `x as { close(): void }` declares no method. */
function isInNamedType({ parent }: ts.Node): boolean {
  const owner = ts.isIntersectionTypeNode(parent.parent) ? parent.parent.parent : parent.parent
  return ts.isInterfaceDeclaration(parent) || ts.isTypeAliasDeclaration(owner)
}

const isTransparent = (node: ts.Node) =>
  ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node)

function declaredName(node: ts.Node): ts.Node | undefined {
  if (ts.isConstructorDeclaration(node)) return keywordIn(node, ts.SyntaxKind.ConstructorKeyword)
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isClassExpression(node)) {
    const assigned = assignedName(
      ts.findAncestor(node.parent, (outer) => !isTransparent(outer)) ?? node.parent,
    )
    return assigned?.parent.getText() === 'module.exports'
      ? (node.name ?? assigned)
      : (assigned ?? node.name)
  }
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) {
    return node.name ?? node.modifiers?.find(({ kind }) => kind === ts.SyntaxKind.DefaultKeyword)
  }
  if (ts.isMethodSignature(node)) return isInNamedType(node) ? node.name : undefined
  const isType =
    ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)
  const isMethod = ts.isMethodDeclaration(node) || ts.isAccessor(node)
  return isType || isMethod ? node.name : undefined
}

function assignedName(parent: ts.Node): ts.Node | undefined {
  if (
    ts.isVariableDeclaration(parent) ||
    ts.isPropertyAssignment(parent) ||
    ts.isPropertyDeclaration(parent)
  ) {
    return parent.name
  }
  if (ts.isExportAssignment(parent)) return keywordIn(parent, ts.SyntaxKind.DefaultKeyword)
  if (!ts.isBinaryExpression(parent) || parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken)
    return undefined
  if (ts.isPropertyAccessExpression(parent.left)) return parent.left.name
  return ts.isIdentifier(parent.left) ? parent.left : undefined
}

interface LuaNode {
  type: string
  name?: string
  raw?: string
  loc: { start: { line: number } }
  identifier?: LuaNode
  index?: LuaNode
  key?: LuaNode
  value?: LuaNode
  variables?: LuaNode[]
  init?: LuaNode[]
}

export const luaparse: Oracle = {
  name: 'luaparse',
  tags(files) {
    const { parse } = createRequire(join(npmPackages('luaparse@0.3.1'), 'index.js'))('luaparse')
    return files.flatMap((file) => {
      const tags: Tag[] = []
      const onCreateNode = (node: LuaNode) => {
        for (const target of luaFunctionNames(node)) {
          const last = target?.identifier ?? target?.index ?? target
          const name =
            last?.type === 'StringLiteral'
              ? last.raw?.slice(1, -1)
              : target?.index || node.type === 'TableKey'
                ? undefined
                : last?.name
          if (last && name) tags.push({ file, name, line: last.loc.start.line })
        }
      }
      parse(readFileSync(file, 'utf8'), { luaVersion: '5.3', locations: true, onCreateNode })
      return tags
    })
  },
}

function luaFunctionNames(node: LuaNode): (LuaNode | undefined)[] {
  const isFunction = (value: LuaNode | undefined) => value?.type === 'FunctionDeclaration'
  if (isFunction(node)) return [node.identifier]
  if (isFunction(node.value)) return [node.key]
  return node.variables?.filter((_, index) => isFunction(node.init?.[index])) ?? []
}
