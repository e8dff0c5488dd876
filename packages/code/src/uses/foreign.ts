// Uses from another language: through a foreign interface, or by the accessors that the JVM makes.
// No syntax proves one, so each is a candidate, or its file is named as not understood.
import type { Graph } from '@forge/graph'
import { type Language, spellingsOf, traitsOf, wordOffsets } from '@forge/symbols'
import type { FileNames } from '../names/file-names.ts'
import type { Definition } from '../places.ts'

/** In the head of a declaration, or of one around it: other languages can name it. */
const EXPOSES =
  /#\[(?:unsafe\()?(?:no_mangle|export_name|(?:\w+::)?(?:py(?:function|class|methods|module)|wasm_bindgen|napi|nif)|(?:tauri::)?command\]|uniffi::|cxx::bridge)|\buniffi::\w|\bextern\s+"|^\/\/(?:export|go:wasmexport) |^(?:pub )?export (?:fn|var|const)|@(?:objc|_cdecl|ReactMethod|PluginMethod|JavascriptInterface|JsExport|JSExport|CName)|\[(?:JSInvokable|JSExport|UnmanagedCallersOnly)|\b(?:EMSCRIPTEN_KEEPALIVE|Q_INVOKABLE)\b/m
/** These give `add_up` to a script, to Kotlin or to Swift as `addUp`. */
const IN_CAMEL_CASE = /\b(?:napi|uniffi)\b/

