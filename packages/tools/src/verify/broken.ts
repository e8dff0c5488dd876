// What a write broke, as every receipt says it.
import { type Broken, listFindings } from '@forge/workspace/checks'
import type { ToolContext } from '../core/tool.ts'

export function brokenLines(
  { findings, rest }: Broken,
  { person }: ToolContext,
  isWritten = true,
): string[] {
  const verify = person ? 'forge check' : 'verify'
  const lines = [
    findings.length > 0 && listFindings(isWritten ? 'Newly broken:' : 'It would break:', findings),
    rest === 'later' && `Still checking other files and types; ${verify} waits for that.`,
    rest === 'unchecked' && `Other files and types were not checked in full; ${verify} does that.`,
  ]
  return lines.filter((line) => line !== false)
}
