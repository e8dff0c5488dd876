(comment) @comment
(variable_declaration (assignment_statement) @wrapped) @wrapper
(function_definition) @scope
[(for_statement) (while_statement) (repeat_statement)] @block
(field !name value: (table_constructor) @block)

(function_declaration name: (method_index_expression) @path parameters: (_ ")" @head)) @method
(function_declaration name: (_) @path parameters: (_ ")" @head)) @function

(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @path .)
  (expression_list . value: (function_definition parameters: (_ ")" @head)))) @function
(assignment_statement
  (variable_list . name: (bracket_index_expression table: (_) @owner field: (string) @name) .)
  (expression_list . value: (function_definition parameters: (_ ")" @head)))) @function
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @path .)
  (expression_list . value: (table_constructor) @body)) @object
; A name that `require` binds is an import.
(assignment_statement
  (variable_list name: [(identifier) (dot_index_expression)] @path)
  (expression_list) @_values (#not-match? @_values "^require\\b")) @variable

(field name: [(identifier) (string)] @name value: (function_definition parameters: (_ ")" @head))) @method @listed
(field name: [(identifier) (string)] @name value: (table_constructor) @body) @object @listed @key
(field name: [(identifier) (string)] @name) @field @listed @key

(string) @string

;;; References

[(string) (hash_bang_line)] @prose
(field . name: (identifier) @label)
(parameters) @binding
(variable_declaration [(variable_list) @binding (assignment_statement (variable_list) @binding)])
(for_generic_clause (variable_list) @binding)
(for_numeric_clause name: (_) @binding)
