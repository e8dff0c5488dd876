// Compares what Forge reads from real binaries with binutils and with V8.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Binary, readBinary } from '@forge/wiring'
import type { Bench } from '../bench.ts'
import { debianPackages, npmPackages } from '../packages.ts'

interface Listing {
  exports: string[]
  libraries: string[]
}

/** Between them: 32 and 64 bits, both byte orders, C++ names, forwarders and bare ordinals. */
const ELF = ['libssl3', 'libstdc++6', 'libc6-i386', 'libc6-mips-cross', 'libc6-s390x-cross']
const PE = ['libwine', 'libz-mingw-w64']

export default async function binaries(bench: Bench): Promise<void> {
  compare(
    bench,
    'ELF',
    filesIn(debianPackages(...ELF), /\.so(\.\d+)*$/),
    '`nm -D`, `objdump -p`',
    byNm,
  )
  compare(bench, 'PE', filesIn(debianPackages(...PE), /\.(dll|exe)$/), '`objdump -p`', byObjdump)
  compare(bench, 'WASM', filesIn(npmPackages('tree-sitter-wasms'), /\.wasm$/), 'V8', byEngine)
}

function filesIn(folder: string, pattern: RegExp): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
}

function compare(
  bench: Bench,
  format: string,
  files: string[],
  peer: string,
  list: (file: string) => Listing,
): void {
  let equal = 0
  let exports = 0
  for (const file of files) {
    const ours = sorted(listingOf(readBinary(readFileSync(file))))
    exports += ours.exports.length
    if (isDeepStrictEqual(ours, sorted(list(file)))) equal++
    else console.error(`differs: ${file}`)
  }
  const figure = `${equal} of ${files.length} files (${exports} exports)`
  const met = equal > 0 && equal === files.length
  bench.figure(`${format} exports and libraries equal`, figure, { peer, target: 'all', met })
}

function listingOf({ exports, libraries }: Binary): Listing {
  const words = exports.map(({ name, ordinal, forwarder }) => [name, ordinal, forwarder])
  return { exports: words.map((entry) => entry.join(' ').trim()), libraries }
}

function sorted({ exports, libraries }: Listing): Listing {
  return { exports: exports.toSorted(), libraries: libraries.toSorted() }
}

function output(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' })
}

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, group = '']) => group)
}

function byNm(file: string): Listing {
  const symbols = output(
    'nm',
    '-D',
    '--defined-only',
    '--extern-only',
    '--format=just-symbols',
    file,
  )
  return {
    exports: captured(symbols, /^([^@\n]+)/gm),
    libraries: captured(output('objdump', '-p', file), /NEEDED +(\S+)/g),
  }
}

function byObjdump(file: string): Listing {
  const text = output('objdump', '-p', file)
  const nameTable = text.split('[Ordinal/Name Pointer] Table')[1]?.split('\n\n')[0] ?? ''
  const names = Map.groupBy(nameTable.matchAll(/\[ *(\d+)\].* (\S+)$/gm), ([, index]) => index)
  const addresses = text.matchAll(
    /\[ *(\d+)\] \+base\[ *(\d+)\] \w+ (?:Export RVA|Forwarder RVA -- (.+))/g,
  )
  const exports = [...addresses].flatMap(([, index, ordinal, forwarder]) =>
    (names.get(index)?.map(([, , name]) => name) ?? ['']).map((name) =>
      [name, ordinal, forwarder].join(' ').trim(),
    ),
  )
  return { exports, libraries: captured(text, /DLL Name: (.+)/g) }
}

function byEngine(file: string): Listing {
  const module = new WebAssembly.Module(readFileSync(file))
  return {
    exports: WebAssembly.Module.exports(module).map(({ name }) => name),
    libraries: [...new Set(WebAssembly.Module.imports(module).map((entry) => entry.module))],
  }
}
