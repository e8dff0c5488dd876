; An inner doc comment describes the module around it, not the item below it.
([(line_comment) (block_comment)] @comment (#not-match? @comment "^/[/*]!"))
(attribute_item) @attribute
(closure_expression) @scope

; `cfg_if! { … }` and its kin wrap ordinary items, which the grammar leaves as bare tokens.
(macro_invocation [(token_tree) @embedded (token_tree (token_tree) @embedded)]
  (#match? @embedded "^\\{\\s*([#/]|(pub|fn|struct|enum|trait|impl|type|mod|use|const|static|unsafe|async|extern)\\b)"))

(function_item name: (_) @name body: (_) @body) @function
(function_signature_item name: (_) @name) @function
(macro_definition name: (_) @name ["{" "(" "["] @body) @function
(struct_item name: (_) @name body: (field_declaration_list)? @body) @struct
(union_item name: (_) @name body: (_) @body) @struct
(enum_item name: (_) @name body: (_) @body) @enum
(trait_item name: (_) @name body: (_) @body) @trait
(impl_item type: (_) @path body: (_)? @body) @impl
(type_item name: (_) @name) @type
(associated_type name: (_) @name) @type
(mod_item name: (_) @name body: (_)? @body) @module
(const_item name: (_) @name) @variable
(static_item name: (_) @name) @variable
(field_declaration name: (_) @name) @field @listed
(enum_variant name: (_) @name) @field @listed

[(string_literal) (raw_string_literal)] @string

;;; References

[(string_literal) (raw_string_literal) (char_literal) (lifetime) (line_comment) (block_comment)] @prose
(token_tree [(string_literal) (raw_string_literal)] @format)
(field_identifier) @label
(block) @block
(parameter pattern: (_) @binding)
(closure_parameters (identifier) @binding)
(let_declaration pattern: (_) @binding)
(for_expression pattern: (_) @binding)
(tuple_struct_pattern "(" (identifier) @binding)
(use_declaration) @binding
(shorthand_field_identifier) @binding
