import { createContext, type ReactNode, useContext, useMemo } from 'react'
import type { Client } from './client.ts'
import type { Controls } from './controls.tsx'
import { type Language, type Translate, translator } from './messages/index.ts'

/** What a host gives the components. */
export interface Environment {
  client: Client
  language: Language
  /** The host's own controls. Forge's stand in for those that it lacks. */
  controls?: Partial<Controls>
  /** Opens the host's own Git page, and tells whether it did. */
  openGit?(): boolean
}

const EnvironmentContext = createContext<Environment | undefined>(undefined)

/** Wraps the panel or the settings page. Colours follow the inherited `color-scheme`. */
export function ForgeRoot(props: Environment & { children: ReactNode }) {
  const { client, language, controls, openGit, children } = props
  const environment = useMemo(
    () => ({ client, language, controls, openGit }),
    [client, language, controls, openGit],
  )
  return (
    <EnvironmentContext.Provider value={environment}>
      <div className="forge" lang={environment.language}>
        {children}
      </div>
    </EnvironmentContext.Provider>
  )
}

export function useEnvironment(): Environment {
  const environment = useContext(EnvironmentContext)
  if (environment === undefined) throw new Error('This component needs a ForgeRoot around it')
  return environment
}

export function useText(): Translate {
  return translator(useEnvironment().language)
}
