// The review: what one range of batches comes to. Its heading and steps, then a tree beside the diffs.
import { useEffect, useMemo } from 'react'
import type { ReviewRange, ReviewReply, SessionsReply } from '../../protocol.ts'
import { addressOf } from '../client.ts'
import { useText } from '../environment.tsx'
import { Empty, HowToBegin, Progress } from '../parts.tsx'
import { rangeOf } from '../place.ts'
import { useReply } from '../requests.ts'
import { useActions, useScope } from '../scope.ts'
import { Files } from './files.tsx'
import { Heading } from './heading.tsx'
import { Steps } from './steps.tsx'

/** The session that `preferred` names is opened before the newest. */
export function ReviewTab({ preferred }: { preferred?: string | undefined }) {
  const { place, version, newest } = useScope()
  const { workspace, go } = useActions()
  const loaded = useReply<SessionsReply>(
    newest ? addressOf('/forge-sessions', { workspace }) : undefined,
    { version },
  )
  const sessions = loaded.data?.sessions
  const named = rangeOf(place)
  const usual = sessions?.find(({ id }) => id === preferred) ?? sessions?.[0]
  // Written into the place, so that a newer session does not take the page from under its reader.
  useEffect(() => {
    if (!named && usual) go({ session: usual.id }, { replace: true })
  })

  const key = JSON.stringify(named ?? (usual ? { session: usual.id } : sessions && { since: 0 }))
  const range = useMemo<ReviewRange | undefined>(() => key && JSON.parse(key), [key])
  if (newest === 0) return <HowToBegin />
  if (!range || newest === undefined) return <Progress of={loaded} />
  return <Review key={key} range={range} sessions={sessions ?? []} />
}

function Review({ range, sessions }: SessionsReply & { range: ReviewRange }) {
  const t = useText()
  const { version } = useScope()
  const { workspace } = useActions()
  const loaded = useReply<ReviewReply>(addressOf('/forge-review', { workspace, ...range }), {
    version,
  })
  const review = loaded.data
  return (
    <>
      {(review || loaded.error) && <Heading range={range} review={review} sessions={sessions} />}
      {loaded.error?.code !== 'OFFLINE' && <Progress of={loaded} />}
      {review && <Steps range={range} review={review} />}
      {review?.files.length === 0 && <Empty title={t('noNetChange')} />}
      {review?.files[0] && <Files range={range} files={review.files} />}
    </>
  )
}
