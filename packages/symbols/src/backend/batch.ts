interface Waiting<Input, Output> {
  input: Input
  resolve(output: Output): void
  reject(error: unknown): void
}

/** Turns the calls of one turn of the event loop into calls of `run`, of `size` inputs at most. */
export function batched<Input, Output>(
  size: number,
  run: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  const waiting: Waiting<Input, Output>[] = []

  async function flush(): Promise<void> {
    const batch = waiting.splice(0)
    if (batch.length === 0) return
    try {
      const outputs = await run(batch.map(({ input }) => input))
      for (const [index, { resolve }] of batch.entries()) resolve(outputs[index] as Output)
    } catch (error) {
      for (const { reject } of batch) reject(error)
    }
  }

  return (input) =>
    new Promise((resolve, reject) => {
      const count = waiting.push({ input, resolve, reject })
      if (count === size) void flush()
      else if (count === 1) setImmediate(flush)
    })
}
