import type {
  AssignmentExpression,
  CallExpression,
  MemberExpression,
  Node,
  VariableDeclarator,
  VisitorObject,
} from 'oxc-parser'
import { excerpt } from '../../text.ts'
import type { Binding } from '../../types.ts'
import type { Findings, ParsedScript } from './findings.ts'
import { isComment, partsAround, placeOfLiteral, within } from './position.ts'

/** Every node that `readersFor` has a use for holds one of these. */
export const TREE_WORDS =
  /\brequire\s*(?:\(|\/\*)|\bexports(?:\s*(?:[.=]|\[|\/[/*])|['"`]\])|\bexport\s*(?:type\s*)?\{\s*\}\s*from/g
/** The innermost node at such a word. Any other means that the lazy tree lacks a branch. */
const WORD_NODE =
  /Identifier|Literal$|^(?:TemplateElement|JSXText|TSExternalModuleRef|Export(?:From|Named))/
/** The ESTree types of the nodes that a lazily decoded tree names otherwise. */
const ESTREE_TYPES: Record<string, Node['type']> = {
  BindingIdentifier: 'Identifier',
  IdentifierName: 'Identifier',
  IdentifierReference: 'Identifier',
  StringLiteral: 'Literal',
  ComputedMemberExpression: 'MemberExpression',
  StaticMemberExpression: 'MemberExpression',
  BindingProperty: 'Property',
  ObjectProperty: 'Property',
  ObjectMethodProperty: 'Property',
  ExportFromDeclaration: 'ExportNamedDeclaration',
}

/**
 * Gives `readersFor` only the nodes around the words that matter: the whole tree of a bundle takes
 * 40 times its size. Returns false, having read nothing, if a word is out of reach.
 */
export function skimTree(script: ParsedScript, found: Findings): boolean {
  const nodes = new Set<Node>()
  for (const { index } of script.text.matchAll(TREE_WORDS)) {
    if (isComment(script, index)) continue
    const around = partsAround(script.program, index) as Node[]
    if (!WORD_NODE.test(around.at(-1)?.type ?? '')) return false
    for (const node of around) nodes.add(node)
  }
  const readers = readersFor(script, found) as Record<string, (node: Node) => void>
  for (const node of nodes) readers[typeOf(node)]?.(node)
  return true
}

/** The readers of what the module record lacks: CommonJS, `import = require`, `export {} from`. */
export function readersFor(script: ParsedScript, found: Findings): VisitorObject {
  const { text, lineAt, program } = script
  const bindingsOf = new Map<Node, Binding[]>()
  const refer = (node: Node, literal: Node, kind: string, bindings?: Binding[]) =>
    found.references.push({
      spec: stringOf(literal) as string,
      line: lineAt(node.start),
      kind,
      at: placeOfLiteral(literal, node),
      ...(bindings && { bindings }),
      ...within(program, node.start),
    })

  return {
    VariableDeclarator(node) {
      const { call, bindings } = requiredBy(node) ?? {}
      if (call && bindings) bindingsOf.set(call, bindings)
    },
    CallExpression(node) {
      if (!isRequire(node)) return
      const argument = node.arguments[0] as Node
      if (stringOf(argument) !== undefined)
        return void refer(node, argument, 'require', bindingsOf.get(node))
      const source = excerpt(text.slice(argument.start, argument.end))
      found.references.push({
        spec: source,
        line: lineAt(node.start),
        kind: 'require',
        at: [argument.start, argument.end, node.start, node.end],
        computed: true,
        ...within(program, node.start),
      })
    },
    AssignmentExpression: (node) => readCommonExport(node, script, found),
    TSImportEqualsDeclaration(node) {
      if (node.moduleReference.type !== 'TSExternalModuleReference') return
      const bindings = [{ imported: '*', local: node.id.name }]
      refer(node, node.moduleReference.expression, 'require', bindings)
    },
    ExportNamedDeclaration(node) {
      if (node.source && node.specifiers.length === 0) refer(node, node.source, 'export')
    },
  }
}

function typeOf({ type }: Node): Node['type'] {
  return ESTREE_TYPES[type] ?? type
}

function is<Type extends Node['type']>(
  node: Node | null,
  type: Type,
): node is Extract<Node, { type: Type }> {
  return node !== null && typeOf(node) === type
}

function isRequire(node: Node): node is CallExpression {
  return (
    node.type === 'CallExpression' && isName(node.callee, 'require') && node.arguments.length === 1
  )
}

function isName(node: Node, name: string): boolean {
  return is(node, 'Identifier') && node.name === name
}

function stringOf(node: Node): string | undefined {
  if (is(node, 'Literal')) return typeof node.value === 'string' ? node.value : undefined
  if (node.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined
  return node.quasis[0]?.value.cooked ?? undefined
}

function keyOf(key: Node, computed: boolean): string | undefined {
  return is(key, 'Identifier') && !computed ? key.name : stringOf(key)
}

function memberOf({ type, property, computed }: MemberExpression): string | undefined {
  return keyOf(property, computed ?? String(type) === 'ComputedMemberExpression')
}

/** `const a = require(…)`, `const a = require(…).b` and `const { a, b: c } = require(…)`. */
function requiredBy({
  id,
  init,
}: VariableDeclarator): { call: Node; bindings: Binding[] } | undefined {
  if (is(init, 'MemberExpression') && isRequire(init.object) && is(id, 'Identifier')) {
    const imported = memberOf(init)
    return imported ? { call: init.object, bindings: [{ imported, local: id.name }] } : undefined
  }
  if (!init || !isRequire(init)) return undefined
  if (is(id, 'Identifier')) return { call: init, bindings: [{ imported: '*', local: id.name }] }
  if (id.type !== 'ObjectPattern') return undefined

  const bindings = [...id.properties].flatMap((property): Binding[] => {
    const imported = is(property, 'Property') && keyOf(property.key, property.computed)
    if (!imported) return []
    const value = property.value.type === 'AssignmentPattern' ? property.value.left : property.value
    return [is(value, 'Identifier') ? { imported, local: value.name } : { imported }]
  })
  return { call: init, bindings }
}

function isModuleExports(node: Node): boolean {
  if (!is(node, 'MemberExpression')) return false
  return isName(node.object, 'module') && memberOf(node) === 'exports'
}

/** `exports.a = …`, `module.exports.a = …` and `module.exports = …`. */
function readCommonExport(
  { left, right }: AssignmentExpression,
  { lineAt }: ParsedScript,
  found: Findings,
): void {
  const offer = (name: string | undefined, at: Node, value: Node) => {
    if (name !== undefined) found.exports.push({ name, line: lineAt(at.start), ...sourceOf(value) })
  }
  if (isModuleExports(left)) {
    if (right.type !== 'ObjectExpression') {
      offer(isRequire(right) ? '*' : 'default', left, right)
      return
    }
    for (const property of right.properties) {
      if (is(property, 'Property'))
        offer(keyOf(property.key, property.computed), property, property.value)
      else if (isRequire(property.argument)) offer('*', property, property.argument)
    }
  } else if (is(left, 'MemberExpression')) {
    const onExports = isName(left.object, 'exports') || isModuleExports(left.object)
    // Compilers announce their exports with `exports.a = exports.b = void 0`.
    const placeholder = right.type === 'UnaryExpression' || right.type === 'AssignmentExpression'
    if (onExports && !placeholder) offer(memberOf(left), left, right)
  }
}

function sourceOf(value: Node) {
  if (is(value, 'Identifier')) return { local: value.name }
  if (value.type === 'FunctionExpression' || value.type === 'ClassExpression') {
    return value.id ? { local: value.id.name } : {}
  }
  const spec = isRequire(value) ? stringOf(value.arguments[0] as Node) : undefined
  return spec === undefined ? {} : { from: { spec, imported: '*' } }
}
