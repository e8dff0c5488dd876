async function setV8Flag(flag: string): Promise<void> {
  const { setFlagsFromString } = await import('node:v8')
  setFlagsFromString(flag)
}

/** V8 would grow it to 128 MB, and touching new pages takes longer than collecting more often. */
export function keepYoungHeapSmall(): Promise<void> {
  return setV8Flag('--semi-space-growth-factor=1')
}

export function keepOldHeapSmall(): Promise<void> {
  return setV8Flag('--heap-growing-percent=30')
}

/** For a run that holds little but passes much, where V8 would let garbage grow to hundreds of MB. */
export async function keepHeapSmall(): Promise<void> {
  await keepYoungHeapSmall()
  await keepOldHeapSmall()
}
