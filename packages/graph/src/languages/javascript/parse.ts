import { type ParseResult, type ParserOptions, parseSync, rawTransferSupported } from 'oxc-parser'
import type { Syntax } from './syntax.ts'

/** Parses to an ESTree. Text that nests too deeply ends the process: see `ScriptPool`. */
export function parseScript(text: string, syntax: Syntax): ParseResult {
  return parse(text, syntax, { rawTransfer: rawTransferSupported() })
}

/**
 * Lends `read` a result whose parts are decoded only when touched, which is five times faster when
 * it wants little more than the module record. Its `program` is not quite an ESTree.
 */
export function parseLazily<T>(text: string, syntax: Syntax, read: (result: ParseResult) => T): T {
  const lazy = { experimentalLazy: rawTransferSupported() } as ParserOptions
  const result: ParseResult & { dispose?(): void } = parse(text, syntax, lazy)
  try {
    return read(result)
  } finally {
    result.dispose?.()
  }
}

function parse(text: string, lang: Syntax, options: ParserOptions): ParseResult {
  return parseSync('script', text, {
    lang,
    sourceType: 'unambiguous',
    preserveParens: false,
    ...options,
  })
}
