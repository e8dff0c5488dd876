(template_declaration
  [(function_definition) (declaration) (class_specifier) (struct_specifier) (union_specifier)
   (alias_declaration) (concept_definition) (template_declaration) (friend_declaration)] @wrapped) @wrapper
(linkage_specification body: [(function_definition) (declaration)] @wrapped) @wrapper
(friend_declaration [(function_definition) (declaration)] @wrapped) @wrapper
(lambda_expression) @scope

(namespace_definition name: (_) @path body: (_) @body) @module
(class_specifier name: (_) @path body: (_) @body) @class
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @type
(declaration
  declarator: (init_declarator declarator: (identifier) @name value: (lambda_expression body: (_) @body))) @function

(raw_string_literal) @string

;;; References

(raw_string_literal) @prose
(optional_parameter_declaration declarator: (_) @binding)
(for_range_loop declarator: (_) @binding)
(structured_binding_declarator) @binding
(lambda_capture_initializer left: (_) @binding)
(variadic_declarator) @binding
(declaration declarator: (function_declarator declarator: (identifier) @binding))
(type_parameter_declaration (type_identifier) @binding)
(declaration declarator: (reference_declarator) @binding)
(condition_clause value: (declaration declarator: (_) @binding))
