// For a host with file tools of its own: answering them, and recording what they do.
export { aroundCommand } from '../ledger/checkpoint.ts'
export { mirrorTodos } from '../project/todos.ts'
export { runStatus } from '../status/status.ts'
export { editFile, patchFiles, writeFile } from './file-writes.ts'
export { HostWrites } from './host-writes.ts'
export { grepAsRipgrep, listAsRipgrep, type StandIn } from './ripgrep.ts'
export { locateSymbol } from './symbol.ts'
