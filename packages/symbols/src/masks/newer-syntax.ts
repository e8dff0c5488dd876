// Valid syntax that a grammar lacks. Names and signatures are read from the real text.

import { blank, blankModifier, firstBranches } from './blank.ts'
import { PYTHON_TOKEN } from './python-tokens.ts'

/** Makes a name of a word that the grammar reserves. */
const upper = (word: string) => word.toUpperCase()

/** In a type without semicolons, the grammar takes `<T>(…): R` for part of the line before. */
const GENERIC_CALL_SIGNATURE =
  /(?<=[\w\])]|[^=]>)(\n(?:[ \t]*\/\*\*(?:[^*]|\*(?!\/))*\*\/\n)?[ \t]*)[ \t](?=<(?:const )?[A-Z\n])/g

export function maskTypeScript(text: string): string {
  return text
    .replace(/\bimport\((['"])[\w@./:-]*\1\)(?=[.>])/g, (type) => '_'.repeat(type.length))
    .replace(/(?<=\bexport )type(?= \*)|(?<=\bimport )defer(?= \*)/g, blank)
    .replace(/\b(?:in out|in|out)(?<=[<,]\s*[a-z ]+)(?= [A-Z]\w*(?:[,>\n]| extends | = ))/g, blank)
    .replace(/(?<=^export .* from ['"].*['"] )with \{.*\}/gm, blank)
    .replace(GENERIC_CALL_SIGNATURE, '$1;')
}

/** `macro name(…) { … }` is read as a function. */
const RUST_MACRO =
  /^([ \t]*)(pub(?:\(\w+\))? )?macro( \w+)(?=\s*[({])([\s\S]{3,}?(?:\) \{.*\}$|^\1\}+))/gm

export function maskRust(text: string): string {
  return text
    .replace(/\bunsafe(?= extern(?: "[\w-]+")? \{)|\bsafe(?= fn | static )/g, blankModifier)
    .replace(/\[const\]|~const\b|\bconst(?= [\w:]+(?:<.*>)? for )/g, blank)
    .replace(
      RUST_MACRO,
      (_, indent, visibility = '', name, rest) =>
        `${indent}${visibility}fn   ${name}${'(){'.padEnd(rest.length - 1)}}`,
    )
    .replace(/\b(?:auto|const)(?= (?:unsafe )?(?:trait |impl\b))/g, blankModifier)
    .replace(/\bpub(?:\([\w: ]+\))?(?= type \w+;)/g, blankModifier)
    .replace(/(?<=&)raw\b(?! const| mut)|\b(?:str|char|bool|[iuf]\d+|try)(?=![([{])/g, upper)
}

/** `new` takes an expression since Go 1.26, as any other function does. */
export function maskGo(text: string): string {
  return text.replace(/\bnew(?=\((?:["\d&-]|(?!func\b|struct\b|interface\b)[\w.]+[({]))/g, 'NEW')
}

/** Defaults of type parameters, since Python 3.13, and less indented lines inside brackets. */
export function maskPython(text: string): string {
  return joinBracketedLines(text).replace(
    /^\s*(?:class|def|async def|type) \w+\[.*?\](?=[(:]| =)/gm,
    (head) => head.replace(/ ?= ?/g, (equals) => ':'.padEnd(equals.length)),
  )
}

function joinBracketedLines(text: string): string {
  let depth = 0
  const joined = text.replace(PYTHON_TOKEN, (token) => {
    if (/^[([{]$/.test(token)) depth++
    if (/^[)\]}]$/.test(token)) depth--
    return depth > 0 && /^[#\n]/.test(token) ? ' '.repeat(token.length) : token
  })
  return depth === 0 ? joined : text
}

/** `onTap!()`, labels, and a member of a function literal. */
export function maskDart(text: string): string {
  return text
    .replace(/(?<=[\w)\]])!(?=\()/g, ' ')
    .replace(
      /(?<=^[ \t]*)(?!default)\w+:(?=\s*(?:\{\n|(?:while|for|switch) \(|do \{))/gm,
      (label, at: number) =>
        /[;{}]\s*(?:\/\/.*\s*)*$/.test(text.slice(Math.max(0, at - 400), at))
          ? blank(label)
          : label,
    )
    .replace(/(?<=^[ \t]*\})\.\w+(?=[,;])/gm, blank)
}

const SCALA_TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'\\?.'|[(){}\n]/g

/** `()` as a pattern, trailing commas, and the blocks that the grammar sees inside parentheses. */
export function maskScala(text: string): string {
  const open: string[] = []
  return text
    .replace(/(?=\()(?<=(?:\bcase|[(,])\s*)\(\)(?=\s*[,)])/g, '__')
    .replace(/,(?=[ \t]*\n\s*[)\]}])/g, blank)
    .replace(/\b\d(?=\d*\.[a-z]{2})/g, 'n')
    .replace(/(?<=\{\s{1,40})\w+: [\w.]+ =>(?=\s*\})|\berased(?= )/g, blank)
    .replace(/\bextension(?=[.,):]| =)/g, upper)
    .replace(/^([ \t]*(?:\w+ )*given .*) with \{/gm, '$1=new A{')
    .replace(SCALA_TOKEN, (token) => {
      if (token === '(' || token === '{') open.push(token)
      if (token === ')' || token === '}') open.pop()
      return open.at(-1) === '(' && /^(?:\n|\/\/)/.test(token) ? ' '.repeat(token.length) : token
    })
}

/** Zig 0.15 freed some keywords, and lists an `asm`'s clobbers in a struct. */
export function maskZig(text: string): string {
  return text
    .replace(/\b(?:async|await|usingnamespace)\b(?=\s*[:(,.;)=])/g, upper)
    .replace(/(?=\.)(?<=:\s*)\.\{(?:\s*\.[\w@"]+ = true,?)*\s*\}(?=\s*\))/g, blank)
    .replace(/(?<=\{ )error\{\w+\}(?= \})/g, (set) => '_'.repeat(set.length))
}

/** A conditional in the middle of a statement is read as its first branch. */
export function maskCSharp(text: string): string {
  return firstBranches(text, (branch, at) => {
    const startsStatement = /[;{}\]]\s*$|\/\/.*\s*$/.test(text.slice(Math.max(0, at - 200), at))
    return startsStatement && /[;}]\s*$/.test(branch) && !/^\s*case /.test(branch)
  })
}

/** The grammar knows no exponent with a plus sign, and no trailing comma. */
export function maskJson(text: string): string {
  return text.replace(/(?<=\d[eE])\+(?=\d)/g, '-').replace(/,(?=(?:\s|\/\/.*\n)*[\]}])/g, ' ')
}

/** The actions of a template, such as a Helm chart's. */
export function maskYaml(text: string): string {
  return text
    .replace(/^[ \t]*(?:(?:\{\{(?:(?!\}\}).)*\}\}|\{%.*%\})[ \t]*)+$/gm, blank)
    .replace(/\{\{.*?\}\}/g, (action) => '_'.repeat(action.length))
}

/** Arithmetic, tests and substrings that hold a variable, extended globs, and `for name do`. */
export function maskBash(text: string): string {
  return text
    .replace(/(?<=\(\()[^()\n;]*\$\w[^()\n;]*(?=\)\))/g, (sum) => '0'.padEnd(sum.length))
    .replace(/(?<=\s)\[( [^[\]\n]* )\](?=[;\s])/g, ':$1 ')
    .replace(/(?<=\$\{[\w@*]+):[\w$:+ -]+(?=\})/g, (range) => '_'.repeat(range.length))
    .replace(/(?<=\bfor \w+) (?=do\b)/g, ';')
    .replace(/[?*+@!]\((?:[^()\s]|\([^()\s]*\))+\)/g, (glob) => '_'.repeat(glob.length))
    .replace(/\$\(\s+\)/g, (nothing) => '_'.repeat(nothing.length))
}
