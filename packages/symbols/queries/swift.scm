[(comment) (multiline_comment)] @comment
(modifiers (attribute) @attribute)
[(lambda_literal) (computed_property) (willset_didset_block)] @scope

(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @struct
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @enum
(class_declaration declaration_kind: "extension" name: (_) @path body: (_) @body) @impl
(class_declaration declaration_kind: ["class" "actor"] name: (_) @name body: (_) @body) @class
(protocol_declaration name: (_) @name body: (_) @body) @interface
(typealias_declaration "typealias" . (type_identifier) @name) @type
(function_declaration "func" . (simple_identifier) @name body: (_)? @body) @function
(function_declaration "func" @operator body: (_)? @body) @function
(protocol_function_declaration "func" . (simple_identifier) @name) @method
(protocol_function_declaration "func" @operator) @method
(init_declaration "init" @name body: (_)? @body) @method
(subscript_declaration "subscript" @name (computed_property) @body) @method
(macro_declaration (simple_identifier) @name) @function
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @type
(deinit_declaration "deinit" @name body: (_) @body) @method
(property_declaration name: (pattern (simple_identifier) @name)) @variable
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @field
(enum_entry name: (simple_identifier) @name) @field

[(multi_line_string_literal) (raw_string_literal)] @string

;;; References

[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @prose
(interpolated_expression) @code
(parameter (simple_identifier) @binding)
(pattern (simple_identifier) @binding)
(lambda_parameter (simple_identifier) @binding)
(if_statement bound_identifier: (_) @binding)
(guard_statement bound_identifier: (_) @binding)
