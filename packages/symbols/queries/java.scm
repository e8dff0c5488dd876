[(line_comment) (block_comment)] @comment
(modifiers [(annotation) (marker_annotation)] @attribute)
(lambda_expression) @scope

(class_declaration name: (_) @name body: (_) @body) @class
(record_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(annotation_type_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum
(module_declaration name: (_) @name body: (_) @body) @module
(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_) @body) @method
(compact_constructor_declaration name: (_) @name body: (_) @body) @method
(annotation_type_element_declaration name: (_) @name) @method
(field_declaration declarator: (variable_declarator name: (_) @name)) @field
(record_declaration parameters: (formal_parameters (formal_parameter name: (_) @name) @field @listed))
(constant_declaration declarator: (variable_declarator name: (_) @name)) @field
(enum_constant name: (_) @name body: (_)? @body) @field @listed

(string_literal) @string

;;; References

[(string_literal) (character_literal)] @prose
(formal_parameter name: (_) @binding)
(catch_formal_parameter name: (_) @binding)
(variable_declarator name: (_) @binding)
(enhanced_for_statement name: (_) @binding)
(lambda_expression parameters: [(identifier) (inferred_parameters)] @binding)
(instanceof_expression name: (_) @binding)
(resource name: (_) @binding)
(type_pattern (identifier) @binding)
(record_pattern_component (identifier) @binding)
