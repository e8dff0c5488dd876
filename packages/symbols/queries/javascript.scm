(field_definition property: (_) @name value: (_)? @value) @field
(jsx_attribute (string) @string)

;;; References

(jsx_text) @prose
(formal_parameters [(identifier) (rest_pattern) (object_pattern) (array_pattern)] @binding)
(assignment_pattern left: (_) @binding)
