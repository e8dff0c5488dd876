export type { HostName, Machine, Wishes } from './hosts.ts'
export {
  type FileChange,
  installedHosts,
  planSetup,
  type SetupOptions,
  type SetupPlan,
} from './plan.ts'
