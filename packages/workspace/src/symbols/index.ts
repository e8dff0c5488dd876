// Names as a caller asks for them: within its places, and over the symbols, the graph and the servers.

export {
  addressOf,
  type FoundUse,
  filesWithin,
  MAX_NAMESAKES,
  meantBy,
  parseAhead,
  usesOfMeant,
} from './lookup.ts'
export { mapOf } from './map.ts'
