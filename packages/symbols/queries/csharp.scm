(comment) @comment
(attribute_list) @attribute
[(lambda_expression) (anonymous_method_expression) (accessor_list)] @scope

(namespace_declaration name: (_) @path body: (_) @body) @module
(file_scoped_namespace_declaration name: (_) @path ";" @body) @module @rest
(class_declaration name: (_) @name body: (_)? @body) @class
(record_declaration "struct" name: (_) @name body: (_)? @body) @struct
(record_declaration name: (_) @name body: (_)? @body) @class
(struct_declaration name: (_) @name body: (_)? @body) @struct
(interface_declaration name: (_) @name body: (_)? @body) @interface
(enum_declaration name: (_) @name body: (_)? @body) @enum
(delegate_declaration name: (_) @name) @type
(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_)? @body) @method
(destructor_declaration "~" @name name: (_) @suffix body: (_)? @body) @method
(operator_declaration "operator" @name operator: _ @suffix body: (_)? @body) @method
(conversion_operator_declaration "operator" @name type: (_) @suffix body: (_)? @body) @method
(local_function_statement name: (_) @name body: (_)? @body) @function
(property_declaration name: (_) @name) @field
(record_declaration (parameter_list (parameter name: (_) @name) @field @listed))
(indexer_declaration "this" @name) @field
(event_declaration name: (_) @name) @field
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @field
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @field
(enum_member_declaration name: (_) @name) @field @listed

[(verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @string

;;; References

[(string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal)
 (interpolated_string_expression) (preproc_arg)] @prose
(interpolation) @code
(argument name: (_) @label)
(initializer_expression (assignment_expression left: (identifier) @label))
(parameter name: (_) @binding)
(implicit_parameter) @binding
(variable_declarator name: (_) @binding)
(foreach_statement left: (_) @binding)
(declaration_expression name: (_) @binding)
(declaration_pattern name: (_) @binding)
(catch_declaration name: (_) @binding)
(tuple_pattern name: (_) @binding)
(from_clause name: (_) @binding)
(parameter_list name: (_) @binding)
(recursive_pattern name: (_) @binding)
