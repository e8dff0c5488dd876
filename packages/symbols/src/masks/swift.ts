// Valid Swift that the grammar lacks. Each rewrite keeps what is declared, and every offset.
import { blank, blankModifier, firstBranches } from './blank.ts'

const NAME = (text: string) => '_'.repeat(text.length)

export function maskSwift(text: string): string {
  return firstBranches(text, (branch) => branch.split('{').length === branch.split('}').length)
    .replace(/^[ \t]*#(?:if|elseif|else|endif|warning|error)\b.*/gm, blank)
    .replace(
      /\b(?:unsafe|sending)(?= +[\w(&[.@])|(?<=: )isolated(?= +[\w(])|\bawait(?= +[\w(.])|(?<=\blet \w+ = )try[?!]?(?= [^\n]*\{$)/gm,
      blank,
    )
    .replace(/\bnonisolated\(nonsending\)|\bisolated(?= deinit)/g, blankModifier)
    .replace(/(?=\()(?<=(?:[(,:=]|\breturn|\bin|\?\?)\s*)\(\)(?!\s*(?:->|async|throws))/g, NAME)
    .replace(/(?<=\w)\$|#(?=_\w|isolation\b)/g, NAME)
    .replace(/(?<=[[(]|, | {2})~(?=\w)|@_\w+(?= [\w_]+[ :])/g, blank)
    .replace(/(?<=\(|, )_(?=: [^\n]*\) (?:async |throws )*->)/g, 'a')
    .replace(/^([^/\n]*\btypealias .*?\s)(where .*)/gm, (_, head, clause) => head + blank(clause))
    .replace(/(?<=\bwhere)\s+|(?=\n)(?<=, *)\s+(?=[\w.]+ == )/g, (gap) => ' '.repeat(gap.length))
    .replace(/(?<=\bfor \w+ in )repeat each\b/g, blank)
    .replace(/\\\.(?=[[!])/g, NAME)
    .replace(/(?=\/)(?<=[(,:]\s*)\/(?=[A-Z][\w.]*\s*[,)\]])/g, blank)
    .replace(/\?\?(?<=\bas\? (?:[\w.]+|\[.{1,80}\]) \?\?)/g, '+ ')
    .replace(/;(?<=\bcase .{0,300})(?=.*\bfallthrough\b)/g, '\n')
    .replace(/,(?<=(?:\bcatch|\bcase) [\w.]+,)(?=\s*(?:\/\/.*\s*)?[)\]])/g, blank)
    .replace(/,(?=\s*[)>]\s*[{\n)])/g, blank)
}
