// The `require` declarations at the top level of a CommonJS module, to be changed name by name.
import type { Plan } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import type { Wish } from './imports.ts'
import { ScriptImports } from './script-imports.ts'

/** What stands before `require`: the keyword or a comma, and a name or a flat pattern. */
const HEAD = /(?:^(?:const|let|var)\s+|(,)\s*)([\w$]+|\{[\w$\s,:]*\})\s*=\s*(?![\s\S])/dm
const TAIL = /^(?:\.([\w$]+))?[ \t]*(?:;|(,)|(?=\n(?!\s*[.,([]))|$)/

export class CommonImports extends ScriptImports {
  protected override read(plan: Plan, sheet: Sheet, code: string): void {
    const edges = plan.graph.dependencies(sheet.file)
    let previous = -1
    for (const { kind, spec, at, computed } of plan.graph.facts(sheet.file)?.references ?? []) {
      if (kind !== 'require' || !at || computed) continue
      const base = Math.max(0, at[2] - 2000)
      const head = HEAD.exec(code.slice(base, at[2]))
      const tail = TAIL.exec(code.slice(at[3], at[3] + 200))
      // After a comma, it is at the top level if the declarator before it was.
      if (!head || !tail || (head[1] && base + head.index !== previous)) continue
      const [, , pattern = ''] = head
      const [, member, comma] = tail
      if (member && pattern.startsWith('{')) continue
      const statement = { from: base + head.index, to: at[3] + tail[0].trimEnd().length }
      previous = comma ? statement.to - 1 : -1
      const start = base + (head.indices?.[2]?.[0] ?? 0)
      for (const { 0: item, 1: name = '', 2: alias, index } of pattern.matchAll(
        /([\w$]+)(?:\s*:\s*([\w$]+))?/g,
      )) {
        this.all.push({
          spec,
          imported: pattern.startsWith('{') ? name : (member ?? '*'),
          local: alias ?? name,
          target: edges.find((edge) => edge.at?.[0] === at[0])?.to,
          item: { from: start + index, to: start + index + item.length },
          statement,
          isFixed: Boolean(head[1] ?? comma),
        })
      }
    }
  }

  protected override itemOf({ imported, local }: Wish): string {
    return local === imported ? imported : `${imported}: ${local}`
  }

  protected override statementOf(wishes: readonly Wish[]): string {
    const { text } = this.model
    const [{ spec, imported, local }] = wishes as [Wish]
    const [, keyword = 'const', quote = "'", end = /;$/m.test(text) ? ';' : ''] =
      /^(const|var)\b[^'"]*?\brequire\((['"])[^'"\n]*\2\)[\w.]*(;|$)/m.exec(text) ?? []
    const pad = /^(?:const|var) \{\w/m.test(text) ? '' : ' '
    const items = wishes.map((wish) => this.itemOf(wish)).join(', ')
    const pattern = imported === '*' || imported === 'default' ? local : `{${pad}${items}${pad}}`
    return `${keyword} ${pattern} = require(${quote}${spec}${quote})${end}`
  }
}
