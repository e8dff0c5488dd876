// The page that shows a ledger: its request handler, for any HTTP server.

export type * from './protocol.ts'
export { type PageServer, type ServeOptions, servePage } from './serve.ts'
export { createHandler, type RequestHandler } from './server/handler.ts'
export type { PageHost, RunningProgram, SpawnRequest } from './server/host.ts'
export { HttpError } from './server/http.ts'
