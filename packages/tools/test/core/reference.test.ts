// docs/reference/tool-reference.md is this test's snapshot. `pnpm run reference` writes it anew.
import { expect, it } from 'vitest'
import * as z from 'zod'
import { toolsFor } from '../../src/catalog.ts'
import { readSettings } from '../../src/index.ts'

const MANUAL = {
  ff_find: 'search',
  ff_grep: 'search',
  ff_symbols: 'symbols',
  ff_read: 'editing',
  ff_trace: 'graph',
  ff_edit: 'editing',
  ff_file: 'editing',
  ff_refactor: 'refactoring',
  ff_history: 'ledger',
  ff_rollback: 'ledger',
  ff_project: 'projects',
}

const HEADING = `# Tool reference

Generated from the schemas by \`pnpm run reference\`. Each description is the one that a model sees.
[Rules for every tool](tools.md) covers paths, paging, errors and argument repair.
`

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ')
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ')
  return schema.type === 'array' ? `list of ${typeOf(schema.items)}` : schema.type
}

function rulesOf(schema, required) {
  const least = schema.minimum ?? schema.minItems
  const most = schema.maximum ?? schema.maxItems ?? schema.maxLength
  return [
    required && 'required',
    schema.default !== undefined && `default \`${schema.default}\``,
    Number.isSafeInteger(least - 1) && `at least ${least}`,
    Number.isSafeInteger(most + 1) && `at most ${most}`,
  ]
    .filter(Boolean)
    .join(', ')
}

function rowsOf({ properties = {}, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, schema]) => [
    `| \`${prefix}${name}\` | ${typeOf(schema)} | ${rulesOf(schema, required.includes(name))} | ${schema.description ?? ''} |`,
    ...rowsOf(schema.items?.anyOf?.at(-1) ?? schema.items ?? {}, `${name}[].`),
  ])
}

function sectionOf(tool) {
  const page = `${MANUAL[tool.name]}.md`
  return [
    `## \`${tool.name}\`\n`,
    `> ${tool.description.replaceAll('<', '\\<').replaceAll('*', '\\*')}\n`,
    `${tool.access === 'read' ? 'Reads only' : 'Writes'}. What it does and returns: [${page}](${page}).\n`,
    '| Parameter | Type | Rules | Note |\n|---|---|---|---|',
    ...rowsOf(z.toJSONSchema(tool.schema, { io: 'input' })),
    '',
  ].join('\n')
}

it('the reference in the manual is that of the schemas', async () => {
  const tools = toolsFor(readSettings({}, { allowEval: true }))
  const reference = [HEADING, ...tools.map(sectionOf)].join('\n')
  await expect(reference).toMatchFileSnapshot('../../../../docs/reference/tool-reference.md')
})
