import { fieldsOf, stringOf } from '../fields.ts'
import type { Notes } from '../notes.ts'
import { DIALECTS, type Todo } from './dialects.ts'
import type { HookEvent } from './event.ts'

/** The agent's whole list after this call, if it is one that keeps the plan. */
export function todosAfter(
  { host, tool, input, session, payload }: HookEvent,
  notes: Notes,
): Todo[] | undefined {
  const { plans } = DIALECTS[host]
  const given = Object.hasOwn(plans, tool) && plans[tool]?.(input, fieldsOf(payload.tool_response))
  if (!given) return undefined
  if (Array.isArray(given)) return given

  const name = `tasks of ${session}`
  notes.add(name, given)
  const tasks = new Map<unknown, Todo>()
  for (const { id, content, status } of notes.read(name)) {
    const earlier = tasks.get(id)
    tasks.set(id, {
      content: stringOf(content) ?? earlier?.content ?? '',
      status: stringOf(status) ?? earlier?.status ?? 'pending',
    })
  }
  return [...tasks.values()].filter(({ status }) => status !== 'deleted')
}
