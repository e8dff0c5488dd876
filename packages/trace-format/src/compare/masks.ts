const PROCESS_FIELD =
  /((?:^\s*|[{,] ?)"(?:ts|chunk_id|wall_time_seconds|session_id)": ?)("[^"]*"|[\d.e+-]+)/gm
const TIME = /\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z?/g
/** Durations, and the lengths of texts that hold ids or durations. JSON may stand inside JSON. */
const MEASURE = /("(?:durationMs|totalChars)\\?": ?)[\d.]+|^(\[)\d+-\d+ of \d+(?=; )/gm
/** A host's own write replays as a base tool's, which gives the ledger another reason. */
const WRITE_REASON = /^(b\d+ .*?: )(?:built-in (?:edit|write)|(?:Edit|Write) \S+)$/
/** A trace has no prompts, so its replay has no turns. */
const TURN = /^(b\d+ \S+ \w+ by \S+) in turn \d+/
/** Not the changed lines of a diff, which are a file's content. Forge indents its own by two. */
export const OWN_LINE = /^(?![-+]| [^ ]).+/gm

/** Tools that show files or a command's output, where whatever looks like a time is content. */
const QUOTING_TOOLS = /^(?:Read|Bash|shell_command|Glob|ff_(?:read|file|grep|symbols))$/
/** `Grep` promises no order, and `ff_find` ranks by how recently files were used. */
const UNORDERED_TOOLS = /^(?:Grep|ff_find)$/

/** A slow check of a write is told at the top of a later result, and a quick one in its receipt. */
const LATE_CHECKS =
  /^(?:Batch \d+ (?:also broke:(?:\n {2}(?:.+?:\d+\?? |\+\d+ more).*)+|was not checked in full;.*)\n)+/
const RECEIPT_CHECKS =
  /\n(?:(?:Newly broken|It would break):(?:\n {2}(?:.+?:\d+\?? |\+\d+ more).*)+|(?:Still checking other|Other) files and types\b.*)/g

function withoutChecks(tool: string, text: string): string {
  const own = text.replace(LATE_CHECKS, '')
  return /^ff_(?:edit|file|refactor|rollback)$/.test(tool) ? own.replace(RECEIPT_CHECKS, '') : own
}

/** A result's text without what may differ between two correct runs. */
export function comparable(tool: string, whole: string): string {
  const text = tool.startsWith('ff_') ? withoutChecks(tool, whole) : whole
  if (UNORDERED_TOOLS.test(tool)) return text.split('\n').sort().join('\n')
  if (QUOTING_TOOLS.test(tool)) return text
  if (!tool.startsWith('ff_')) return text.replace(PROCESS_FIELD, '$1"…"')
  return text.replace(OWN_LINE, (line) => {
    const measured = line
      .replace(MEASURE, '$1$2…')
      .replace(TURN, '$1')
      .replace(WRITE_REASON, '$1<write>')
    // What an evaluated function returns is content, too.
    return tool === 'ff_edit' ? measured : measured.replace(TIME, '<time>')
  })
}
