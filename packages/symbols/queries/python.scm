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
