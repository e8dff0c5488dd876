// For an analysis that reads scripts more deeply than the graph does. This entry loads oxc.
export { append, digest, unique } from './collections.ts'
export { pacer } from './extraction.ts'
export { scriptsOf } from './languages/javascript/pages.ts'
export { parseScript } from './languages/javascript/parse.ts'
export { syntaxOf } from './languages/javascript/syntax.ts'
