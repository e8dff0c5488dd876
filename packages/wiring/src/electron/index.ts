// Electron's wiring: which script exposes what, and which call reaches which handler. Scripts are
// read into expressions, evaluated as far as their constants go, and linked by channel and global.
export { type Audit, audit, type EditedText } from './audit.ts'
export {
  type ApiView,
  type ChannelView,
  channelViews,
  type Declarations,
  roleLacking,
  wiringNames,
} from './channels.ts'
export { type Exposure, leafKeys, offers } from './exposures.ts'
export type { Place } from './expression.ts'
export { compareBridge, compareIpc, type Finding, type Gap } from './findings.ts'
export { type GlobalSite, globalSites, globalsNear, globalView, isClassic } from './globals.ts'
export type { IpcSite } from './ipc.ts'
export { commonJsOffers, moduleMembers } from './module-members.ts'
export { findPages, type PageScript, pageScripts } from './pages.ts'
export { removedBetween } from './removals.ts'
export { type BridgeUse, distinctUses } from './uses.ts'
export { type Wiring, type WiringOptions, wiringOf } from './wiring.ts'
