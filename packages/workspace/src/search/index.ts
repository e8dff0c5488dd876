// Search as a caller uses it: in the places that it names and may read.

export {
  describeFiles,
  type FindItem,
  FOUND_BY_DEFAULT,
  type FoundNames,
  findByName,
  findOnMachine,
  type NameQuery,
  unranked,
} from './find.ts'
export { globIn, isName, type SearchScope, scopeOfPlaces } from './scope.ts'
