(comment) @comment
(attribute_list) @attribute
[(anonymous_function) (arrow_function) (property_hook)] @scope

(namespace_definition name: (_) @path body: (_) @body) @module
(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(trait_declaration name: (_) @name body: (_) @body) @trait
(enum_declaration name: (_) @name body: (_) @body) @enum
(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @method
(property_declaration (property_element (variable_name (name) @name))) @field
(property_promotion_parameter name: [(variable_name (name) @name) (by_ref (variable_name (name) @name))]) @field @listed @promoted
(const_declaration (const_element . (name) @name)) @variable
(expression_statement
  (function_call_expression function: (name) @_define arguments: (arguments . (argument [(string) (encapsed_string)] @name)))
  (#eq? @_define "define")) @variable
(enum_case name: (_) @name) @field

[(string) (encapsed_string) (heredoc) (nowdoc) (text) (text_interpolation) (shell_command_expression)] @string

;;; References

[(string) (encapsed_string) (heredoc) (nowdoc) (text)] @prose
(encapsed_string [(variable_name) (member_access_expression) (member_call_expression) (subscript_expression)
  (nullsafe_member_access_expression) (nullsafe_member_call_expression) (scoped_call_expression)] @code)
(heredoc_body [(variable_name) (member_access_expression) (member_call_expression) (subscript_expression)
  (nullsafe_member_access_expression) (nullsafe_member_call_expression) (scoped_call_expression)] @code)
(variable_name) @label
; Callables, and what Eloquent calls by name.
(array_creation_expression . (array_element_initializer . [(class_constant_access_expression) (variable_name)] .)
  . (array_element_initializer . [(string) (encapsed_string)] @format @label .) .)
([(string) (encapsed_string)] @format @label (#match? @format "^.[\\w\\\\]+(@|::)\\w+.$"))
((_ [function: (name) @_call name: (name) @_call]
  arguments: (arguments (argument [(string) @format @label (encapsed_string) @format @label
    (array_creation_expression (array_element_initializer . (string) @format @label))])))
  (#match? @_call "^(call_user_func\\w*|array_(map|filter|walk|reduce)|u[ak]?sort|is_callable|\\w+_exists|add_(action|filter|shortcode)|register_\\w+|(with|load)(Count|Missing|Sum)?|(orW|w)here(Has|DoesntHave|Relation)|has|doesntHave)$"))
