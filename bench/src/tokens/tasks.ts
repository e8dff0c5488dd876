// Twenty tasks, each done the cheapest right way that we could find on either side. Neither side may
// use what it was not told or shown: it looks first where a namesake could be hit, and learns whether an
// edit found its place, and whether the code still compiles.

/** The tasks are written for this release's `src` folder. */
export const REPOSITORY = 'rxjs@7.8.1'

export interface Task {
  name: string
  /** What both ways must have shown the agent. Both must also leave the same files. */
  facts?: string[]
  /** Forge's calls. Every further page is fetched too. */
  forge: [tool: string, args: Record<string, unknown>][]
  /** One shell call each, with `rg`, `sed` and `tsc` on the `PATH`. */
  shell: string[]
}

const SUBSCRIPTION = 'src/internal/Subscription.ts'
const REPLAY = 'src/internal/ReplaySubject.ts'
const UTIL = 'src/internal/util'
const NEW_BODY = `export function arrRemove<T>(arr: T[] | undefined | null, item: T) {
  const index = arr?.indexOf(item) ?? -1;
  if (index >= 0) arr!.splice(index, 1);
}`
/** Each different way in which a name is written: enough to see a second declaration, or a path. */
const contextsOf = (name: string) => `rg -oI '(\\w+ |.)${name}\\b.' | sort | uniq -c`
const POP_NUMBER = "'/^export function popNumber/,/^}/"

export const ON_ONE_FILE: Task[] = [
  {
    name: 'locate a file by a rough name',
    facts: ['src/internal/scheduler/VirtualTimeScheduler.ts'],
    forge: [['ff_find', { pattern: 'virtualtime' }]],
    shell: ['rg --files | rg -i virtualtime'],
  },
  {
    name: 'find a text',
    facts: ['EmptyError.ts', 'no elements in sequence'],
    forge: [['ff_grep', { pattern: 'no elements in sequence' }]],
    shell: ["rg -n 'no elements in sequence'"],
  },
  {
    name: 'find code by a question',
    facts: ['operators/retry.ts'],
    forge: [['ff_find', { about: 'resubscribe after an error', limit: 3 }]],
    shell: ['rg -il resubscrib'],
  },
  {
    name: 'read a method',
    facts: ['throw new UnsubscriptionError(errors)'],
    forge: [['ff_read', { files: [`${SUBSCRIPTION}#unsubscribe`] }]],
    shell: [`sed -n '/^  unsubscribe(/,/^  }/p' ${SUBSCRIPTION}`],
  },
  {
    name: 'read a function whose file is unknown',
    facts: ['context.errorThrown = true'],
    forge: [['ff_read', { files: ['#captureError'] }]],
    shell: ["rg -U 'function captureError(?s:.*?)^}' -I"],
  },
  {
    name: "list a class's methods",
    facts: ['_removeParent(parent: Subscription)', 'add(teardown: TeardownLogic)'],
    forge: [['ff_symbols', { path: SUBSCRIPTION, kind: 'method' }]],
    shell: [`rg -n '^  \\w.*\\(.*\\{$' ${SUBSCRIPTION}`],
  },
  {
    name: 'change a default',
    forge: [
      [
        'ff_edit',
        {
          path: REPLAY,
          find: '_bufferSize = Infinity',
          replaceWith: '_bufferSize = 99',
          reason: 'cap',
        },
      ],
    ],
    // Without `w`, nothing says whether sed found the text, or how often.
    shell: [`sed -i 's/_bufferSize = Infinity/_bufferSize = 99/w /dev/stdout' ${REPLAY} && tsc`],
  },
  {
    name: 'replace a function',
    forge: [
      [
        'ff_edit',
        {
          path: `${UTIL}/arrRemove.ts`,
          sourceSymbol: 'arrRemove',
          edit: 'replace',
          content: NEW_BODY,
          reason: 'tidy',
        },
      ],
    ],
    shell: [
      `sed -i -e '/^export function arrRemove/,/^}/{/^}/r /dev/stdin' -e '/^}/w /dev/stdout' -e 'd}' ${UTIL}/arrRemove.ts <<'E' && tsc\n${NEW_BODY}\nE`,
    ],
  },
  {
    name: 'see what a new parameter breaks',
    facts: ['observable/merge.ts', 'operators/merge.ts'],
    forge: [
      [
        'ff_edit',
        {
          path: `${UTIL}/args.ts`,
          find: 'defaultValue: number',
          replaceWith: 'defaultValue: number, max: number',
          reason: 'cap',
        },
      ],
    ],
    shell: [`sed -i 's/defaultValue: number/&, max: number/w /dev/stdout' ${UTIL}/args.ts && tsc`],
  },
  {
    name: 'remove a function, then take that back',
    facts: ['popNumber'],
    forge: [
      [
        'ff_edit',
        { path: `${UTIL}/args.ts`, sourceSymbol: 'popNumber', edit: 'delete', reason: 'unused' },
      ],
      ['ff_rollback', { latest: true, dryRun: false, reason: 'used' }],
    ],
    shell: [`sed -i.bak ${POP_NUMBER}d' ${UTIL}/args.ts && tsc`, `mv ${UTIL}/args.ts{.bak,}`],
  },
]

