// In `wrap!(Object)`, what the word means where it stands need not be what the macro makes of it.
import type { FileNames } from './file-names.ts'
import type { Resolver } from './resolver.ts'

/** Whether a Rust macro of the workspace puts this bare argument behind a `::` or a dot. */
export function becomesMember(
  resolver: Resolver,
  file: FileNames,
  name: string,
  at: number,
): boolean {
  const { expressions, code } = file
  if (
    !/[([{,]$/.test(expressions.before(at)) ||
    !/^[,)\]}]/.test(expressions.after(at + name.length))
  )
    return false
  const open = expressions.opening(at)
  const macro = open === -1 ? undefined : /(\w+)!$/.exec(expressions.before(open))?.[1]
  if (!macro) return false
  let place = 0
  for (
    let comma = code.indexOf(',', open);
    comma !== -1 && comma < at;
    comma = code.indexOf(',', comma + 1)
  )
    if (expressions.opening(comma) === open) place++

  const head = `macro_rules! ${macro}`
  return resolver.containing(head).some((path) => {
    const home = resolver.file(path)
    const start = home?.code.search(new RegExp(`(?<=${head}\\s*)[{(]`)) ?? -1
    const rules =
      home && start !== -1 ? home.code.slice(start, home.expressions.closing(start)) : ''
    return [...rules.matchAll(/^\s*[([{](.*)[)\]}]\s*=>/gm)].some(([, pattern = '']) => {
      const parts = pattern.includes('$(') ? [pattern] : pattern.split(',').slice(place, place + 1)
      return [...parts.join().matchAll(/\$(\w+):\s*(?:ident|tt)/g)].some(([, variable]) =>
        new RegExp(`(?:::|(?<!\\.)\\.)\\$${variable}\\b`).test(rules),
      )
    })
  })
}

/** The rules of a macro bind their own variables, which no scope knows. */
export function isInRules({ expressions }: FileNames, at: number): boolean {
  for (let open = expressions.opening(at); open !== -1; open = expressions.opening(open))
    if (/\bmacro_rules!\s*\w+$/.test(expressions.before(open, 100))) return true
  return false
}
