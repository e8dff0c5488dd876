(comment) @comment
(decorator) @attribute
(decorated_definition definition: (_) @wrapped) @wrapper
(lambda) @scope

(class_definition name: (_) @name body: (_) @body) @class
(decorated_definition (decorator) @_decorator
  definition: (function_definition name: (_) @name body: (_) @body) @function @forward
  (#match? @_decorator "^@(\\w+\\.)?overload\\b"))
(function_definition name: (_) @name body: (_) @body) @function
(type_alias_statement . (type [(identifier) @name (generic_type (identifier) @name)])) @type

(assignment left: (identifier) @name right: (lambda body: (_) @body)) @function
(assignment left: (identifier) @name right: (assignment)) @variable @shared
(assignment right: (assignment left: (identifier) @name)) @variable @shared
(expression_statement (assignment left: (identifier) @name) @variable)
(assignment left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)]) @variable @shared

(string) @string
(expression_statement . (string) @doc .)

;;; References

(string) @prose
(interpolation) @code
; A type in quotes is code, unless it is the value of a `Literal` or a note of an `Annotated`.
(type (string) @code)
(type [(subscript subscript: (string) @code) (binary_operator (string) @code) (list (string) @code)])
((generic_type (identifier) @_of (type_parameter (type (string (string_content) @prose)))) (#eq? @_of "Literal"))
((generic_type (identifier) @_of (type_parameter (type) (type (string (string_content) @prose)))) (#eq? @_of "Annotated"))
((subscript value: (_) @_of subscript: (string (string_content) @prose)) (#match? @_of "Literal$"))
((call function: (_) @_of arguments: (argument_list . (string) @code)) (#match? @_of "^(typing\\.|t\\.)?cast$"))
((keyword_argument name: (_) @_of value: (string) @code) (#eq? @_of "bound"))
((assignment left: (identifier) @_of right: (_ (string) @code)) (#eq? @_of "__all__"))
(keyword_argument name: (_) @label)
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @block
(parameters [(identifier) (list_splat_pattern) (dictionary_splat_pattern)] @binding)
(lambda_parameters) @binding
(typed_parameter . (_) @binding)
(default_parameter name: (_) @binding)
(typed_default_parameter name: (_) @binding)
(assignment left: [(identifier) (pattern_list) (tuple_pattern)] @binding)
(for_statement left: (_) @binding)
(for_in_clause left: (_) @binding)
(named_expression name: (_) @binding)
(as_pattern alias: (_) @binding)
[(import_statement) (import_from_statement)] @binding
(augmented_assignment left: (identifier) @binding)
(case_pattern (dotted_name . (identifier) @binding .))
