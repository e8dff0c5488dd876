// Names that something asks for with no use that could be found: a runtime, a library, a parent
// class. Such a declaration can be neither renamed nor deleted.
import { escapeRegex } from '@forge/source'
import { traitsOf } from '@forge/symbols'
import type { FileNames } from '../../names/file-names.ts'
import type { Definition, Place } from '../../places.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan, refusal, siteOf } from '../plan.ts'
import { methodsOf } from './parents.ts'

/** Members that a language or its standard library finds by name, with no declaration that says so. */
const PROTOCOLS: Record<string, RegExp> = {
  java: /^(toString|equals|hashCode|clone|finalize|readResolve|writeReplace|serialVersionUID)$/,
  javascript: /^(constructor|toString|toLocaleString|toJSON|valueOf|then)$/,
}
/** The methods of Go's common interfaces, which a type serves without saying so. */
const GO_INTERFACES = [
  /^(String|GoString|Error)\(\) \(?(\w+ )?string\b/,
  /^(Unwrap|Close)\(\) \(?(\w+ )?(\[\])?error\b/,
  /^(Read|Write)(At)?\((\w+ )?\[\]byte\b.*\berror\)/,
  /^(Read(Byte|Rune)|Write(Byte|String)|Seek)\(.*\berror\b/,
  /^(Is|As|Scan)\((\w+ )?(error|any|interface\{\})\)|^Set\((\w+ )?string\) error/,
  /^(Less|Swap)\(\w+(, \w+)? int\b/,
  /^(Format|ReadFrom|WriteTo|Value|Scan)\(.*\b(fmt|io|driver)\./,
  /^(Unwrap|Hijack|Push|LogValue)\(.*\b(http|net|slog)\./,
  /^(ServeHTTP|RoundTrip|(Un)?[mM]arshal[A-Z]\w*|Gob\w+)\(/,
]
/** The methods of Java's most implemented interfaces, which a parent that is not known may extend. */
const JAVA_INTERFACES =
  /^(run|call|close|flush|compare|compareTo|iterator|hasNext|next|apply|accept|test|get|getMessage)$/
/** A Python class that has all of `marks`, or their like, passes for a dictionary or a file. */
const PYTHON_KINDS = [
  { marks: [/^write$/, /^flush$/], lacks: 'read', methods: /^(write|flush)$/ },
  {
    marks: [/^keys$/, /^__getitem__$/],
    methods: /^(keys|values|items|get|pop|popitem|update|setdefault|clear)$/,
  },
  {
    marks: [
      /^(read|write)$/,
      /^(read(1|into|lines?|able)|writ(elines|able)|fileno|isatty|seek(able)?|tell)$/,
    ],
    methods:
      /^(read(1|into|lines?|able)?|writ(e|elines|able)|fileno|isatty|seek(able)?|tell|flush|close)$/,
  },
]
/** The fixed start and end of a string that is formatted or added to. */
const PIECED = /['"](\w*)(?:\{[^}\n]*\}|%s)(\w*)['"]|['"](\w+)['"]\s*\+|\+\s*['"](\w+)['"]/g

export async function refuseContracts(
  plan: Plan,
  definition: Definition,
  declarations: readonly Place[],
  uses: readonly Place[],
) {
  const { file, name, kind, qualifiedName } = definition
  const modules = traitsOf(file)?.modules ?? ''
  const headers = await Promise.all(
    declarations.map(async (place) => {
      const { symbols, code } = await plan.sheet(place.file).names()
      const symbol = symbols.find(({ nameFrom }) => nameFrom === place.from)
      const owner =
        symbol &&
        symbols.findLast(
          ({ from, to, kind: own }) => own === 'impl' && from < symbol.from && symbol.to <= to,
        )
      return {
        own: code.slice(symbol?.from ?? place.from, place.from),
        owner: owner?.signature ?? '',
      }
    }),
  )
  const { text } = plan.sheet(file)
  const isHidden =
    name.startsWith('#') ||
    (headers.length > 0 && headers.every(({ own }) => /\b(private|static)\b/.test(own)))
  const mayOverride =
    kind === 'method' &&
    ((modules === 'python' && !name.startsWith('test')) || (/^java/.test(modules) && !isHidden))
  const parents = mayOverride ? (await plan.code.parentsOf(definition)).foreign : []
  const called = parents.map((parent) => methodsOf(modules, /[\w$]*$/.exec(parent.name)?.[0] ?? ''))
  // Nothing need declare what a method overrides.
  const isOpen =
    called.includes(undefined) &&
    (modules !== 'java' || headers.some(({ own }) => /\b(public|protected)\b/.test(own))) &&
    !(await hasClosedKin(plan, definition, declarations))
  // One that only its parent could call gives it away, unless its file is one that marks overrides.
  const isInherited =
    (await overridesLibrary(plan, definition)) ||
    called.some((methods) => methods?.includes(name)) ||
    (isOpen &&
      ((uses.length === 0 && !(modules === 'java' && text.includes('@Override'))) ||
        (modules === 'java' && JAVA_INTERFACES.test(name)) ||
        (uses.length < declarations.length + 1 &&
          uses.some((use) =>
            new RegExp(String.raw`super(\(\))?\.${escapeRegex(name)}`).test(use.text),
          ))))
  if (isOpen) plan.notes.add(`Not proved: a parent class outside the workspace may call ${name}.`)
  const isProtocol =
    (kind === 'method' || name === 'serialVersionUID') &&
    (PROTOCOLS[modules]?.test(name) ||
      (modules === 'python' && servesPython(await plan.sheet(file).names(), definition)) ||
      (modules === 'java' &&
        /^(read|write)Object$/.test(name) &&
        /\bObject(In|Out)put/.test(text)) ||
      (modules === 'go' && servesGo(text, definition)) ||
      (modules === 'javascript' && name === 'next' && /\[Symbol\.(asyncI|i)terator\]/.test(text)))
  const isBound =
    isInherited ||
    isProtocol ||
    (headers.every(({ own, owner }) => /@?\b[oO]verride\b/.test(own) || /\sfor\s/.test(owner)) &&
      declarations.length > 0) ||
    headers.some(({ own }) => /\bnative\b|no_mangle/.test(own)) ||
    (modules === 'python' && /^__\w+__$/.test(name)) ||
    (modules !== 'python' &&
      modules !== 'javascript' &&
      /^(main|init)$/.test(name) &&
      (name === 'main' || (modules === 'go' && kind === 'function')))
  if (isBound)
    throw refusal(
      'UNPROVED',
      `Code outside the workspace asks for ${qualifiedName} by that name: it overrides, implements or is an entry. If it does not, make the change with an edit.`,
    )
  await refuseComputed(plan, definition)
  await refuseUnnamedElement(plan, definition)
  await refuseGenerated(plan, definition)
}

/** A class with no parent outside the workspace has the member too, so the name is the workspace's. */
async function hasClosedKin(plan: Plan, definition: Definition, declarations: readonly Place[]) {
  for (const { file, from } of declarations) {
    const { foreign } = await plan.code.parentsOf({ ...definition, file, nameFrom: from })
    if (foreign.length === 0) return true
  }
  return false
}

function servesPython({ bindings }: FileNames, { name, nameFrom }: Definition): boolean {
  const members = [...(bindings.get(nameFrom)?.scope.names.keys() ?? [])]
  return PYTHON_KINDS.some(
    ({ marks, lacks = '', methods }) =>
      methods.test(name) &&
      !members.includes(lacks) &&
      marks.every((mark) => members.some((one) => mark.test(one))),
  )
}

/** Nothing in Python says that a member overrides, but a server knows what a library's class has. */
async function overridesLibrary(plan: Plan, definition: Definition): Promise<boolean> {
  if (!isIn('python', definition.file) || !isMember(definition)) return false
  for (const parent of (await plan.code.parentsOf(definition)).foreign) {
    const mayHaveSome = /^(?!object$)[\w.]+$/.test(parent.name)
    if (mayHaveSome && (await plan.code.isInLibrary(parent, definition.name))) return true
  }
  return false
}

function servesGo(text: string, { name, nameFrom }: Definition): boolean {
  const [signature = ''] = /.*/.exec(text.slice(nameFrom, nameFrom + 300)) ?? []
  if (name === 'Flush') return /^Flush\(\) *(\{|$)/.test(signature) && text.includes('"net/http"')
  // These serve `sort` and `heap` only beside `Swap`.
  if (/^(Len|Push|Pop)$/.test(name) && /\) Swap\(|"container\/heap"/.test(text)) return true
  return GO_INTERFACES.some((method) => method.test(signature))
}

/** `@Size(3)` sets the element `value` without naming it. */
async function refuseUnnamedElement(plan: Plan, { file, name, qualifiedName }: Definition) {
  if (!isIn('java', file) || name !== 'value') return
  const owner = qualifiedName.split('.').at(-2) ?? ''
  const short = new RegExp(String.raw`@(\w+\.)*${escapeRegex(owner)}\s*\((?!\s*(\)|\w+\s*=(?!=)))`)
  for (const path of (await plan.graph.containing(owner)).filter((one) => isIn('java', one))) {
    const sheet = plan.sheet(path)
    const at = short.test(sheet.text) ? (await sheet.code()).search(short) : -1
    if (at !== -1)
      throw refusal(
        'UNPROVED',
        `${qualifiedName} is set without its name. Write "value =" first.`,
        [siteOf(sheet, at)],
      )
  }
}

/** `getattr(self, f'visit_{type(node).__name__}')` ties `visit_Call` to `Call`. No rename can follow it. */
async function refuseComputed(plan: Plan, { file, name, kind }: Definition): Promise<void> {
  if (!isIn('python', file)) return
  const { graph } = plan
  const near = [file, ...graph.referrers(file), ...graph.dependencies(file).map(({ to }) => to)]
  for (const sheet of Array.from(new Set(near), (path) => plan.sheet(path))) {
    // What is taken from `self` is a member.
    const takesAny = /\b(globals\(|vars\(|getattr\(\s*(?!self\b|cls\b))/.test(sheet.text)
    if (!takesAny && (kind === 'function' || !sheet.text.includes('getattr('))) continue
    // What `getattr` falls back on is named outright.
    if (new RegExp(String.raw`\bgetattr\(.*,.*,\s*[\w.]*\b${name}\s*\)`).test(sheet.text)) continue
    for (const {
      1: before,
      2: after,
      3: start = before ?? '',
      4: end = after ?? '',
      index,
    } of sheet.text.matchAll(PIECED)) {
      const { length } = start + end
      const isPieced = length < name.length && name.startsWith(start) && name.endsWith(end)
      const isPiece =
        kind === 'class' &&
        sheet.text.includes('.__name__') &&
        new RegExp(`def ${start}${name}${end}\\(`, 'i').test(sheet.text)
      if (length < 3 || !(isPieced || isPiece)) continue
      throw refusal('UNPROVED', `A name that is put together here may depend on ${name}.`, [
        siteOf(sheet, index),
      ])
    }
  }
}

/** Lombok names a field's accessors after it, and no source declares them. */
async function refuseGenerated(plan: Plan, { file, name, kind }: Definition) {
  if (!isIn('java', file) || kind !== 'field') return
  const { text } = plan.sheet(file)
  if (!/\blombok\./.test(text) || !/@(Data|Value|Getter|Setter|With|(Super)?Builder)\b/.test(text))
    return
  const capital = name.charAt(0).toUpperCase() + name.slice(1)
  const accessors = [name, ...['get', 'set', 'is', 'with'].map((verb) => verb + capital)]
  const { members } = await plan.sheet(file).names()
  for (const accessor of accessors) {
    if (members.get(accessor)?.some((one) => one.kind === 'func')) continue
    const call = new RegExp(String.raw`\b${escapeRegex(accessor)}\(|::${escapeRegex(accessor)}\b`)
    for (const path of (await plan.graph.containing(accessor)).filter((one) => isIn('java', one))) {
      const at = plan.sheet(path).text.search(call)
      if (at !== -1)
        throw refusal('UNPROVED', `Lombok may make ${accessor} of ${name}.`, [
          siteOf(plan.sheet(path), at),
        ])
    }
  }
}
