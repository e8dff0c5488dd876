import type { Settings } from '@forge/workspace'
import * as z from 'zod'
import type { Form } from '../core/arguments.ts'
import { badArguments } from '../core/error.ts'
import { asTyped, countedFromOne, fileText } from '../core/parameters.ts'
import type { Remedies } from '../core/remedies.ts'
import { type Fields, isBlank } from '../core/repair.ts'
import { defineTool } from '../core/tool.ts'
import { evalParameters } from '../eval/parameters.ts'

const step = z.strictObject({
  op: z.enum(['target', 'insert', 'replace', 'delete']).optional(),
  find: asTyped().optional(),
  replaceWith: fileText().optional(),
  inline: z.boolean().optional(),
  after: z.int().min(0).optional(),
  start: countedFromOne().optional(),
  end: countedFromOne().optional(),
  text: fileText().optional(),
  expect: z.string().optional(),
})

/** What every write may carry beside its reason. */
export const writeParameters = {
  projectId: z.string().optional(),
  taskId: z.string().optional(),
  snapshotId: z.string().optional(),
}

/** For a symbol that cannot be used, `wayRound` names the way by text or by lines. */
export function symbolRemedies(wayRound: string): Remedies {
  const codes = [
    ...['UNSUPPORTED_LANGUAGE', 'SOURCE_TOO_LARGE', 'TOO_COMPLEX', 'GRAMMAR_UNAVAILABLE'],
    ...['UNCLEAN_SYMBOL', 'SHARED_DECLARATION', 'LISTED_MEMBER'],
  ]
  const remedies = Object.fromEntries(codes.map((code) => [code, wayRound]))
  return { ...remedies, UNKNOWN_SYMBOL: 'ff_symbols lists them all.' }
}

function schemaFor(allowEval: boolean) {
  return z.object({
    action: z.enum(allowEval ? ['edit', 'verify', 'eval'] : ['edit', 'verify']).default('edit'),
    path: z.string().optional(),
    reason: z.string().optional(),
    find: asTyped().optional(),
    replaceWith: fileText().optional(),
    replaceAll: z.boolean().default(false),
    steps: z.array(step).max(50).optional(),
    patch: asTyped().optional(),
    match: z.enum(['block', 'literal']).default('block'),
    sourceSymbol: z.string().optional(),
    edit: z.enum(['replace', 'delete', 'insert_before', 'insert_after']).optional(),
    content: fileText().optional(),
    includeLeadingComment: z.boolean().optional(),
    encoding: z.string().optional(),
    ticket: z.string().optional(),
    choice: z.string().optional(),
    receipt: z.enum(['summary', 'diff']).default('summary'),
    revertOnSyntaxError: z.boolean().default(false),
    verify: z.array(z.enum(['bridge', 'ipc', 'imports', 'syntax', 'types'])).optional(),
    batch: countedFromOne().optional(),
    since: z.int().min(0).optional(),
    ...writeParameters,
    ...evalParameters,
  })
}

export type EditArguments = z.output<ReturnType<typeof schemaFor>>
export type StepArguments = z.output<typeof step>

const EVAL_NAMES = Object.keys(evalParameters)
const EVERY_EDIT = [
  ...['action', 'path', 'reason', 'encoding', 'receipt', 'revertOnSyntaxError', 'verify'],
  ...Object.keys(writeParameters),
]

/** Defaults that the schema does not state, which are filler where they do not belong. */
const DEFAULTS: Fields = { includeLeadingComment: true, args: '[]', kwargs: '{}', timeoutMs: 5000 }

function formOf(fields: Fields): Form {
  const ignores = Object.keys(DEFAULTS).filter((name) => fields[name] === DEFAULTS[name])
  const form = (name: string, accepts: string[]) => ({ name, accepts, ignores })
  if (fields.action === 'verify')
    return form('action "verify"', ['action', 'batch', 'since', 'path', 'verify'])
  if (fields.action === 'eval') {
    return form('action "eval"', ['action', 'path', 'sourceSymbol', ...EVAL_NAMES])
  }
  if ('ticket' in fields) return form('A ticket reply', ['action', 'ticket', 'choice', 'receipt'])
  if (!isBlank(fields.patch)) return form('A patch', [...EVERY_EDIT, 'patch'])
  if ('steps' in fields && !isBlank(fields.steps)) {
    return form('An edit with steps', [...EVERY_EDIT, 'steps', 'match'])
  }
  if ('sourceSymbol' in fields) {
    const content = fields.edit === 'delete' ? [] : ['content']
    const own = ['sourceSymbol', 'edit', ...content, 'includeLeadingComment']
    return form(fields.edit === 'delete' ? 'Deleting a symbol' : 'A symbol edit', [
      ...EVERY_EDIT,
      ...own,
    ])
  }
  if (!isBlank(fields.content) && isBlank(fields.find))
    throw badArguments('content needs sourceSymbol and edit. ff_file creates a whole file.')
  const own = ['find', 'replaceWith', 'replaceAll', 'match', 'steps']
  return form('An edit without sourceSymbol or ticket', [...EVERY_EDIT, ...own])
}

const DESCRIPTION =
  'Edit one file: {path, reason, find, replaceWith}; white space slips are forgiven. ' +
  'Or steps, each against the file as it was: {find, replaceWith}, {after, text}, ' +
  '{start, end, text}, {op:"delete", start, end}; expect (that line\'s text) corrects drift. ' +
  'Or {sourceSymbol, edit, content}. Many files: {patch, reason}, a unified diff, "*** Begin Patch" ' +
  'or SEARCH/REPLACE blocks. verify lists all that the session broke'

const REMEDIES: Remedies = {
  ...symbolRemedies('Use a text edit: find and replaceWith.'),
  ENOENT: 'Check the path, or create it with ff_file.',
  SYNTAX_ERROR:
    'Mend the new text; content is a whole declaration. A plain text edit may break syntax.',
}

export function editTool({ allowEval }: Settings) {
  return defineTool({
    name: 'ff_edit',
    description: `${DESCRIPTION}${allowEval ? '; eval runs sourceSymbol' : ''}.`,
    schema: schemaFor(allowEval),
    access: 'write',
    runsCode: allowEval,
    remedies: REMEDIES,
    unlisted: ['since', ...(allowEval ? [] : EVAL_NAMES)],
    formOf(fields) {
      if (fields.action !== 'eval' || allowEval) return formOf(fields)
      throw badArguments(
        'action "eval" runs code, and is off. The user turns it on with --allow-eval.',
      )
    },
    load: async () => (await import('./handler.ts')).handleEdit,
  })
}
