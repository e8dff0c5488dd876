import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { assume, has } from '../../../../scripts/platforms/assume.ts'
import { readBinary } from '../../src/index.ts'

const folder = mkdtempSync(join(tmpdir(), 'forge-'))
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 26 })
const bytesOf = (name) => readFileSync(join(folder, name))
const fromSymbols = createRequire(new URL('../../../symbols/package.json', import.meta.url))
const wasm = readFileSync(fromSymbols.resolve('web-tree-sitter/tree-sitter.wasm'))

// GNU's tools make the samples.
beforeAll(() => {
  if (!has('linux')) return
  writeFileSync(
    join(folder, 'a.c'),
    'int first(void) { return 1; }\nint second(void) { return 2; }\n',
  )
  writeFileSync(
    join(folder, 'a.def'),
    'EXPORTS\nfirst @5\nsecond @7 NONAME\nnap = kernel32.Sleep @8\n',
  )
  run('gcc', '-c', '-fPIC', '-fno-ident', '-fno-asynchronous-unwind-tables', 'a.c')
  run('ld', '-shared', '-o', 'a.so', 'a.o')
  run('objcopy', '-O', 'pe-x86-64', '-R', '.note.*', 'a.o', 'a.obj')
  run('ld', '-m', 'i386pep', '--shared', '-o', 'a.dll', 'a.obj', 'a.def')
})
afterAll(() => rmSync(folder, { recursive: true }))

beforeEach(() => assume('linux'))

describe('binaries', () => {
  it('reads the C library as nm and objdump do', () => {
    const libc = run('gcc', '-print-file-name=libc.so.6').trim()
    const { exports, libraries } = readBinary(readFileSync(libc))
    const symbols = run(
      'nm',
      '-D',
      '--defined-only',
      '--format=just-symbols',
      '--without-symbol-versions',
      libc,
    )
    expect(exports.map(({ name }) => name).sort()).toEqual(symbols.trim().split('\n').sort())
    expect(libraries).toEqual(
      [...run('objdump', '-p', libc).matchAll(/NEEDED +(\S+)/g)].map(([, name]) => name),
    )
  })

  it('reads names, bare ordinals and forwarders from a linked DLL', () => {
    expect(readBinary(bytesOf('a.dll'))).toEqual({
      format: 'pe',
      architecture: 'x64',
      libraries: [],
      exports: [
        { name: 'first', ordinal: 5 },
        { name: '', ordinal: 7 },
        { name: 'nap', ordinal: 8, forwarder: 'kernel32.Sleep' },
      ],
    })
  })

  it('reads WebAssembly as the engine does', () => {
    const module = new WebAssembly.Module(wasm)
    const { exports, libraries } = readBinary(wasm)
    expect(exports.map(({ name }) => name)).toEqual(
      WebAssembly.Module.exports(module).map(({ name }) => name),
    )
    expect(libraries).toEqual([
      ...new Set(WebAssembly.Module.imports(module).map((entry) => entry.module)),
    ])
  })

  it('reports a cut file, and survives any damage', async () => {
    for (const whole of [bytesOf('a.so'), bytesOf('a.dll'), wasm]) {
      for (const length of [0, 3, 30, 200])
        expect(readBinary(whole.subarray(0, length)).problem).toBeDefined()
      const place = fc.oneof(fc.nat(600), fc.nat(whole.length - 1))
      const property = fc.property(
        fc.array(fc.tuple(place, fc.constantFrom(0, 1, 0x80, 0xff)), { maxLength: 40 }),
        (changes) => {
          const damaged = Buffer.from(whole)
          for (const [at, byte] of changes) damaged[at] = byte
          expect(readBinary(damaged).exports.length).toBeLessThanOrEqual(20_000)
        },
      )
      await fc.assert(property, { seed: 7, numRuns: 300 })
    }
  })
})
