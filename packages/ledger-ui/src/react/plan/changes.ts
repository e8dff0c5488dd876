// Changing a project. Changes wait in line, and each is made to the project as it is by then, so that
// one's own never conflict. A change is refused only if somebody else has touched the same field.
import type { Project } from '@forge/projects'
import { useState } from 'react'
import type { RequestError } from '../client.ts'
import { useEnvironment } from '../environment.tsx'
import { useActions } from '../scope.ts'

const ROUTE = '/forge-projects'
const MOST_TRIES = 5

/** An `ff_project` action, or `undefined` if there is nothing to send. */
type Change = (now: Project) => ({ action: string } & Record<string, unknown>) | undefined

let line: Promise<unknown> = Promise.resolve()

export function useProjectChange({ id: projectId, workspace }: Project) {
  const { client } = useEnvironment()
  const { refresh } = useActions()
  const [waiting, setWaiting] = useState(0)
  const [error, setError] = useState<RequestError>()
  const post = async (body: object) =>
    (await client.post<{ project: Project }>(ROUTE, { workspace, projectId, ...body })).project

  async function attempt(make: Change, triesLeft: number): Promise<Project | undefined> {
    const now = await post({ action: 'get' })
    const body = make(now)
    return (
      body &&
      post({ ...body, revision: now.revision }).catch((failure) => {
        if (failure.code !== 'REVISION_CONFLICT' || triesLeft === 1) throw failure
        return attempt(make, triesLeft - 1)
      })
    )
  }

  /** Gives the changed project, or nothing if it was not changed. */
  function change(make: Change): Promise<Project | undefined> {
    setWaiting((count) => count + 1)
    setError(undefined)
    const done = line
      .then(() => attempt(make, MOST_TRIES))
      .catch((failure) => void setError(failure))
      .finally(() => {
        setWaiting((count) => count - 1)
        refresh()
      })
    line = done
    return done
  }

  return { change, busy: waiting > 0, error }
}

/** The edited fields that are no longer as they were in `base`, with what they are `now`. */
export function changedByOthers<Fields extends object>(
  edits: Partial<Fields>,
  base: Fields,
  now: Fields,
): Partial<Fields> | undefined {
  const names = (Object.keys(edits) as (keyof Fields)[]).filter(
    (name) => now[name] !== base[name] && now[name] !== edits[name],
  )
  if (names.length === 0) return undefined
  return Object.fromEntries(names.map((name) => [name, now[name]])) as Partial<Fields>
}
