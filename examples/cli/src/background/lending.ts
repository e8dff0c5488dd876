// Where a command's Forge comes from: opened for it here, or resident in the background process.
import type { Link } from '@forge/daemon'
import { type CallOptions, Forge, type Host, type Settings } from '@forge/tools'
import { linkTo } from './sharing.ts'

interface Wanted {
  root: string
  settings: Settings
  defaults: CallOptions & { host: Host }
  startsProcess: boolean
}

export const lending = {
  /** The background process puts its own here. */
  lend: openForOneCommand,
  /** The client has waited for the background process in vain, so it is not asked again. */
  isProcessSilent: false,
}

/** No index is built for one command, but the shared one is asked. */
async function openForOneCommand<Result>(
  { root, settings, defaults, startsProcess }: Wanted,
  work: (forge: Forge) => Promise<Result>,
): Promise<Result> {
  let link: Link | undefined
  const sharing = (realRoot: string) => {
    if (!lending.isProcessSilent) link = linkTo(realRoot, settings)
    else if (startsProcess) linkTo(realRoot, settings)?.replaceIfHung()
    return link
  }
  const forge = new Forge({ ...defaults, root, settings, sharing })
  try {
    return await work(forge)
  } finally {
    await forge.dispose()
    // Only now, so that the command has had every core.
    if (startsProcess) await link?.ensure()
  }
}
