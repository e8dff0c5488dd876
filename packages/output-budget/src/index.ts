// Results that fit a budget of bytes: pages, fragments, and the cursors and records that lead on.

export { type Budget, budgetOf, defaultBudget, jsonBytes, textBytes, unlimited } from './budget.ts'
export { CursorError, type CursorScope, decodeCursor, encodeCursor } from './cursor.ts'
export { type CursorStore, createCursorStore } from './cursor-store.ts'
export { type Fragment, fragmentAt, shorten, takeFragment } from './fragment.ts'
export {
  countFitting,
  fitLists,
  leading,
  type Page,
  type PageRequest,
  paginate,
  startOf,
} from './page.ts'
export { type RecordOptions, Records } from './records.ts'
export {
  asLines,
  asWords,
  counted,
  firstLines,
  nextPage,
  type Part,
  pageLine,
  pathList,
  present,
  sharedFolder,
  sizeOf,
  some,
} from './wording.ts'
