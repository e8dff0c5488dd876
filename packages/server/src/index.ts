// Serves the tools over MCP, and lets any host record its agent's calls or have a person attach.

export { AgentGate } from './agent-gate.ts'
export type { Endpoint } from './console/endpoint.ts'
export type { HostRuntime } from './console/protocol.ts'
export { type HttpOptions, type HttpServer, serveOverHttp } from './http.ts'
export type { ServerOptions } from './mcp-server.ts'
export { connectRuntime, openRecorder, serveConsoles } from './on-demand.ts'
export type { Recorder } from './recorder.ts'
export { type StdioOptions, serveOverStdio } from './stdio.ts'
