// Rarer valid forms of C and C++ that the grammars lack. They are tried on a file that has flaws.
import { blank } from './blank.ts'

const MACRO = String.raw`_*[A-Z][A-Z\d_]{2,}`
/** `STACK_OF(X509) *chain`, `(WINAPI *call)(`, and `namespace std VISIBLE(default)`. */
const MACRO_IN_TYPE = new RegExp(
  [
    String.raw`\(\w+\)(?<=\b[A-Z]\w+\(\w+\))(?= \**[a-z]\w*[,;)])`,
    String.raw`(?<=\(\s?)(?:${MACRO}|\w*(?:cdecl|call))(?= (?:\*\s?)?\w*\)\s*\()`,
    String.raw`(?<=\bnamespace \w+ )${MACRO}(?:\(\w*\))?`,
    String.raw`(?<=\bstatic )\w+_(?:unused|inline)(?= +\w+[ *]+\w)`,
  ].join('|'),
  'g',
)

const MACRO_CALL = new RegExp(String.raw`\b${MACRO}\([^()"]*\)`, 'g')
const OPERATOR_ARGUMENT = /(?<=[(,] ?)[-+*/%^|&<>=!]{1,3}(?= ?[,)])/g

export function retryC(text: string): string {
  return text
    .replace(MACRO_IN_TYPE, blank)
    .replace(MACRO_CALL, (call) => call.replace(OPERATOR_ARGUMENT, (one) => '0'.repeat(one.length)))
    .replace(/\boffsetof\((struct )?/g, (_, tag = '') => `OFFSETOF(${blank(tag)}`)
    .replace(/^[ \t]+(?!default|public|private|protected)\w+\s*: ?\d+;/gm, blank)
    .replace(/\b[A-Z]+_DEPRECATED\w*\((?:"[^"\n]*"|[^"()])*\)/g, blank)
    .replace(/(?<=\b__builtin_available\()[^()]*/g, blank)
    .replace(/(?<=\bif )\w*likely(?=\()|\b__volatile\b|(?<=\w )__free\(\w+\)/g, blank)
}

/** Member pointers, operators that are called by name, defaults in braces, and forms of templates. */
export function retryCpp(text: string): string {
  return retryC(text)
    .replace(/\btypename(?= [\w:]+(?:<[^;\n]*>)?::(?:template )?\w+(?:<[^;\n]*>)?[({])/g, blank)
    .replace(/\b[A-Z]\w*::(?=\*)|(?<=->|\w\.)\*(?=\w)|(?<=\bnew )const\b/g, blank)
    .replace(
      /\boperator(?<=(?:->|\.|return [&*]?\(?|[(,] ?[&*]|^ +)operator)(?:->|<<|>>|\(\)|\[\]|[*!=+-]{1,2})(?=\(.*\)[;>])/gm,
      (call) => '_'.repeat(call.length),
    )
    .replace(/^[\f \t]*template (?:class|struct) [^;{}]*>;/gm, blank)
    .replace(/(?<=\btypename \w+ )= (?:const [\w:]+&|void\(\))/g, blank)
    .replace(/(?<=[\w&])\s+[A-Z]+_ATTRIBUTE_[A-Z_]+(?=\))/g, blank)
    .replace(/(?<=\w )= \{[^{};]*\}(?=[,)])|= delete(?=;)/g, blank)
    .replace(/\bdecltype(?=\(.*\) ?\{\})/g, 'DECLTYPE')
    .replace(/(?<=: DECLTYPE)\(.*\)(?= \{\})|(?<=DECLTYPE\(.*\))\{\}/g, blank)
}
