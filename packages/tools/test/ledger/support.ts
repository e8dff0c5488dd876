import { changeSetOf, commitChanges } from '@forge/workspace/changes'
import { scratchWorkspace } from '../support.ts'

/** A scratch workspace whose `commit` writes new contents (`null` deletes) as one batch. */
export function recordedWorkspace(files = {}, settings = {}) {
  const space = scratchWorkspace(files, settings)
  return {
    ...space,
    commit(contents, request = {}, options = {}) {
      const context = space.forge.context(options)
      const changes = changeSetOf(context)
      for (const [file, content] of Object.entries(contents)) {
        if (content === null) changes.remove(file)
        else changes.write(file, content)
      }
      return commitChanges(context, changes, { reason: 'test', ...request })
    },
    /** The `ff_project` payload of a call that must succeed. */
    project: async (args) => (await space.call('ff_project', args)).value.payload,
    /** Every page's value. Each is fetched by a new Forge, and is checked against the budgets. */
    async pages(tool, args, cursorOf = (value) => value.page.nextCursor) {
      const values = []
      let cursor: string | undefined
      do {
        const { isError, value, text } = await space.open().call(tool, { ...args, cursor })
        if (isError || text.includes('cut to fit')) throw new Error(text)
        if (Buffer.byteLength(JSON.stringify(value)) > 12_288) throw new Error('value over budget')
        values.push(value)
        cursor = cursorOf(value)
        if (cursor && !text.includes(cursor)) throw new Error('the text lacks the cursor')
      } while (cursor)
      return values
    },
  }
}

export function lines(count, change = (_) => undefined) {
  return Array.from({ length: count }, (_, at) => `${change(at) ?? `line ${at}`}\n`).join('')
}
