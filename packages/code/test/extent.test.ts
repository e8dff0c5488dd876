import { createParser } from '@forge/symbols'
import { expect, it } from 'vitest'
import { changesOnlyComments, extentOf } from '../src/problems/extent.ts'

const parser = createParser()

/** `«old|new»` marks the change. */
const sides = (source) => ['$1', '$2'].map((side) => source.replace(/«([^|]*)\|([^»]*)»/, side))

it.each([
  ['its file', 'a.ts', 'export function f(): number {\n  return «1|2»\n}\n'],
  ['its file', 'a.py', 'def f():\n    return «1|2»\n'],
  ['dependants', 'a.ts', 'export function f() {\n  return «1|2»\n}\n'],
  ['dependants', 'a.ts', 'export function f(a: { run(): void }) {\n  return «1|2»\n}\n'],
  ['dependants', 'a.ts', 'export function f(«|n: number»): void {}\n'],
  ['dependants', 'a.ts', 'export const port = «80|8080»\n'],
  ['dependants', 'a.go', 'package a\n\nconst Port = «80|8080»\n'],
  ['dependants', 'a.ts', 'interface A {\n  a: 1\n«|  b: 2\n»}\n'],
  ['dependants', 'a.ts', 'interface A {}\n«|interface A { b: 2 }\n»'],
  [
    'spellers',
    'a.ts',
    'export function a() {}\n«|export function b() {}\n»export function c() {}\n',
  ],
  ['spellers', 'a.py', 'def a(): pass\n«|\ndef b(): pass\n»'],
])('a change that keeps all names breaks %s: %s %j', async (breaks, path, source) => {
  expect(await extentOf(parser, path, ...sides(source))).toMatchObject({ keepsNames: true, breaks })
})

it.each([
  ['a.ts', 'export const «a|b» = 1\n'],
  ['a.ts', '«export |»const a = 1\n'],
  ['a.ts', 'export «default |»function f() {}\n'],
  ['a.ts', 'export const { «a|c», b } = x\n'],
  ['a.ts', 'export const a = 1«, b = 2|»\n'],
  ['a.ts', "import {\n  a,\n«|  b,\n»} from './x'\n"],
  ['a.ts', 'class A {\n  constructor(«readonly |»n: number) {}\n}\n'],
  ['a.ts', 'function a() {}\n«function b() {}\n|»'],
  ['a.js', "const a = require('./«a|b»')\n"],
  ['a.js', "import * as all from './x'\nfunction f() {\n  all.«a|b»()\n}\n"],
  ['a.js', 'const api = {\n  a: 1«, b: 2|»\n}\nmodule.exports = api\n'],
  ['a.py', 'class A:\n    def a(self): pass\n«|class B:\n    n = 1\n»    def b(self): pass\n'],
  ['a.py', 'class A:\n    def a(self):\n        self.«n|m» = 1\n'],
  ['a.go', 'package a\n\nfunc (x «A|B») Run() {}\n'],
])('names may change in %s %j', async (path, source) => {
  expect((await extentOf(parser, path, ...sides(source))).keepsNames).toBe(false)
})

it.each([
  [true, 'a.ts', 'a()\n«|// Why.\n»b()\n'],
  [true, 'a.go', '/*\n * «One|Two».\n */\npackage a\n'],
  [true, 'a.py', 'a()\n«# Why.\n|»b()\n'],
  [false, 'a.ts', 'a()\n«|// »b()\n'],
  [false, 'a.ts', 'const n = 2\n  * «3|x»\n'],
  [false, 'a.ts', 'a()\n«|/*\n»b()\n/* */\n'],
  [false, 'a.js', '/** @type {«string|number»} */\nlet a\n'],
  [false, 'a.py', 'a()\n«|# type: ignore\n»'],
  [false, 'a.go', '«|//go:build linux\n»\npackage a\n'],
])('it is %s that only comments change in %s %j', (expected, path, source) => {
  expect(changesOnlyComments(path, ...sides(source))).toBe(expected)
})
