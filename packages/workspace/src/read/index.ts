// Files, ranges and symbols as a caller reads them: within its paths, and a page at a time.

export { type ReadPage, readPage, type Shown } from './page.ts'
export { type Selection, selectionsNamed, withNamesakes } from './selection.ts'
