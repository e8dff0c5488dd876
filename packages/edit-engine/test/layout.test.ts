import { cases } from './support.ts'

const METHOD = 'class A:\n    def f(self):\n        one()\n'

cases('indentation', [
  ['shifts lines after a flush one', METHOD, 'one()', 'one()\ntwo()', `${METHOD}        two()\n`],
  [
    'leaves lines that are in place',
    METHOD,
    'one()',
    'one()\n        two()',
    `${METHOD}        two()\n`,
  ],
  [
    'nests a flush block',
    'def f():\n    go()\n',
    'go()',
    'if a:\n    go()',
    'def f():\n    if a:\n        go()\n',
  ],
  [
    'nests a block that is in place',
    'def f():\n    go()\n',
    'go()',
    'if a:\n        go()',
    'def f():\n    if a:\n        go()\n',
  ],
  [
    'lets a function follow a return',
    'def f():\n    return 1\n',
    'return 1',
    'return 1\n\n\ndef g():\n    pass',
    'def f():\n    return 1\n\n\ndef g():\n    pass\n',
  ],
  [
    'lets a brace close the block',
    'f() {\n  a()\n}\n',
    'a()',
    'a()\n}\ng() {\n  b()',
    'f() {\n  a()\n}\ng() {\n  b()\n}\n',
  ],
  [
    'keeps a continuation line',
    '{\n  f(a, b)\n}\n',
    'f(a, b)',
    'f(a,\n    b)',
    '{\n  f(a,\n    b)\n}\n',
  ],
  [
    'puts a decorator above a method',
    METHOD,
    'def f(self):',
    '@cached\ndef f(self):',
    'class A:\n    @cached\n    def f(self):\n        one()\n',
  ],
  [
    'does not double a margin that only replaceWith has',
    METHOD,
    'one()',
    '        two()',
    'class A:\n    def f(self):\n        two()\n',
  ],
  [
    'adds a sibling at the end of a block',
    'k:\n  a: 1\nz: 2\n',
    'a: 1',
    'a: 1\nb: 2',
    'k:\n  a: 1\n  b: 2\nz: 2\n',
  ],
  [
    'refuses a line that may be in the block or after it',
    'def f():\n    a()\n\nf()\n',
    'a()',
    'a()\n\nb()',
    '<unclear_indentation>',
  ],
  [
    'leaves a long string alone',
    '{\n  x = 1\n}\n',
    '  x = 1',
    '  x = `a\nb`',
    '{\n  x = `a\nb`\n}\n',
  ],
  [
    'refuses a long string that may have lost its margin',
    '{\n  x = 1\n}\n',
    'x = 1',
    'x = `a\nb`',
    '<unclear_indentation>',
  ],
  [
    'leaves directives at the edge',
    '{\n  a();\n}\n',
    'a();',
    'a();\n#ifdef X\n  b();\n#endif',
    '{\n  a();\n#ifdef X\n  b();\n#endif\n}\n',
  ],
  [
    'refuses a fix that is made already',
    'if a:\n    x()\n',
    'if a:\n  x()',
    'if a:\n    x()',
    '<already_applied>',
  ],
  [
    'keeps the margin of a line that moves down',
    '/* a\n   b */\n',
    'b */',
    'x\nb */',
    '/* a\n   x\n   b */\n',
  ],
  [
    'sees another level size behind a chance match',
    'a {\n  b {\n    c\n  }\n}\n',
    'b {\n    c',
    'b {\n    d {\n        c\n    }',
    'a {\n  b {\n    d {\n      c\n    }\n  }\n}\n',
  ],
  ['extends a list', 'a:\n  - x\n', '- x', '- x\n- y', 'a:\n  - x\n  - y\n'],
  ['nests a list item', 'a:\n  - x\n', '- x', '- x\n    - y', 'a:\n  - x\n    - y\n'],
  [
    'uses tabs under a flush line',
    'f() {\n\tgo()\n}\n',
    'go()',
    'if a {\n    go()\n}',
    'f() {\n\tif a {\n\t\tgo()\n\t}\n}\n',
  ],
  [
    'scales a level that find does not show',
    'def f():\n    go()\n',
    '  go()',
    '  if a:\n    go()',
    'def f():\n    if a:\n        go()\n',
  ],
  [
    'keeps a comment’s stars in line',
    '{\n\t/*\n\t * a\n\t */\n}\n',
    '    /*\n     * a\n     */',
    '    /*\n     * a\n     * b\n     */',
    '{\n\t/*\n\t * a\n\t * b\n\t */\n}\n',
  ],
  [
    'takes the space before a star for no sign that the request indents with spaces',
    'a {\n  b {\n    c\n  }\n  /**\n   * d\n   */\n}\n',
    '/**\n * d\n */',
    '/**\n * d\n */\ne {\n\tf\n}',
    'a {\n  b {\n    c\n  }\n  /**\n   * d\n   */\n  e {\n    f\n  }\n}\n',
  ],
  [
    'takes a replacement that has the file’s tabs',
    '{\n\ta()\n\tb()\n}\n',
    '    a()\n    b()',
    '\ta()\n\tc()',
    '{\n\ta()\n\tc()\n}\n',
  ],
  [
    'takes a replacement that has the file’s margin',
    '{\n    a()\n    b()\n}\n',
    'a()\nb()',
    '    a()\n    c()',
    '{\n    a()\n    c()\n}\n',
  ],
  [
    'refuses other nesting',
    'if a:\n    x()\ny()\n',
    'if a:\n    x()\n    y()',
    'if a:\n    x()\n    z()',
    '<unclear_indentation>',
  ],
  [
    'refuses to fold two depths into one',
    'a()\nb()\nc()\n',
    'a()\nb()\n  c()',
    'a()\nb()\n  d()',
    '<unclear_indentation>',
  ],
  [
    'refuses a body that stands level with a flush header',
    'def f():\n    if a:\n        x()\n    y()\n',
    'x()\ny()',
    'x()\nz()',
    '<unclear_indentation>',
  ],
  [
    'refuses a line left of the margin',
    'a()\nb()\n',
    '    a()\n    b()',
    '    a()\nb()',
    '<unclear_indentation>',
  ],
  [
    'tells twins apart by their nesting',
    'k:\n  if a:\n    x\n  y\n  if a:\n    x\n    y\n',
    'if a:\n  x\ny',
    'if a:\n  x\nz',
    'k:\n  if a:\n    x\n  z\n  if a:\n    x\n    y\n',
  ],
])

