// What is attached to a declaration and changes its meaning: decorators, and directives in comments.

import type { CodeSymbol } from '@forge/symbols'
import type { Parsed } from '../parsed.ts'
import { type SymbolSpan, withoutComments } from './span.ts'

/** A comment line that a compiler, linter or formatter reads. The group is its name. */
const DIRECTIVE =
  /^\s*(?:\/\/(go:\w+|export(?= )|nolint|lint:\w+|line(?= ))|(?:\/\/|\/\*|#|--)\s*(@ts-[a-z-]+|[#@]__[A-Z_]+__|[a-z]+(?:-[a-z]+)*-(?:disable|ignore)[\w-]*|(?:istanbul|[cv]8) ignore|\+[a-z][\w-]*:[\w:-]+|noqa|nosec|NOSONAR|nosemgrep|\$Flow\w+|@phpstan-\w+|@psalm-suppress|-@diagnostic|ignore(?=:)|cppcheck-suppress|ReSharper|NOLINT\w*|noinspection|shellcheck|(?:pylint|type|pragma|fmt|swiftlint|rubocop|phpcs|luacheck):))/

/** `@name`, `#[name]`, and `[Name]` or `[[name]]` at the start of a line. */
const DECORATOR = /(?:@(?!interface\b)[\w.]+|#\[[\w:\\]+|(?<=^\s*)\[\[?[\w.:]+(?=[\](,])).*/gm

/** Sorbet's `sig`, and Phoenix's `attr` and `slot`. */
const DECORATING_CALL = /^ *(?:sig(?=(?:\(.*\))? *(?:\{|do\b))|(?:attr|slot)[ (]:\w+)/gm

/** A comment line that switches a linter or formatter off from here on. */
const MUTING =
  /^\s*(?:\/\/|\/\*(?=.*\*\/\s*$)|#)\s*(?:\w+lint-disable(?!-)|\w+:disable |[\w-]+-ignore-start|NOLINTBEGIN|(?:clang-format|fmt:) off)/

const nameOfDirective = (line: string) => DIRECTIVE.exec(line)?.slice(1).find(Boolean)

/** The directive lines of a symbol's leading comment that `content` has no directive like. */
export function directivesLacking({ text }: Parsed, symbol: CodeSymbol, content: string): string[] {
  const kept = new Set(content.split('\n').map(nameOfDirective))
  const isWhole = (line: string) => !line.startsWith('/*') || line.endsWith('*/')
  return text
    .slice(symbol.commentFrom ?? symbol.from, symbol.from)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => DIRECTIVE.test(line) && isWhole(line) && !kept.has(nameOfDirective(line)))
}

/** The decorators and attributes of a symbol that `content` has none like. */
export function decoratorsLacking(parsed: Parsed, symbol: CodeSymbol, content: string): string[] {
  const namesIn = (code: string) => code.match(/(?:@|#\[|\[\[?)[\w.:\\]+/g) ?? []
  const header = withoutComments(parsed, symbol.from, symbol.nameFrom)
  const left: string[] = [...namesIn(content)]
  const calls = (code: string) => new Set(code.match(DECORATING_CALL)?.map((each) => each.trim()))
  const lostCalls = [...calls(header)].filter((call) => !calls(content).has(call))
  const lost = (header.match(DECORATOR) ?? []).flatMap((line) => {
    // A string among a decorator's arguments may hold an `@` too.
    const names = namesIn(line.replace(/\(.*\)/, '()'))
    const gone = names.filter((name) => !left.includes(name) || !left.splice(left.indexOf(name), 1))
    if (gone.length === 0) return []
    return names.length === 1 && /^\S+$|[)\]]$/.test(line) ? line : gone
  })
  return [...lostCalls, ...lost]
}

/** A symbol's first line, or that of the muting above it. Before a file's first symbol, one may be meant for all. */
export function startWithMuting({ lines, symbols }: Parsed, { start }: SymbolSpan): number {
  if (!symbols.some(({ endLine }) => endLine < start)) return start
  let line = start
  while (line > 1 && MUTING.test(lines.textOf(line - 1))) line--
  return line
}
