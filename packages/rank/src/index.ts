export { Ranker } from './ranker.ts'
export type {
  Coverage,
  Patience,
  RankedFile,
  RankedSymbol,
  RankerOptions,
  Ranking,
  RankOptions,
} from './types.ts'
