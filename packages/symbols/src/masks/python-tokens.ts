/** A comment, a string, a continued line, a word, a line end or any other character. */
export const PYTHON_TOKEN =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'|\\\n|\w+|\n|\S/g
