import { describe, expect, it } from 'vitest'
import { graphOf } from './support.ts'

/** «Statements» and ‹specifiers›, each once in the order of the file's references. */
const SAMPLES = {
  'a.ts': `/* é😀 */ «import a, { b } from '‹./b›';»
«export { c, d } from "‹./c›";» «export * from '‹./c›'»
const skipped = ['é', 1,
  2]
function f() { skip(); return «require('‹./d›')» }
const e = await «import('‹./e›')», g = «require(‹name›)»
type T = «import('‹./t›')».T
«import h = require('‹h›')»
«declare module '‹m›' { interface A {} }»`,
  'broken.js': "let x = ;\n«import a from '‹./a›'»\n",
  'a.html': `<p>é</p>\n«<script data-src=no src="‹a.js›">»</script>\n«<script src=‹b.js›>»</script>
<script type=module>\n«import '‹./c.js›'»</script>`,
  'a.py': "# é\n«import ‹a.b› as c»\n«from ‹..d› import (e,\n  f)»\n«__import__('‹g›')»\n",
  'a.rs': `«mod ‹a›;»\n«pub use ‹crate::a::{b, c}›;»\nconst S: &str = «include_str!("‹s.txt›")»;
m! { «mod ‹hidden›;» }`,
  'a.go': 'package a\nimport (\n\t«"‹fmt›"»\n\t«x "‹a/b›"»\n)\n',
  'a.cpp': '// é\n«#include "‹a.h›"» // a.h\n  «# include <‹e›>»\n«import ‹m›;»\n',
  'A.java': 'package p;\n«import ‹a.B›;»\n«import static ‹a.C.*›;»\nclass A {}\n',
  'a.cs': '// é\n«using ‹A.B›;»\n«using B = ‹A.B›;»\n',
  'a.kt': '// é\n«import ‹a.B› as C»\n',
  'a.php': "<?php // é\n«use ‹A\\B›;»\n«require __DIR__ . '‹/c.php›'»;\n",
  'a.rb': "# é\n«require_relative '‹a›'»\n",
  'a.swift': '// é\n«@testable import ‹A›»\n',
  'a.dart': "// é\n«import '‹a.dart›' show b;»\n",
  'a.mdx': "# é\n\n«import a from '‹./a›'»\n",
  'a.lua': '-- é\nlocal a = «require("‹a.b›")»\n«pcall(require, "‹c›")»\n',
}

describe.each([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, encode) => {
  it.each(Object.entries(SAMPLES))('places each import of %s', async (path, marked) => {
    const text = marked.replace(/[«»‹›]/g, '')
    const graph = await graphOf({ [path]: encode(text) })
    const found = graph.facts(path).references.flatMap(({ at }) => (at ? [at] : []))
    const written = found.map(
      ([from, to, start, end]) =>
        `«${text.slice(start, from)}‹${text.slice(from, to)}›${text.slice(to, end)}»`,
    )
    expect(written.sort()).toEqual(marked.match(/«[^»]*»/g).sort())
  })
})
