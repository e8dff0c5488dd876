import type { Overview, Project } from '@forge/projects'
import { createContext, useContext } from 'react'
import type { Selection } from '../protocol.ts'
import type { Place } from './place.ts'

/** Something that can be taken back, and what to call that. */
export interface Offer {
  title: string
  selection: Selection
}

/** What any part of the panel can do. It never changes, so using it redraws nothing. */
export interface Actions {
  workspace: string
  /** With `replace`, Back does not return to the place that is left. */
  go(change: Partial<Place>, options?: { replace?: boolean }): void
  refresh(): void
  /** Opens the preview of a rollback. */
  offer(offer: Offer): void
}

/** What all the tabs share. */
export interface Scope {
  place: Place
  /** The newest batch; 0 if there is none, and `undefined` until that is known. */
  newest: number | undefined
  /** Changes when the history has, and on each refresh. */
  version: string
  refreshes: number
  visible: boolean
  projects: Project[] | undefined
  project: Project | undefined
  overview: Overview | undefined
}

export const ActionsContext = createContext<Actions | undefined>(undefined)
export const ScopeContext = createContext<Scope | undefined>(undefined)

export function useActions(): Actions {
  return inPanel(useContext(ActionsContext))
}

export function useScope(): Scope {
  return inPanel(useContext(ScopeContext))
}

function inPanel<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('This component belongs in a LedgerPanel')
  return value
}
