// A tool's advice names other tools. At the shell it should name commands.

/** Whole phrases, so that a line of the user's code that a message quotes stays as it is. */
const PHRASES: [phrase: RegExp, atTheShell: string][] = [
  [/\bff_history \(forge log\)/, 'forge log'],
  [/\bff_symbols (?=lists them)/, 'forge outline '],
  [/\bff_symbols (?=finds its|suggests)/, 'forge def '],
  [/(?<=map the folder with )ff_symbols/, 'forge map'],
  [/\bff_project action "list"/, 'forge project list'],
  [/(?<=\b(?:use|with) )ff_(grep|find)\b/, 'forge $1'],
  [/\bff_(grep|find) (?=locates|lists them|searches)/, 'forge $1 '],
  [/ask a question as about/, 'ask a question with --about'],
]

export function forTheShell(text: string): string {
  // Advice stands last.
  const start = text.lastIndexOf('\n') + 1
  const advice = PHRASES.reduce(
    (line, [phrase, own]) => line.replace(phrase, own),
    text.slice(start),
  )
  return text.slice(0, start) + advice
}
