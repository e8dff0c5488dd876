(comment) @comment
(block) @block

(function_declaration name: (_) @name body: (_)? @body) @function
(test_declaration (string) @name (block) @body) @function
(variable_declaration ["const" "var"] . (identifier) @name
  "=" . [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body)]) @struct
(variable_declaration ["const" "var"] . (identifier) @name
  "=" . [(enum_declaration "{" @body) (error_set_declaration "{" @body)]) @enum
; A name that `@import` binds is an import.
((variable_declaration ["const" "var"] . (identifier) @name) @variable
  (#not-match? @variable "^const \\w+ = @import\\("))
(container_field name: (identifier) @name) @field @listed
(error_set_declaration (identifier) @name @field @listed)

(multiline_string) @string @doc

;;; References

[(string) (multiline_string) (character)] @prose
(parameter name: (_) @binding)
(payload) @binding
(variable_declaration ["const" "var"] . (identifier) @binding)