cases('blank lines', [
  ['keeps one that neither text has', 'a\n\nb\n', 'a\nb', 'a\nc', 'a\n\nc\n'],
  ['keeps two where both texts have one', 'a\n\n\nb\n', 'a\n\nb', 'x\n\nb', 'x\n\n\nb\n'],
  ['keeps the spaces on one', 'a\n  \nb\n', 'a\n\nb', 'a\n\nc', 'a\n  \nc\n'],
  ['does not add one that both texts invent', 'a\nb\n', 'a\n\nb', 'a\n\nc', 'a\nc\n'],
  ['removes one on request', 'a \n\nb\n', 'a\n\nb', 'a\nb', 'a \nb\n'],
  ['keeps one beside a removed line', 'a\n\nb\nc\n', 'a\nb\nc', 'a\nc', 'a\n\nc\n'],
  [
    'refuses an invented one that may have come through among new lines',
    '- a\n- b\n- c\n',
    '- a\n\n- b\n- c',
    '- x\n\n- y\nz = 1\n- w',
    '<unclear_blank_lines>',
  ],
  ['refuses to guess a side', 'a\n\nb\n', 'a\nb', 'a\nx\nb', '<unclear_blank_lines>'],
])

cases('a replacement that is right where find is not', [
  [
    'adds a line above the blank that find skipped',
    'import a\n\ndef f():\n',
    'import a\ndef f():',
    'import a\nimport b\n\ndef f():',
    'import a\nimport b\n\ndef f():\n',
  ],
  [
    'adds a line below the blank that find skipped',
    '}\n\nf()\n',
    '}\nf()',
    '}\n\n// Why.\nf()',
    '}\n\n// Why.\nf()\n',
  ],
  ['leaves one gap where a paragraph goes', 'a\n\nb\n\nc\n', 'b\nc', 'c', 'a\n\nc\n'],
  ['keeps the only gap there', 'a\nb\n\nc\n', 'b\nc', 'c', 'a\n\nc\n'],
  [
    'does not indent arguments twice',
    'f(\n  g(\n    a,\n    b,\n  ),\n)\n',
    'a,\nb,',
    '    a,\n    c,',
    'f(\n  g(\n    a,\n    c,\n  ),\n)\n',
  ],
  [
    'does not take one closing brace for another',
    'x {\n  f {\n    g {\n      a\n    }\n  }\n}\n',
    '  g {\n    a\n  }\n}',
    '    g {\n      b\n    }\n  }',
    'x {\n  f {\n    g {\n      b\n    }\n  }\n}\n',
  ],
  [
    'does not indent a long string twice',
    'f(\n  `a`,\n)\n',
    '`a`,',
    '  `a\n   b`,',
    'f(\n  `a\n   b`,\n)\n',
  ],
])

cases('a fault in both texts', [
  [
    'sees a repeated line through its stray space',
    'a:\n  b:\n    c: 1\n  d:\n    e: 2\n',
    '      c: 1\n    d:\n      e: 2 ',
    '    f:\n      e: 2',
    'a:\n  b:\n  f:\n    e: 2\n',
  ],
  [
    'keeps a gap after the brace that had it',
    'a {\n  b\n}\n\nc\n',
    '  b\n}\nc',
    '  if {\n    b\n  }\n}\nd',
    'a {\n  if {\n    b\n  }\n}\n\nd\n',
  ],
  ['drops the spaces that end every line', 'a\nb\n', 'a \nb ', 'a \nnew \nb ', 'a\nnew\nb\n'],
  [
    'tells closing tags apart',
    '<a>\n  <b>\n    <c>\n      <d>\n      </>\n    </>\n  </>\n</a>\n',
    '    </>\n  </>\n\n</>',
    '  </>\n\n</>',
    '<a>\n  <b>\n    <c>\n      <d>\n    </>\n  </>\n</a>\n',
  ],
  [
    'aligns nothing with a bracket that ends its line',
    'f(\n  ...[\n    a,\n  ],\n)\n',
    '\t],',
    '\t\tb,\n\t],',
    'f(\n  ...[\n    a,\n    b,\n  ],\n)\n',
  ],
])

