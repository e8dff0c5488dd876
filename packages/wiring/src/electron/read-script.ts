import { type Node, visitorKeys } from 'oxc-parser'
import { type Expression, either, NOTHING, objectIn, text, UNKNOWN } from './expression.ts'
import {
  assign,
  declare,
  moduleNamed,
  readDefaultExport,
  readImport,
  readNamedExport,
  readStarExport,
  readVariables,
} from './read-bindings.ts'
import { readCall, readClass, readEnum, readFunction, readObject } from './read-values.ts'
import { Scope } from './scope.ts'
import { readKey, readMember, type Walk } from './walk.ts'

/** Nodes of a type. Their variants' `type` may be a union, as with functions. */
type NodeOf<Type, Candidate = Node> = Candidate extends { type: infer Types }
  ? Type extends Types
    ? Candidate
    : never
  : never

type Readers = {
  [Type in Node['type']]?: (walk: Walk, node: NodeOf<Type>, name?: string) => unknown
}

const unwrap = (walk: Walk, node: { expression: Node }, name?: string) =>
  readNode(walk, node.expression, name)

/** A reader of an expression returns it. Any other node's children are read for their effects. */
const EXPRESSIONS: Readers = {
  Identifier: (walk, { name }) => (name === 'undefined' ? NOTHING : walk.scope.use(name)),
  ThisExpression: (walk) => walk.self ?? UNKNOWN,
  Super: (walk) => walk.self?.parts[0] ?? UNKNOWN,
  MetaProperty: (walk, node) => walk.scope.use(`${node.meta.name}.${node.property.name}`),
  Literal(_, { value }) {
    if (typeof value === 'string') return text(value)
    return value === null ? NOTHING : UNKNOWN
  },
  TemplateLiteral(walk, { quasis, expressions }) {
    const parts = quasis.flatMap((quasi, index) => {
      const piece = text(quasi.value.cooked ?? '')
      return quasi.tail ? [piece] : [piece, readNode(walk, expressions[index])]
    })
    return parts.length === 1 ? parts[0] : { kind: 'concatenation', parts }
  },
  BinaryExpression(walk, { left, operator, right }) {
    const parts = [readNode(walk, left), readNode(walk, right)]
    return operator === '+' ? { kind: 'concatenation', parts } : UNKNOWN
  },
  LogicalExpression(walk, node, name) {
    const left = readNode(walk, node.left, name)
    const right = readNode(walk, node.right, name)
    return node.operator === '&&' ? right : either(left, right)
  },
  ConditionalExpression(walk, node, name) {
    readNode(walk, node.test)
    return either(readNode(walk, node.consequent, name), readNode(walk, node.alternate, name))
  },
  SequenceExpression: (walk, node) => node.expressions.map((part) => readNode(walk, part)).at(-1),
  AssignmentExpression(walk, { left, operator, right }) {
    const target = left.type === 'MemberExpression' ? left.property : left
    const value = readNode(walk, right, target.type === 'Identifier' ? target.name : undefined)
    assign(walk, left, ['=', '||=', '??=', '&&='].includes(operator) ? value : UNKNOWN)
    return value
  },
  MemberExpression(walk, node) {
    const object = readNode(walk, node.object)
    return readMember(walk, node.property, object, readKey(walk, node.property, node.computed))
  },
  ArrayExpression: (walk, node) => ({
    kind: 'list',
    items: node.elements.map((item) =>
      item?.type === 'SpreadElement'
        ? { kind: 'element', of: readNode(walk, item) }
        : readNode(walk, item),
    ),
  }),
  ImportExpression(walk, node) {
    const source = readNode(walk, node.source)
    return source.kind === 'text' ? moduleNamed(walk, source.text) : UNKNOWN
  },
  // A spread rest parameter stands for its first argument, which is where a channel goes.
  SpreadElement: (walk, node) => readNode(walk, node.argument),
  AwaitExpression: (walk, node) => readNode(walk, node.argument),
  CallExpression: readCall,
  NewExpression: readCall,
  ObjectExpression: readObject,
  ClassDeclaration: readClass,
  ClassExpression: readClass,
  FunctionDeclaration: readFunction,
  FunctionExpression: readFunction,
  ArrowFunctionExpression: readFunction,
  ChainExpression: unwrap,
  ParenthesizedExpression: unwrap,
  TSAsExpression: unwrap,
  TSInstantiationExpression: unwrap,
  TSNonNullExpression: unwrap,
  TSSatisfiesExpression: unwrap,
  TSTypeAssertion: unwrap,
  TSExternalModuleReference: (walk, node) => moduleNamed(walk, node.expression.value),
}

const STATEMENTS: Readers = {
  BlockStatement: readBlock,
  StaticBlock: readBlock,
  ForStatement: readBlock,
  ForInStatement: readLoop,
  ForOfStatement: readLoop,
  SwitchStatement: readBlock,
  CatchClause(walk, node) {
    const inner = enterBlock(walk)
    declare(inner, node.param, UNKNOWN)
    readNode(inner, node.body)
  },
  ReturnStatement: (walk, node) => walk.owner?.returns.push(readNode(walk, node.argument)),
  VariableDeclaration: (walk, node) => readVariables(walk, node),
  ImportDeclaration: readImport,
  ExportNamedDeclaration: readNamedExport,
  ExportDefaultDeclaration: readDefaultExport,
  ExportAllDeclaration: readStarExport,
  TSEnumDeclaration: readEnum,
  TSExportAssignment: (walk, node) => walk.facts.replacedExports.push(unwrap(walk, node)),
  TSImportEqualsDeclaration: (walk, node) =>
    declare(walk, node.id, readNode(walk, node.moduleReference)),
  TSModuleDeclaration(walk, node) {
    const exports = objectIn(walk.facts.path)
    declare(walk, node.id, exports)
    readNode({ ...walk, scope: new Scope(walk.scope), exports }, node.body)
  },
  TSInterfaceDeclaration() {},
  TSTypeAliasDeclaration() {},
  TSTypeAnnotation() {},
}

type AnyReader = (walk: Walk, node: Node, name?: string) => Expression

export function readNode(walk: Walk, node: Node | null | undefined, name?: string): Expression {
  if (!node) return NOTHING
  // `declare const api` describes a global; it does not hide it.
  if ('declare' in node && node.declare) return UNKNOWN
  const readExpression = EXPRESSIONS[node.type] as AnyReader | undefined
  if (readExpression) return readExpression(walk, node, name)
  const readStatement = (STATEMENTS[node.type] ?? readChildren) as AnyReader
  readStatement(walk, node)
  return UNKNOWN
}

function readChildren(walk: Walk, node: Node): void {
  for (const key of visitorKeys[node.type] ?? []) {
    const child = (node as unknown as Record<string, Node | Node[] | null>)[key]
    if (Array.isArray(child)) for (const item of child) readNode(walk, item)
    else readNode(walk, child)
  }
}

function enterBlock(walk: Walk): Walk {
  return { ...walk, scope: new Scope(walk.scope, 'block') }
}

function readBlock(walk: Walk, node: Node): void {
  readChildren(enterBlock(walk), node)
}

function readLoop(walk: Walk, node: NodeOf<'ForInStatement' | 'ForOfStatement'>): void {
  const inner = enterBlock(walk)
  const of = readNode(walk, node.right)
  const element: Expression = node.type === 'ForOfStatement' ? { kind: 'element', of } : UNKNOWN
  if (node.left.type === 'VariableDeclaration') readVariables(inner, node.left, element)
  else assign(inner, node.left, element)
  readNode(inner, node.body)
}
