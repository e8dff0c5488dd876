// Calls one function and reports the outcome. Forge pipes this text into `node -`, because a
// sandbox may hide Forge's own files, and appends the call of `main`.

const { Session } = require('node:inspector')
const { createRequire, findSourceMap } = require('node:module')
const { fileURLToPath, pathToFileURL } = require('node:url')
const { inspect, types } = require('node:util')

// Taken before the workspace's code can replace them.
const write = process.stdout.write.bind(process.stdout)
const writeError = process.stderr.write.bind(process.stderr)
const exit = process.exit.bind(process)
const { stringify, parse } = JSON

class Unserializable extends Error {}
class Refused extends Error {}

// biome-ignore lint/correctness/noUnusedVariables: the call is appended
async function main(request) {
  // `node -` defines these, and a module that tests for them would take itself for CommonJS.
  for (const name of ['require', 'module', 'exports', '__filename', '__dirname'])
    delete globalThis[name]
  process.argv[1] = process.execPath
  // A promise that never settles is a timeout, not a quiet exit.
  setInterval(() => {}, 60_000)
  const report = (outcome) =>
    writeError('', () => write(`${request.marker}${stringify(outcome)}\n`, () => exit(0)))
  report(await run(request))
}

async function run(request) {
  let phase = 'import'
  try {
    const namespace = await import(pathToFileURL(request.path).href)
    const { callable, receiver } = select(namespace, request)
    phase = 'setup'
    const args = request.setup === undefined ? parse(request.args) : await setUp(namespace, request)
    phase = 'call'
    return returned(await Reflect.apply(callable, receiver, args), request.limits)
  } catch (error) {
    if (error instanceof Refused) return { status: 'refused', message: error.message }
    return { status: 'threw', phase, error: describeError(error) }
  }
}

async function setUp(namespace, { setup, path }) {
  const AsyncFunction = setUp.constructor
  const args = await new AsyncFunction('module', 'require', setup)(namespace, createRequire(path))
  if (Array.isArray(args)) return args
  throw new TypeError(`setup must return an array of arguments, not ${inspect(args)}`)
}

/** The export may go by another name, so every export is tried against the declaration's place. */
function select(namespace, request) {
  const [first, ...rest] = request.names
  const holders = [namespace, namespace.default].filter((holder) => Object(holder) === holder)
  const named = holders
    .filter((holder) => first in holder)
    .map((holder) => follow(holder, request.names))
  if (request.isVariable && named[0]?.callable) return named[0]

  const others = holders.flatMap((holder) => [
    ...Object.keys(holder).map((name) => follow(holder, [name, ...rest])),
    follow(holder, request.names.slice(-1)),
  ])
  const isDeclaration = declarationTest(request)
  const found = [...named, ...others].find(({ callable }) => callable && isDeclaration(callable))
  if (found) return found
  throw new Refused(
    named.some(({ callable }) => callable)
      ? 'the function exported under that name is another one, such as a wrapper or a later assignment'
      : 'it is not reachable from the exports as a function or static method',
  )
}

function follow(holder, names) {
  let receiver
  let value = holder
  for (const name of names) {
    receiver = value
    value = value?.[name]
  }
  return { receiver, callable: typeof value === 'function' ? value : undefined }
}

/** Asks V8 where a function was written, through the source map if the file was compiled. */
function declarationTest({ path, start, end }) {
  const isInOrder = (a, b) => (a.line - b.line || a.column - b.column) <= 0
  return (callable) => {
    const { url, lineNumber, columnNumber } = locate(callable)
    if (!url || (url.startsWith('file:') ? fileURLToPath(url) : url) !== path) return false
    const original = /\.[cm]?js$/i.test(path)
      ? undefined
      : findSourceMap(url)?.findEntry(lineNumber, columnNumber)
    const place = {
      line: 1 + (original?.originalLine ?? lineNumber),
      column: original?.originalColumn ?? columnNumber,
    }
    return isInOrder(start, place) && isInOrder(place, end)
  }
}

function locate(callable) {
  const session = new Session()
  const urls = new Map()
  // On its own thread, the inspector answers at once.
  const ask = (method, parameters) => {
    let answer
    session.post(method, parameters, (_, result) => {
      answer = result
    })
    return answer
  }
  session.connect()
  session.on('Debugger.scriptParsed', ({ params }) => urls.set(params.scriptId, params.url))
  ask('Debugger.enable')
  globalThis.forgeEvalCallable = callable
  const { objectId } = ask('Runtime.evaluate', { expression: 'forgeEvalCallable' }).result
  delete globalThis.forgeEvalCallable
  const { internalProperties = [] } = ask('Runtime.getProperties', {
    objectId,
    ownProperties: true,
  })
  session.disconnect()
  const place = internalProperties.find(({ name }) => name === '[[FunctionLocation]]')?.value.value
  return { ...place, url: urls.get(place?.scriptId) }
}

function returned(value, limits) {
  try {
    const tagged = tag(value, { ...limits, ancestors: [], count: 0 })
    if (Buffer.byteLength(stringify(tagged)) <= limits.bytes)
      return { status: 'returned', value: tagged }
    throw new Unserializable(`it takes more than ${limits.bytes} bytes`)
  } catch (error) {
    const message = error instanceof Unserializable ? error.message : `reading it threw ${error}`
    return { status: 'unserializable', message, preview: preview(value) }
  }
}

function tag(value, state) {
  if (++state.count > state.nodes) throw new Unserializable(`it has more than ${state.nodes} nodes`)
  const type = value === null ? 'null' : typeof value
  if (type === 'undefined') return { type }
  if (type === 'bigint') return { type, value: String(value) }
  if (type === 'number' && (!Number.isFinite(value) || Object.is(value, -0))) {
    return { type, value: inspect(value) }
  }
  if (type === 'function' || type === 'symbol') throw new Unserializable(`it holds a ${type}`)
  if (type !== 'object') return { type, value }

  if (state.ancestors.includes(value)) throw new Unserializable('it holds a cycle')
  if (state.ancestors.push(value) > state.depth) {
    throw new Unserializable(`it is nested deeper than ${state.depth}`)
  }
  const tagged = tagContainer(value, state)
  state.ancestors.pop()
  return tagged
}

function tagContainer(value, state) {
  const prototype = Object.getPrototypeOf(value)
  if (prototype === Array.prototype) {
    return { type: 'array', items: Array.from(value, (item) => tag(item, state)) }
  }
  if (prototype !== null && prototype !== Object.prototype) {
    throw new Unserializable(`it holds an instance of ${prototype.constructor?.name || 'a class'}`)
  }
  return {
    type: 'object',
    entries: Object.entries(value).map(([key, item]) => [key, tag(item, state)]),
  }
}

function describeError(error) {
  if (!types.isNativeError(error) && !(error instanceof Error)) {
    return { name: typeof error, message: preview(error) }
  }
  const frames = String(error.stack)
    .split('\n')
    .filter((line) => /^\s+at /.test(line) && !/\[stdin\]|node:internal/.test(line))
  return {
    name: String(error.name),
    message: String(error.message).slice(0, 65_536),
    stack: frames.join('\n').slice(0, 8192),
  }
}

function preview(value) {
  return inspect(value, { breakLength: Infinity, maxStringLength: 320 }).slice(0, 320)
}
