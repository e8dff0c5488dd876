// Go's encoders spell a field that has no tag by its name, so a rename would change the data.
import type { Definition } from '../../places.ts'
import { isIn } from '../move.ts'
import type { Plan } from '../plan.ts'

const ENCODES = /\b(json|xml|yaml|toml)\.(?:Unmarshal|Marshal\w*|New[DE]\w+coder)\(/

export async function offerTag(
  plan: Plan,
  { file, name, kind, qualifiedName, nameFrom }: Definition,
) {
  if (!isIn('go', file) || kind !== 'field' || !/^\p{Lu}/u.test(name)) return
  const sheet = plan.sheet(file)
  const holders = await plan.code.holders(qualifiedName.split('.')[0] ?? '')
  const [, format] =
    holders.map((one) => isIn('go', one) && ENCODES.exec(plan.sheet(one).text)).find(Boolean) || []
  const { code, lines } = await sheet.names()
  const line = code.slice(lines.lineStart(nameFrom), lines.lineEnd(nameFrom))
  // A tag is the only string that a field's line can have.
  if (!format || !new RegExp(String.raw`^\s*${name}\s+[^"{};]+$`).test(line.replaceAll('{}', '..')))
    return
  const end = lines.lineStart(nameFrom) + line.trimEnd().length
  const tag = `\`${format}:"${format === 'yaml' ? name.toLowerCase() : name}"\``
  plan.ask(
    sheet,
    { from: end, to: end },
    () => sheet.insert(end, ` ${tag}`),
    `keep its name in data, by ${tag}`,
  )
}
