import type { Config } from './config.ts'
import type { Context } from './dsh.ts'
import { mount } from './mount.ts'

export { Config } from './config.ts'

export const name = 'forge'

/** A row whose services never come stops the host's boot, so all others are looked up on use. */
export const inject = ['tools', 'systemPrompt', 'fs']

export function apply(ctx: Context, config: Config): void {
  mount(ctx, config, process.env)
}
