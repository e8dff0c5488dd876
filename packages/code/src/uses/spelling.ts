// Spares parsing the scripts in which a member's name can only be prose.

const MODIFIER =
  /(?:\b(?:get|set|async|static|readonly|public|private|protected|override|abstract|declare|accessor)|@[\w$.]+)\s+$/

/** A script names a member after a dot, as a key, or as an attribute of a component. */
export function mayBeMember(name: string) {
  return (text: string, at: number): boolean => {
    const before = text.slice(Math.max(0, at - 300), at)
    const after = text.slice(at + name.length, at + name.length + 40)
    if (isOnCommentLine(text, at)) return false
    if (/\.\s*$/.test(before) || /<[A-Z][^<>]*$|=>[^<]*\}\s+$/.test(before)) return true
    if (/['"`]$/.test(before))
      return /^['"`]\s*\]/.test(after) ? /\[\s*.$/.test(before) : /^['"`]\s*[:(?<]/.test(after)
    const followsWord = /[\w$][ \t]+$/.test(before) && !MODIFIER.test(before)
    // Only an attribute follows another word on its line.
    if (followsWord) return /^(?:=["'{]|\s*\/?>)/.test(after)
    return /^(?:\s*(?:[(:<?,}=;!)]|\/[>*/]|>)|[ \t]*\r?\n|$)/.test(after)
  }
}

/** On a line of `//`, or in a block whose lines all start with a star. */
function isOnCommentLine(text: string, at: number): boolean {
  let [from, to] = [text.lastIndexOf('\n', at) + 1, at]
  for (;;) {
    const line = text.slice(from, to).trimStart()
    if (line.includes('*/') || line.includes('${')) return false
    if (line.startsWith('/*') || (to === at && line.startsWith('//'))) return true
    if (from === 0 || !line.startsWith('*')) return false
    to = from - 1
    from = text.lastIndexOf('\n', to - 1) + 1
  }
}
