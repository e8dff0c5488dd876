// For a program that asks this on every start, and seldom needs the ledger itself.
export { repositoryOf } from './store/location.ts'
