// The grammar accepts comments and several values in a row, and its mask trailing commas.
import type { RawProblem } from '../problem.ts'

/** The files whose readers allow comments and trailing commas. */
const WITH_COMMENTS =
  /(?:\.jsonc|(?:[jt]sconfig[^\\/]*|devcontainer|\.eslintrc|\.babelrc|api-extractor|rush|turbo|typedoc|appsettings[^\\/]*|\.vscode[\\/][^\\/]+)\.json)$/i

export function strictJsonErrors(text: string, path: string): RawProblem[] {
  if (WITH_COMMENTS.test(path) || text.trim() === '') return []
  try {
    JSON.parse(text)
    return []
  } catch (error) {
    const { message } = error as SyntaxError
    // V8 gives no position for an unexpected token.
    const stranger = /,\s*\]|^\s*\/[/*]|(?<=[\s,])\/[/*]/m.exec(text)?.index ?? 0
    const from = Number(/at position (\d+)/.exec(message)?.[1] ?? stranger)
    return [
      {
        message: message.replace(/(?: in JSON)? at position .*|, (?:\.\.\.)?".*/s, ''),
        from,
        to: from + 1,
      },
    ]
  }
}
