; C, and what C++ shares with it.

(comment) @comment

; The mask turns `MACRO(arguments) { … }` into `MACRO $() { … }`.
(function_definition type: (_) @name declarator: (_) @_masked body: (_) @body
  (#eq? @_masked "$()")) @function
(function_definition declarator: (_) @declarator body: (_) @body) @function
(function_definition declarator: (_) @declarator) @function

(type_definition type: (struct_specifier name: (_) @name body: (_) @body)
  declarator: (_) @_alias (#eq? @name @_alias)) @struct
(type_definition type: (union_specifier name: (_) @name body: (_) @body)
  declarator: (_) @_alias (#eq? @name @_alias)) @struct
(type_definition type: (enum_specifier name: (_) @name body: (_) @body)
  declarator: (_) @_alias (#eq? @name @_alias)) @enum
(type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)]
  declarator: (type_identifier) @declarator) @struct
(type_definition type: (enum_specifier !name body: (_) @body)
  declarator: (type_identifier) @declarator) @enum
(type_definition declarator: (_) @declarator) @type
(struct_specifier name: (_) @path body: (_) @body) @struct
(union_specifier name: (_) @path body: (_) @body) @struct
(enum_specifier name: (_) @path body: (_) @body) @enum

(enumerator name: (_) @name) @variable @listed
(field_declaration declarator: (_) @declarator) @variable
(declaration declarator: (_) @declarator) @variable
(preproc_function_def name: (_) @name value: (_)? @body) @function
(preproc_def name: (_) @name value: (_)) @variable

(string_literal) @string

;;; References

[(string_literal) (char_literal) (system_lib_string)] @prose
(preproc_arg) @unparsed
[(field_designator) (statement_identifier)] @label
(parameter_declaration declarator: (_) @binding)
(preproc_params) @binding
(init_declarator declarator: (_) @binding)
(declaration declarator: [(identifier) (pointer_declarator) (array_declarator)] @binding)
