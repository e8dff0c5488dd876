[(comment) (documentation_comment)] @comment
(annotation) @attribute
(function_expression) @scope
(function_body) @block

(class_definition name: (_) @name body: (_) @body) @class
(mixin_application_class . (identifier) @name) @class
(mixin_declaration (identifier) @name (class_body) @body) @trait
(extension_declaration name: (_) @name body: (_) @body) @class
(extension_declaration !name class: (type_identifier) @path body: (_) @body) @impl
(extension_type_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @enum
(enum_constant name: (_) @name) @field @listed
(type_alias "typedef" . (type_identifier) @name . (type_parameters)? . "=") @type
(type_alias (type_identifier) @name . (type_parameters)? . (formal_parameter_list)) @type

(function_declaration signature: (_ name: (_) @name) body: (_) @body) @function
(local_function_declaration (lambda_expression parameters: (_ name: (_) @name) body: (_) @body)) @function
(program (function_signature name: (_) @name) @function)
(program (getter_signature name: (_) @name) @function)
(program (setter_signature name: (_) @name) @function)

; A constructor's name is the last before its parameters: `Cart.empty()`.
(method_declaration signature: (_ (_ (identifier) @name . (formal_parameter_list))) body: (_) @body) @method
(method_declaration signature: (_ (function_signature name: (_) @name)) body: (_) @body) @method
(method_declaration signature: (_ (getter_signature name: (_) @name)) body: (_) @body) @method
(method_declaration signature: (_ (operator_signature "operator" @name . _ @suffix)) body: (_) @body) @method
(declaration (_ (identifier) @name . (formal_parameter_list) @head)) @method
(declaration [(function_signature name: (_) @name) (getter_signature name: (_) @name)]) @method
(declaration (operator_signature "operator" @name . _ @suffix)) @method
(declaration (_ [(initialized_identifier . (identifier) @name) (static_final_declaration . (identifier) @name)])) @field

; At the top level the grammar has no node for a variable with its modifiers and type.
(program (initialized_identifier_list (_ . (identifier) @name)) @variable)
(program (static_final_declaration_list (_ . (identifier) @name)) @variable)
(program [(const_builtin) (final_builtin) (inferred_type) (void_type) (type_identifier) (type_arguments)
          (nullable_type) (function_type) (record_type) "late" "external" "."] @lead)

(string_literal) @string

;;; References

(string_literal) @prose
(template_substitution) @code
(label) @label
(formal_parameter (identifier) @binding)
(initialized_variable_definition name: (_) @binding)
(for_loop_parts name: (_) @binding)
(catch_parameters) @binding
