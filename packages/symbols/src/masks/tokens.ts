// The tokens of C and its kin that hide brackets, as regex source for every scan that must pass over them.

export const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//.source
export const STRING = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"/.source
export const CHARACTER = /'(?:[^'\\\n]|\\.)*'/.source
export const DIRECTIVE =
  /#(?:[^\n\\/"]+|\\[\s\S]|\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"|[/"])*/.source
/** From its quote. */
export const RAW_STRING = /"(?<fence>[^\s()\\]{0,16})\([\s\S]*?\)\k<fence>"/.source

/** From the end of its prefix. */
export const RUST_RAW_STRING = /(?<fence>#*)"[\s\S]*?"\k<fence>/.source
export const RUST_CHARACTER = /'(?:\\.[^'\n]{0,9}|[^'\\\n]|[\ud800-\udbff].)'/.source
