// Valid Swift that the grammar lacks. Each rewrite keeps what is declared, and every offset.
import { blank, blankModifier, firstBranches } from './blank.ts'

const NAME = (text: string) => '_'.repeat(text.length)

export function maskSwift(text: string): string {
  return firstBranches(text, (branch) => branch.split('{').length === branch.split('}').length)
    .replace(/^[ \t]*#(?:if|elseif|else|endif|warning|error)\b.*/gm, blank)
    .replace(
      /\b(?:unsafe|sending)(?= +[\w(&[.@])|(?<=: )isolated(?= +[\w(])|\bawait(?= +[\w(.])/g,
      blank,
    )
    .replace(/\bnonisolated\(nonsending\)|\bisolated(?= deinit)/g, blankModifier)
    .replace(/(?=\()(?<=(?:[(,:=]|\breturn|\bin|\?\?)\s*)\(\)(?!\s*(?:->|async|throws))/g, NAME)
    .replace(/(?<=\w)\$|#(?=_\w)/g, NAME)
    .replace(/\\\.(?=\[)/g, NAME)
    .replace(/(?=\/)(?<=[(,:]\s*)\/(?=[A-Z][\w.]*\s*[,)\]])/g, blank)
    .replace(/(?<=\bas\? [\w.]+ )\?\?/g, '+ ')
    .replace(/;(?<=\bcase .{0,300})(?=.*\bfallthrough\b)/g, '\n')
    .replace(/,(?<=(?:\bcatch|\bcase) [\w.]+,)(?=\s*(?:\/\/.*\s*)?[)\]])/g, blank)
    .replace(/,(?=\s*[)>]\s*[{\n)])/g, blank)
}
