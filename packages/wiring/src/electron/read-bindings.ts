import type {
  ExportAllDeclaration,
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  ImportDeclaration,
  MemberExpression,
  ModuleExportName,
  Node,
  VariableDeclaration,
} from 'oxc-parser'
import { type Expression, either, type Member, NOTHING, text, UNKNOWN } from './expression.ts'
import { memberOf, readKey, readMember, setProperty, type Walk } from './walk.ts'

/** Told each name or member that a pattern fills, and with what. */
type Fill = (target: Node, value: Expression) => void

/** Takes `value` apart as a destructuring pattern does. */
function destructure(walk: Walk, pattern: Node | null, value: Expression, fill: Fill): void {
  switch (pattern?.type) {
    case undefined:
      return
    case 'ObjectPattern':
      for (const entry of pattern.properties) {
        if (entry.type !== 'Property') destructure(walk, entry.argument, value, fill)
        else {
          const member = readMember(walk, entry, value, readKey(walk, entry.key, entry.computed))
          destructure(walk, entry.value, member, fill)
        }
      }
      return
    case 'ArrayPattern':
      for (const element of pattern.elements) destructure(walk, element, UNKNOWN, fill)
      return
    case 'AssignmentPattern':
      destructure(walk, pattern.left, either(value, walk.read(walk, pattern.right)), fill)
      return
    case 'RestElement':
      destructure(walk, pattern.argument, value, fill)
      return
    default:
      fill(pattern as Node, value)
  }
}

/** Declares the names of a pattern, and returns them. */
export function declare(
  walk: Walk,
  pattern: Node | null,
  value: Expression,
  scope = walk.scope,
): string[] {
  const names: string[] = []
  destructure(walk, pattern, value, (target, part) => {
    if (target.type !== 'Identifier') return
    scope.declare(target.name, walk.base + target.start, part)
    names.push(target.name)
  })
  return names
}

export function assign(walk: Walk, pattern: Node, value: Expression): void {
  destructure(walk, pattern, value, (node, part) => {
    const target = node.type === 'MemberExpression' ? written(walk, node) : walk.read(walk, node)
    walk.assignments.push({ target, value: part })
  })
}

function written(walk: Walk, node: MemberExpression): Member {
  const object = walk.read(walk, node.object)
  const member = memberOf(walk, node.property, object, readKey(walk, node.property, node.computed))
  walk.facts.writes.push(member)
  return member
}

/** `element` is the value of a loop's variable. */
export function readVariables(
  walk: Walk,
  node: VariableDeclaration,
  element: Expression = NOTHING,
): string[] {
  const scope = node.kind === 'var' ? walk.scope.hoisted : walk.scope
  return node.declarations.flatMap(({ id, init }) => {
    const name = id.type === 'Identifier' ? id.name : undefined
    return declare(walk, id, init ? walk.read(walk, init, name) : element, scope)
  })
}

export function moduleNamed(walk: Walk, spec: string): Expression {
  return { kind: 'module', from: walk.facts.path, spec }
}

export function readImport(walk: Walk, node: ImportDeclaration): void {
  const module = moduleNamed(walk, node.source.value)
  for (const entry of node.specifiers) {
    const name = entry.type === 'ImportSpecifier' ? nameOf(entry.imported) : 'default'
    const isWhole = entry.type === 'ImportNamespaceSpecifier'
    declare(walk, entry.local, isWhole ? module : memberOf(walk, entry, module, text(name)))
  }
}

export function readNamedExport(walk: Walk, node: ExportNamedDeclaration): void {
  for (const name of readDeclared(walk, node.declaration)) {
    setProperty(walk, walk.exports, node, name, walk.scope.use(name))
  }
  for (const entry of node.specifiers) {
    const local = nameOf(entry.local)
    const value = node.source
      ? memberOf(walk, entry, moduleNamed(walk, node.source.value), text(local))
      : walk.scope.use(local)
    setProperty(walk, walk.exports, entry, nameOf(entry.exported), value)
  }
}

export function readDefaultExport(walk: Walk, node: ExportDefaultDeclaration): void {
  setProperty(walk, walk.exports, node, 'default', walk.read(walk, node.declaration))
}

export function readStarExport(walk: Walk, node: ExportAllDeclaration): void {
  const module = moduleNamed(walk, node.source.value)
  if (node.exported) setProperty(walk, walk.exports, node, nameOf(node.exported), module)
  else walk.exports.parts.push(module)
}

function readDeclared(walk: Walk, node: ExportNamedDeclaration['declaration']): string[] {
  if (!node) return []
  if (node.type === 'VariableDeclaration') return readVariables(walk, node)
  walk.read(walk, node)
  return node.id?.type === 'Identifier' ? [node.id.name] : []
}

function nameOf(node: ModuleExportName): string {
  return node.type === 'Identifier' ? node.name : node.value
}