const NESTED = 'a {\n    b {\n        c\n    }\n}\n'

cases('text that stands at no level of the file', [
  [
    'does not guess a level for the lines after a continuation',
    `${NESTED.replaceAll('    ', '\t').repeat(12)}f(int a,\n    int b)\n{\n}\n`,
    'int b)\n',
    'if (x) {\n\tint b)\n}\n',
    '<unclear_indentation>',
  ],
  [
    'does not take a level size that only the code around it has',
    `${NESTED.repeat(3)}/*\n          Last\n*/\n`,
    'Last\n',
    'if (x) {\n   y\n}\nLast\n',
    '<unclear_indentation>',
  ],
  [
    'does not turn a tab into a guessed number of spaces',
    `${NESTED.replaceAll('    ', '\t').repeat(12)}/*\n          | a |\n          | b |\n*/\n`,
    '| a |\n| b |',
    '| a |\nif (x) {\n\ty\n}\n| b |',
    '<unclear_indentation>',
  ],
  [
    'still takes the margin',
    `${NESTED}/*\n          one\n          two\n*/\n`,
    'one\ntwo',
    'one\nmore\ntwo',
    `${NESTED}/*\n          one\n          more\n          two\n*/\n`,
  ],
])

cases('a blank line that find skipped', [
  [
    'is not repeated after a new block that closes as the line before it does',
    'f {\n  x\n}\n\nb\n',
    '  x\n}\nb',
    '  y\n}\n\ng {\n  z\n}\nb',
    '<unclear_blank_lines>',
  ],
  [
    'is not taken for one at the other end of the new lines',
    'a()\n\nvoid\nb()\n',
    'a()\nvoid\nb()',
    'a()\nx = 1\ny = 2\n\nb()',
    '<unclear_blank_lines>',
  ],
  [
    'is not lost among lines that are all rewritten',
    'a\n\nb\n\nc\n',
    'a\nb\n\nc',
    'x\ny\n\nz\nc',
    '<unclear_blank_lines>',
  ],
  [
    'is not kept by guess where the replacement restores another and not this',
    'a\n\nb\n\nold()\n\nc\n',
    'a\nb\nold()\nc',
    'a\n\nb\n\nemit(1)\nc',
    '<unclear_blank_lines>',
  ],
  [
    'stays, though both texts have another one near it',
    'a\n\n# why\nold() {\n\n  x y z\n',
    'a\n\n# why\nold() {\n  x y z',
    'a\n\nfresh() {\n  x y w',
    'a\n\nfresh() {\n\n  x y w\n',
  ],
  [
    'is not added again after a new block that ends like the line before it',
    'a\n\nf {\n  x\n}\n\nb\n',
    'a\nf {\n  x\n}\nb',
    'a\n\nf {\n  y\n  x\n}\n\ng {\n}\nb',
    '<unclear_blank_lines>',
  ],
  [
    'is not taken for one among the new lines',
    'a()\n\nb()\n',
    'a()\nb()',
    'x = 1\n\ny = 2\nb()',
    '<unclear_blank_lines>',
  ],
  [
    'is not doubled around a line that takes the place of another',
    'a()\n\n// why\nb()\n',
    'a()\n// why\nb()',
    'a()\nemit(1)\n\nb()',
    '<unclear_blank_lines>',
  ],
])

cases('a quotation that starts at a closing bracket', [
  [
    'does not give its depth to the bracket of a new block',
    'f({\n   a {\n   }\n})\nb\n',
    '}\n})\nb',
    '}\n})\nif (x) {\n   y\n}\nb',
    'f({\n   a {\n   }\n})\nif (x) {\n   y\n}\nb\n',
  ],
])

cases('habits that are hard to see', [
  [
    'does not take a replacement for in place because one depth is the file’s by chance',
    '- name: a\n  copy:\n    src: b\n    mode: c\n  notify: d',
    '        mode: c\n    notify: d',
    '    if ready:\n        notify: d',
    '<unclear_indentation>',
  ],
  [
    'does not guess which of two lines hands on its unseen spaces',
    'use a, x  \nuse b, x\n',
    'use a, x\nuse b, x',
    'use c, x',
    '<unclear_indentation>',
  ],
  [
    'goes by the blocks of a file whose other lines are tabbed',
    `${NESTED.repeat(2)}f \\\n\t1\nx\ny\n`,
    '\tx\n\ty',
    '\tif (a) {\n\t\tx\n\t}\n\ty',
    `${NESTED.repeat(2)}f \\\n\t1\nif (a) {\n    x\n}\ny\n`,
  ],
])
