; Every declaration is a call of a macro, so each pattern tests the name that is called.

(comment) @comment
((unary_operator "@" operand: (call target: (identifier) @_name)) @attribute
  (#match? @_name "^(doc|typedoc|spec|impl|deprecated|tag|decorate)$"))
; Phoenix gives these to whichever function comes next.
((call target: (identifier) @_name (arguments . (atom))) @lead (#match? @_name "^(attr|slot)$"))
(anonymous_function) @scope

((call target: (identifier) @_macro (arguments . (alias) @path) (do_block)? @body) @module
  (#eq? @_macro "defmodule"))
((call target: (identifier) @_macro (arguments . (alias) @path) (do_block)? @body) @interface
  (#eq? @_macro "defprotocol"))
((call target: (identifier) @_macro (arguments . (alias) @path) (do_block)? @body) @impl
  (#eq? @_macro "defimpl"))
((call target: (identifier) @_macro
   (arguments . [(identifier) @name
                 (call target: (identifier) @name)
                 (binary_operator left: [(identifier) @name (call target: (identifier) @name)] "when")] @head))
  @function
  (#match? @_macro "^def(p|macrop?|guardp?|delegate|np?)?$")
  (#not-eq? @name "unquote"))
((unary_operator "@" operand: (call target: (identifier) @_macro
   (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)] "::")))) @type
  (#match? @_macro "^(typep?|opaque)$"))
((unary_operator "@" operand: (call target: (identifier) @_macro
   (arguments [(binary_operator left: (call target: (identifier) @name) "::")
               (binary_operator left: (binary_operator left: (call target: (identifier) @name)) "when")])))
  @function @forward
  (#match? @_macro "^(macro)?callback$"))

[(string) (charlist) (sigil)] @string

;;; References

[(string) (charlist) (sigil) (quoted_atom)] @prose
(interpolation) @code
; A template: which words in it are code is not known.
((sigil (sigil_name) @_name (quoted_content) @code) (#match? @_name "^[HLE]$"))
(stab_clause left: (arguments (identifier) @binding))
(binary_operator left: (identifier) @binding "=")
