// The optional addon: its loader, and the types of the hot loops that `crates/` implements.

export type * from './disk.ts'
export { type Addon, type AddonOptions, type LoadedAddon, loadAddon } from './load.ts'
export type * from './search.ts'
export type * from './syntax.ts'