/** By module system, what shows that a file in another language reaches into it. */
const REACHES_INTO: Record<string, RegExp> = {
  c: /\bextern\s+(?:"|fn\b|\{)|@cImport|\b(?:c?ffi|FFI|ctypes|koffi|jna|Fiddle|bindgen|dlopen|dlsym|DllImport|LibraryImport|SymbolLookup|kotlinx\.cinterop|WebAssembly|ccall|cwrap)\b/,
  python:
    /\b(?:PyObject_(?:CallMethod|GetAttr)|py(?:bind11|o3|odide)\b|python[\d.]* +(?:-c\b|-? *<<))/,
  javascript:
    /\b(?:wasm_bindgen|js_interop|dart:js|EM_(?:ASM|JS)|evaluateJava[sS]cript|IJSRuntime|(?:node|bun) +(?:-[ep]\b|--eval))/,
  java: /\bGet(?:Static)?(?:Method|Field)ID\b|\b(?:FindClass|JNIEnv|jpype|py4j|jnius|java_import)\b/,
  lua: /\blua_get(?:global|field)\b|\b(?:mlua|gopher-lua|lupa|sol::)/,
  ruby: /\brb_(?:intern|funcall)|\b(?:ruby +-e|rails r(?:unner)?)\b/,
  php: /\bphp +-r\b/,
}

/** What a loaded library, or the module of its bindings, tends to be called. */
const LIBRARY = /(?:lib|dll|ffi|sys|native|bindings|exports|\bc|\braw|\bModule)(?:\.|::)$/i
/** JNI's name for a native method. An underscore of the method's own is `_1`. */
const JNI = /\bJava_\w+?_((?:[^\W_]|_1)+)(?:__\w*)?\b/g

const nativeMethodsIn = (text: string) =>
  Array.from(text.matchAll(JNI), ([, method = '']) => method.replaceAll('_1', '_'))

/** Another word for the name, and the files in which it may stand for it. */
interface Spelling {
  word: string
  isIn(path: string): boolean
}

export class Crossings {
  readonly #definition: Definition
  readonly #home: FileNames
  readonly #own: Language | undefined
  /** Its head, with attributes and comment, and those of the declarations around it. */
  readonly #heads: string
  readonly #isLinked: boolean
  readonly #graph: Graph
  readonly #holders: readonly string[]
  #registered: boolean | undefined

  /** `holders` are the files that hold the name. */
  constructor(graph: Graph, home: FileNames, definition: Definition, holders: readonly string[]) {
    const { nameFrom } = definition
    const around = home.symbols.filter(({ from, to }) => from <= nameFrom && nameFrom < to)
    const headOf = (one: (typeof around)[number]) =>
      home.text.slice(one.commentFrom ?? one.from, one.nameFrom)
    this.#definition = definition
    this.#home = home
    this.#graph = graph
    this.#holders = holders
    this.#own = traitsOf(home.path, home.text)
    this.#heads = around.map(headOf).join('\n')
    const isStatic = around.length === 1 && /\bstatic\b/.test(around[0]?.signature ?? '')
    this.#isLinked = this.#own?.modules === 'c' && (!isStatic || /\.h\w*$/i.test(home.path))
  }

  get spellings(): Spelling[] {
    const { name, kind } = this.#definition
    const { path: home, text } = this.#home
    const { getter, setter, property, camel } = spellingsOf(name)
    const spelled = (words: (string | undefined)[], isIn: Spelling['isIn']) =>
      words.flatMap((word) => (word && word !== name ? { word, isIn } : []))
    const fits = (files: RegExp) => (path: string) => files.test(path)

    if (IN_CAMEL_CASE.test(this.#heads) && this.#own?.modules === 'rust')
      return spelled([camel], (path) => traitsOf(path) !== this.#own)
    if (this.#own?.modules === 'c') return spelled(nativeMethodsIn(name), fits(/\.(?:java|kt)$/i))
    if (this.#own?.modules !== 'java') return []
    if (kind === 'method' || kind === 'function')
      return spelled([property], fits(/\.(?:kts?|groovy|gradle|jspx?|ftlh?|vm|x?html)$/i))
    const hasAccessors = /\.kt$/i.test(home)
      ? !/\bprivate\b[^\n]*$/.test(this.#heads)
      : /\blombok\.|\b(?:Boolean)?BeanProperty\b/.test(text)
    return hasAccessors && /field|variable/.test(kind)
      ? spelled([getter, setter, getter?.replace(/^get/, 'is')], fits(/\.(?:java|scala|groovy)$/i))
      : []
  }

  /** Whether code in another language may use it under its own name. */
  mayUse(other: Language, text: string): boolean {
    const { name, kind } = this.#definition
    const modules = this.#own?.modules ?? ''
    if (modules === 'java' && nativeMethodsIn(text).includes(name)) return true
    // Emscripten puts an underscore before it.
    const words = this.#isLinked && other.script ? [name, `_${name}`] : [name]
    const leads = words
      .flatMap((word) => wordOffsets(text, word))
      .map((at) => text.slice(Math.max(at - 200, text.lastIndexOf('\n', at) + 1), at).trimStart())
      .filter((lead) => ![...other.comments, '* '].some((mark) => lead.startsWith(mark)))
    if (leads.length === 0) return false
    if (EXPOSES.test(this.#heads)) return true
    if (modules !== 'c') return REACHES_INTO[modules]?.test(text) ?? false
    if (!this.#isLinked) return this.#isRegistered()
    // A name of several words is hardly shared by chance. Swift needs no import to call C.
    const isTelling =
      kind !== 'field' &&
      kind !== 'method' &&
      (/._|[a-z][A-Z]/.test(name) || other.modules === 'swift')
    return (
      isTelling ||
      leads.some((lead) => LIBRARY.test(lead)) ||
      REACHES_INTO.c?.test(text) ||
      this.#isRegistered()
    )
  }

  /** Whether C has the name in a string and after it, as in a module for Python, Node or Lua. */
  #isRegistered(): boolean {
    const { name } = this.#definition
    const registers = (path: string) =>
      this.#graph.modulesOf(path) === 'c' &&
      (this.#graph.read(path)?.text ?? '')
        .split(`"${name}"`)
        .slice(1)
        .some((rest) => /^[^;\n]*/.exec(rest)?.[0].includes(name))
    this.#registered ??= this.#holders.some(registers)
    return this.#registered
  }
}
