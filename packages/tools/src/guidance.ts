/** Each line goes from a task to a tool, and is shown only if the tools that it needs are offered. */
const LINES: readonly { needs: string[]; unless?: string; text: string }[] = [
  {
    needs: ['ff_read'],
    text: 'Read a known symbol directly, with no outline first: ff_read path#Symbol.',
  },
  {
    needs: ['ff_file'],
    unless: 'ff_read',
    text: 'Read known symbols directly, with no outline first: ff_file action "read".',
  },
  {
    needs: ['read'],
    unless: 'ff_file',
    text: 'Read a known symbol directly, with no outline first: read path#Symbol.',
  },
  { needs: ['read', 'glob', 'grep'], text: 'For plain cases use read, glob and grep.' },
  { needs: ['ff_symbols'], text: 'Find a definition or its uses: ff_symbols.' },
  { needs: ['ff_trace'], text: 'See what a change reaches: ff_trace.' },
  { needs: ['ff_edit'], text: "Put a file's independent changes in one ff_edit call." },
  { needs: ['ff_refactor'], text: 'Rename, move or replace across files: ff_refactor.' },
  { needs: ['ff_rollback'], text: 'Undo any recorded write: ff_rollback.' },
  { needs: ['ff_project', 'todo_write'], text: 'todo_write plans are in ff_project already.' },
  { needs: ['ff_edit', 'read'], text: 'Changing tools grants no extra access.' },
]

/** The standing guidance for a model that sees the tools named, a host's own among them. */
export function guidanceFor(tools: readonly string[]): string {
  const sees = (tool: string | undefined) => tool !== undefined && tools.includes(tool)
  return LINES.filter(({ needs, unless }) => needs.every(sees) && !sees(unless))
    .map(({ text }) => text)
    .join('\n')
}
