; A mask hides the annotations of declarations, which the grammar often misplaces.

[(line_comment) (block_comment)] @comment
[(getter) (setter)] @tail
(modifiers (annotation) @attribute)
[(lambda_literal) (anonymous_function) (anonymous_initializer) (getter) (setter)] @scope

(class_declaration "interface" name: (_) @name (class_body)? @body) @interface
(class_declaration name: (_) @name (enum_class_body) @body) @enum
(class_declaration name: (_) @name (class_body)? @body) @class
(object_declaration name: (_) @name (class_body)? @body) @class
(companion_object name: (_) @name (class_body)? @body) @class
(type_alias type: (identifier) @name) @type
(function_declaration name: (_) @name (function_body)? @body) @function
(secondary_constructor "constructor" @name (function_value_parameters ")" @head)) @method
(property_declaration (variable_declaration . (identifier) @name)) @variable
(class_parameter ["val" "var"] . (identifier) @name) @field @listed
(enum_entry (identifier) @name) @field @listed

(multiline_string_literal) @string

;;; References

[(string_literal) (multiline_string_literal)] @prose @format
(character_literal) @prose
(interpolation) @code
(value_argument . (identifier) @label . "=")
(parameter . (identifier) @binding)
(variable_declaration . (identifier) @binding)
(catch_block (identifier) @binding)
