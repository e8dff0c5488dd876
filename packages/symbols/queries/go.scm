(comment) @comment
(func_literal) @scope

; In a parenthesised group each line stands alone.
[(type_declaration "(") (const_declaration "(")] @group
(type_declaration [(type_spec) (type_alias)] @wrapped) @wrapper
(const_declaration (const_spec) @wrapped) @wrapper
(var_declaration (var_spec) @wrapped) @wrapper

(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name body: (_)? @body) @method
(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @struct
(type_spec name: (_) @name type: (interface_type "{" @body)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(type_spec type: (interface_type (method_elem name: (_) @name) @method))
(type_spec type: (struct_type (field_declaration_list (field_declaration name: (_) @name) @field)))
(var_spec . name: (_) @name . value: (expression_list . (func_literal body: (_) @body) .)) @function
(short_var_declaration left: (expression_list . (identifier) @name .)
  right: (expression_list . (func_literal body: (_) @body) .)) @function
(var_spec name: (identifier) @name) @variable
(const_spec (identifier) @name) @variable

(raw_string_literal) @string

;;; References

[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @prose
[(field_identifier) (label_name)] @label
(keyed_element . (literal_element (identifier) @label))
(parameter_declaration name: (_) @binding)
(variadic_parameter_declaration name: (_) @binding)
(short_var_declaration left: (_) @binding)
(range_clause left: (_) @binding)
(var_spec name: (_) @binding)
(const_spec name: (_) @binding)
(type_switch_statement alias: (_) @binding)
(receive_statement left: (_) @binding)
(type_parameter_declaration name: (_) @binding)
