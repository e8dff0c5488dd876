import { badArguments, listThatMayBeEmpty } from '@forge/tools/kit'
import * as z from 'zod'
import { baseTool, demand, jsonResult } from './base-tool.ts'

const planStep = z.object({
  step: z.string(),
  status: z.enum(['pending', 'in_progress', 'completed']),
})

export const updatePlan = baseTool({
  name: 'update_plan',
  description: 'Replace the plan. One step at most is in_progress.',
  schema: z.object({ plan: listThatMayBeEmpty(planStep), explanation: z.string().optional() }),
  run(args, { session, emit }) {
    if (args.plan.filter(({ status }) => status === 'in_progress').length > 1) {
      throw badArguments('At most one step may be in_progress. Mark the others pending.')
    }
    session.plan = args.plan
    emit('plan_updated', args)
    return 'Plan updated'
  },
})

export const newContext = baseTool({
  name: 'new_context',
  description: 'Ask for a new context window.',
  schema: z.object({}),
  run(_, { session, emit }) {
    session.new_context_requested = true
    emit('new_context', {})
    return 'A new context window will start without summarizing conversation history.'
  },
})

export const getContextRemaining = baseTool({
  name: 'get_context_remaining',
  description: 'Report the tokens left in the context window.',
  schema: z.object({}),
  run(_, { session }) {
    const tokens = session.tokens_remaining ?? null
    return jsonResult({ tokens_remaining: tokens, status: tokens === null ? 'unknown' : 'ok' })
  },
})

const question = z.object({
  id: z.string(),
  header: z.string().optional(),
  question: z.string(),
  options: z.array(z.object({ label: z.string(), description: z.string().optional() })).default([]),
})

export const requestUserInput = baseTool({
  name: 'request_user_input',
  description: 'Ask the user questions.',
  schema: z.object({ questions: z.array(question).min(1) }),
  async run({ questions }, call) {
    call.emit('user_input_request', { questions })
    const answers: [string, string][] = []
    for (const { id, header, question: text, options } of questions) {
      const subject = header ? `${header}: ${text}` : text
      answers.push([id, await demand(call, { kind: 'question', subject, options })])
    }
    return jsonResult({ answers: Object.fromEntries(answers) })
  },
})

export const requestPermissions = baseTool({
  name: 'request_permissions',
  description: 'Ask the user for permissions. A grant does not widen the sandbox.',
  schema: z.object({ permissions: z.unknown().optional(), reason: z.string().optional() }),
  async run({ permissions, reason }, call) {
    if (permissions === undefined) throw badArguments('permissions is required; name at least one.')
    call.emit('request_permissions', { permissions, reason })
    await demand(call, { kind: 'permissions', subject: JSON.stringify(permissions), reason })
    return jsonResult({ permissions, scope: 'session' })
  },
})
