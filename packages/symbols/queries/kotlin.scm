[(line_comment) (multiline_comment)] @comment
[(getter) (setter)] @tail
(modifiers (annotation) @attribute)
[(lambda_literal) (anonymous_function) (anonymous_initializer) (getter) (setter)] @scope

(class_declaration "interface" (type_identifier) @name (class_body)? @body) @interface
(class_declaration (type_identifier) @name (enum_class_body) @body) @enum
(class_declaration (type_identifier) @name (class_body)? @body) @class
(object_declaration (type_identifier) @name (class_body)? @body) @class
(type_alias (type_identifier) @name) @type
(function_declaration (simple_identifier) @name (function_body)? @body) @function
(secondary_constructor "constructor" @name (function_value_parameters ")" @head)) @method
(property_declaration (variable_declaration (simple_identifier) @name)) @variable
(enum_entry (simple_identifier) @name) @field @listed

(string_literal) @string

;;; References

[(string_literal) (character_literal)] @prose
[(interpolated_expression) (interpolated_identifier)] @code
(parameter (simple_identifier) @binding)
(variable_declaration (simple_identifier) @binding)
(catch_block (simple_identifier) @binding)
