// A file's diff. Hunks are cut into slices, each highlighted only as it scrolls into view, so that a
// huge diff costs no more than a screenful.

import { type CSSProperties, type ReactNode, useMemo, useState } from 'react'
import { type ChangeData, Diff, type GutterOptions, getChangeKey, parseDiff } from 'react-diff-view'
import type { Side } from '../../protocol.ts'
import { useText } from '../environment.tsx'
import { useApproached } from '../hooks.ts'
import { highlight } from './highlight.ts'
import { type Slice, slicePatch } from './slices.ts'

const SLICE_HEADER = 'diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,1 +1,1 @@\n'

/** What a review adds to a diff. Hunks are counted from 0. */
export interface Extras {
  keyOf(hunk: number): string | undefined
  heading(hunk: number, isNear: boolean): ReactNode
  belowHeading(hunk: number): ReactNode
  /** Shown once the line's number has been clicked. */
  belowLine(side: Side, line: number): ReactNode
}

interface Look {
  file: string
  split?: boolean | undefined
  extras?: Extras | undefined
}

/** A unified patch. Its parts stay plain text until they come near, so its length costs little. */
export function DiffView({ patch, ...look }: Look & { patch: string }) {
  const t = useText()
  const { slices, unterminated } = useMemo(() => slicePatch(patch), [patch])
  const { offsets, lines } = slices.at(-1) ?? { offsets: { old: 0, new: 0 }, lines: [] }
  const digits = String(Math.max(offsets.old, offsets.new) + lines.length).length
  return (
    <div className="code" style={{ '--digits': digits } as CSSProperties}>
      {slices.map((slice) => (
        <SliceView
          key={`${look.extras?.keyOf(slice.hunk) ?? slice.hunk} ${slice.part}`}
          slice={slice}
          {...look}
        />
      ))}
      {unterminated.map((side) => (
        <div className="hunk-heading" key={side}>
          {t(side)}: {t('noNewline')}
        </div>
      ))}
    </div>
  )
}

function SliceView({ slice, ...look }: Look & { slice: Slice }) {
  const [ref, approached] = useApproached<HTMLDivElement>()
  const { heading, hunk, lines } = slice
  const { extras } = look
  return (
    <div ref={ref} className="slice">
      {heading && (
        <div className="hunk-heading" tabIndex={extras && -1}>
          <span className="span">{extras ? /^@@.*?@@/.exec(heading)?.[0] : heading}</span>
          {extras?.heading(hunk, approached)}
        </div>
      )}
      {heading && extras?.belowHeading(hunk)}
      {approached ? (
        <HighlightedSlice slice={slice} {...look} />
      ) : (
        <pre className="distant" style={{ height: `${lines.length}lh` }}>
          {lines.join('\n')}
        </pre>
      )}
    </div>
  )
}

/** The library's work grows with the line numbers, so it counts from 1 and the gutter adds the rest. */
function HighlightedSlice({
  slice: { lines, offsets },
  file,
  split,
  extras,
}: Look & { slice: Slice }) {
  const t = useText()
  const text = SLICE_HEADER + lines.join('\n')
  const { inOrder, paired, tokens } = useMemo(() => {
    const zipped = parseDiff(text, { nearbySequences: 'zip' }).flatMap(({ hunks }) => hunks)
    const plain = parseDiff(text).flatMap(({ hunks }) => hunks)
    return { inOrder: plain, paired: zipped, tokens: highlight(file, zipped) }
  }, [text, file])
  const [asked, setAsked] = useState<ChangeData>()

  function renderGutter({ side, change, renderDefault }: GutterOptions) {
    const number = renderDefault()
    if (typeof number !== 'number') return null
    if (!extras) return number + offsets[side]
    const isAsked = asked && getChangeKey(asked) === getChangeKey(change)
    // Not a stop for Tab, as there are thousands. Each hunk's heading has one that leads to the same.
    return (
      <button
        type="button"
        tabIndex={-1}
        title={t('whoChanged')}
        onClick={() => setAsked(isAsked ? undefined : change)}
      >
        {number + offsets[side]}
      </button>
    )
  }

  function below(change: ChangeData): ReactNode {
    if (change.type === 'delete')
      return extras?.belowLine('before', change.lineNumber + offsets.old)
    const line = change.type === 'insert' ? change.lineNumber : change.newLineNumber
    return extras?.belowLine('after', line + offsets.new)
  }

  return (
    <Diff
      diffType="modify"
      viewType={split ? 'split' : 'unified'}
      hunks={split ? paired : inOrder}
      tokens={tokens}
      renderGutter={renderGutter}
      widgets={asked && { [getChangeKey(asked)]: below(asked) }}
      optimizeSelection
    />
  )
}
