import { Ledger } from '@forge/ledger'
import { workspaceResource } from '../core/workspace.ts'

/** Opening it creates nothing on disk. */
export const ledgerOf = workspaceResource(
  ({ root, settings }) =>
    new Ledger({
      root,
      dataDir: settings.dataDir,
      quotaBytes: settings.ledgerQuotaBytes,
      recovers: settings.recovers,
    }),
  (ledger) => ledger.close(),
)
