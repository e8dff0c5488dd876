(ambient_declaration (_) @wrapped) @wrapper

(abstract_class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name body: (_) @body) @enum
(enum_body name: (_) @name @field @listed)
(enum_assignment name: (_) @name) @field @listed
(internal_module name: (_) @path body: (_) @body) @module
(module name: (_) @name body: (_)? @body) @module

(function_signature name: (_) @name) @function @forward
(class_body (method_signature name: (_) @name) @method @forward)
(abstract_method_signature name: (_) @name) @method
(public_field_definition name: (_) @name value: (_)? @value) @field
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name) @field @listed @promoted
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name) @field @listed @promoted

; The members of an object type that has no name of its own are not symbols.
(interface_body (method_signature name: (_) @name) @method)
(interface_body (property_signature name: (_) @name) @field)
(type_alias_declaration value: (object_type (method_signature name: (_) @name) @method))
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @field))
(type_alias_declaration value: (intersection_type (object_type (method_signature name: (_) @name) @method)))
(type_alias_declaration value: (intersection_type (object_type (property_signature name: (_) @name) @field)))

[(as_expression . [(object) @inner (function_expression) @inner (as_expression) @inner
                   (parenthesized_expression . (_) @inner)])
 (satisfies_expression . [(object) @inner (function_expression) @inner (as_expression) @inner
                   (parenthesized_expression . (_) @inner)])] @same

;;; References

(template_literal_type) @prose
(template_type) @code
(required_parameter pattern: (_) @binding)
(optional_parameter pattern: (_) @binding)
(type_parameter name: (_) @binding)
