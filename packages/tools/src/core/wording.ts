export { counted, sizeOf, some } from '@forge/output-budget'
