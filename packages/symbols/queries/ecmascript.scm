; What JavaScript and TypeScript share.

(comment) @comment
(decorator) @attribute

(export_statement declaration: (_) @wrapped) @wrapper
(lexical_declaration (variable_declarator) @wrapped) @wrapper
(variable_declaration (variable_declarator) @wrapped) @wrapper

(arrow_function body: (_) @body) @scope @value.function
(function_expression (statement_block) @body) @scope @value.function
(generator_function (statement_block) @body) @scope @value.function
(class (class_body) @body) @value.class
(object) @body @value.object
(variable_declarator
  value: (parenthesized_expression . [(arrow_function) (function_expression) (object)] @inner) @same)
; A line that starts with a bracket cannot continue `() => {}`, but the grammar lets it.
(call_expression function: (arrow_function) @unterminated)
(subscript_expression object: (arrow_function) @unterminated)
(binary_expression left: (arrow_function) @unterminated)
(class_static_block) @scope
[(array) (for_statement) (for_in_statement) (while_statement) (do_statement)
 (if_statement) (switch_body) (try_statement)] @block
(program (statement_block) @block)

(function_declaration name: (_) @name (statement_block) @body) @function
(generator_function_declaration name: (_) @name (statement_block) @body) @function
(class_declaration name: (_) @name (class_body) @body) @class
(method_definition name: (_) @name (statement_block) @body) @method
(object (method_definition) @listed)
(pair key: (_) @name value: (_) @value) @field @listed @key

; A name that `require` binds is an import.
(variable_declarator name: (identifier) @name value: (_) @value
  (#not-match? @value "^require\\(")) @variable
(variable_declarator name: (identifier) @name !value) @variable
(variable_declarator
  name: [(object_pattern [(shorthand_property_identifier_pattern) @name
                          (pair_pattern value: (identifier) @name)
                          (_ left: (shorthand_property_identifier_pattern) @name)
                          (rest_pattern (identifier) @name)])
         (array_pattern [(identifier) @name (rest_pattern (identifier) @name)])]
  value: (_) @_value
  (#not-match? @_value "^(require|await import)\\(")) @variable @shared

; These declare something only if the value is a function, a class or an object.
(export_statement "default" @name value: (_) @value) @variable @assigned
(expression_statement
  (assignment_expression left: (_) @path right: (_) @value)
  (#match? @path "^[^(\\[{]+$")) @variable @assigned
(expression_statement
  (assignment_expression left: (member_expression object: (call_expression) property: (_) @name)
    right: [(function_expression) (arrow_function)] @value)) @variable @assigned

; Dropped where the expression is the value of another declaration.
(function_expression name: (identifier) @name (statement_block) @body) @function @expression
(class name: (_) @name (class_body) @body) @class @expression

[(template_string) (string (escape_sequence))] @string

;;; References

[(string) (template_string) (regex) (hash_bang_line)] @prose
(template_substitution) @code
[(property_identifier) (statement_identifier)] @label
(variable_declarator name: (_) @binding)
(function_expression name: (_) @private) @holder
(generator_function name: (_) @private) @holder
(class name: (_) @private) @holder
(arrow_function parameter: (_) @binding)
(catch_clause parameter: (_) @binding)
(for_in_statement left: (_) @binding)