export const ON_MANY_FILES: Task[] = [
  {
    name: 'find the uses of a method whose name is a common word',
    facts: ['AnimationFrameAction.ts', 'QueueAction.ts', 'TestScheduler.ts'],
    forge: [['ff_symbols', { symbol: 'AsyncScheduler.flush', view: 'references' }]],
    // The second search shows that no unrelated class has a method of this name.
    shell: [
      "rg -n '\\.flush\\b'; rg -l '^  [a-z ]*flush\\(' | xargs rg -oI 'class \\w+ ext\\w+ \\w+'",
    ],
  },
  {
    name: 'find the functions that call one',
    facts: ['_removeParent', 'unsubscribe', 'bufferToggle'],
    forge: [['ff_symbols', { symbol: 'arrRemove', view: 'callers' }]],
    // Each file's declarations and calls, of which the last declaration before each call is kept.
    shell: [
      "rg -l 'arrRemove\\(' | xargs rg -o '^export function \\w+|^  (p\\w+ )?\\w+\\(|arrRemove\\(' | rg -B1 :arr",
    ],
  },
  {
    name: 'find all that a change to a file reaches',
    facts: ['operators/timeoutWith.ts', 'operators/delay.ts', 'src/index.ts'],
    forge: [['ff_trace', { target: `impact:${UTIL}/isDate.ts` }]],
    shell: [
      `n=isDate; for i in 1 2 3 4 5 6; do f=$(rg -l "from '.*/($n)'"); n=$(echo "$n\n$f" | sed 's|.*/||;s|\\.ts||' | paste -sd'|'); done; echo "$f"`,
    ],
  },
  {
    name: 'rename a function',
    forge: [
      [
        'ff_refactor',
        { action: 'rename', symbol: 'executeSchedule', to: 'runOn', reason: 'shorter' },
      ],
    ],
    // The file keeps its name, so its specifiers must not change.
    shell: [
      contextsOf('executeSchedule'),
      "rg -lw executeSchedule | xargs sed -i -E 's,(^|[^/])\\bexecuteSchedule\\b,\\1runOn,g' && tsc",
    ],
  },
  {
    name: 'rename a method whose name is a common word',
    forge: [
      [
        'ff_refactor',
        { action: 'rename', symbol: 'Subscription.remove', to: 'detach', reason: 'clearer' },
      ],
      ['ff_refactor', { action: 'rename', choice: 'all' }],
    ],
    shell: [
      "rg -n '\\.remove\\b'",
      `sed -i -E 's/(^  |\\.)remove\\b/\\1detach/' ${SUBSCRIPTION} && tsc`,
    ],
  },
  {
    name: 'move a file',
    forge: [
      [
        'ff_refactor',
        {
          action: 'move',
          path: `${UTIL}/lift.ts`,
          to: 'src/internal/operators/',
          reason: 'closer',
        },
      ],
    ],
    shell: [
      'rg -oI "\'.*/lift\'" | sort | uniq -c',
      `mv ${UTIL}/lift.ts src/internal/operators && cd src/internal/operators && sed -i "s,'\\./,'../util/," lift.ts && sed -i 's,\\.\\./util/lift,./lift,' *.ts && cd .. && rg -l util/lift | xargs sed -i 's,util/lift,operators/lift,' && cd ../.. && tsc`,
    ],
  },
  {
    name: 'move a function to a new file',
    forge: [
      [
        'ff_refactor',
        { action: 'move', symbol: 'popNumber', to: `${UTIL}/popNumber.ts`, reason: 'split' },
      ],
    ],
    shell: [
      `rg -U 'function popNumber(?s:.*?)^}|import.*popNumber.*'`,
      // Only now is it known that the function needs `last`.
      `rg '(function|const|import).* last\\b' ${UTIL}/args.ts`,
      `cd ${UTIL} && { echo "import { last } from './args';"; sed -n ${POP_NUMBER}p' args.ts; } > popNumber.ts && sed -i ${POP_NUMBER}d;s/^function last/export &/' args.ts && sed -i "s|^import { popNumber, \\(.*\\)|import { \\1\\nimport { popNumber } from '../util/popNumber';|" ../*/merge.ts && cd ../../.. && tsc`,
    ],
  },
  {
    name: 'replace a text everywhere',
    forge: [
      [
        'ff_refactor',
        { action: 'replace', find: 'removed in v8', replaceWith: 'removed in v9', reason: 'later' },
      ],
    ],
    shell: ["rg -l 'removed in v8' | xargs sed -i 's/removed in v8/removed in v9/g' && tsc"],
  },
  {
    name: 'change an argument of every call',
    forge: [
      [
        'ff_refactor',
        {
          action: 'replace',
          match: 'syntax',
          find: 'arrRemove($A, $B)',
          replaceWith: 'arrRemove($A!, $B)',
          reason: 'assert',
        },
      ],
    ],
    // The expression takes the first argument for one word, which only a look can tell.
    shell: [
      "rg -oI 'arrRemove\\([^,]*'",
      "rg -l 'arrRemove\\(' | xargs sed -i -E 's/arrRemove\\((\\w+),/arrRemove(\\1!,/' && tsc",
    ],
  },
  {
    name: 'rename, then take that back',
    forge: [
      ['ff_refactor', { action: 'rename', symbol: 'isValidDate', to: 'isRealDate', reason: 'try' }],
      ['ff_rollback', { latest: true, dryRun: false, reason: 'no' }],
    ],
    shell: [
      contextsOf('isValidDate'),
      "rg -lw isValidDate | xargs sed -i.bak 's/\\bisValidDate\\b/isRealDate/g' && tsc",
      'for f in $(rg --files -g *.bak); do mv $f ${f%.bak}; done',
    ],
  },
]
