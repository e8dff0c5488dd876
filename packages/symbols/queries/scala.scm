[(comment) (block_comment)] @comment
(annotation) @attribute
(lambda_expression) @scope
[(block) (indented_block) (case_block)] @block

(package_clause name: (_) @path body: (_) @body) @module
(package_object name: (_) @name body: (_)? @body) @module
(class_definition name: (_) @name body: (_)? @body) @class
(object_definition name: (_) @name body: (_)? @body) @class
(trait_definition name: (_) @name body: (_)? @body) @trait
(enum_definition name: (_) @name body: (_)? @body) @enum
(type_definition name: (_) @name) @type
(function_definition name: (_) @name body: (_) @body) @function
(function_declaration name: (_) @name) @function
(given_definition name: (_) @name body: (_)? @body) @variable
(val_definition pattern: [(identifier) @name (identifiers (identifier) @name)]) @variable
(var_definition pattern: [(identifier) @name (identifiers (identifier) @name)]) @variable
(val_definition pattern: (tuple_pattern (identifier) @name)) @variable @shared
(val_declaration name: (_) @name) @variable
(var_declaration name: (_) @name) @variable
(class_parameter ["val" "var"] name: (_) @name) @field @listed
(class_definition "case" class_parameters: (_ (class_parameter name: (_) @name) @field @listed))
(enum_case_definitions (_ name: (_) @name)) @field

[(string) (interpolated_string)] @string

;;; References

[(string) (interpolated_string) (character_literal)] @prose
(interpolation) @code
(parameter name: (_) @binding)
(binding name: (_) @binding)
(lambda_expression parameters: (identifier) @binding)
(val_definition pattern: (_) @binding)
(var_definition pattern: (_) @binding)
(enumerator . (identifier) @binding)
