(comment) @comment

(table . [(bare_key) @name (quoted_key) @name (dotted_key (_) @owner . (_) @name .)] "]" @head) @object
(table_array_element . [(bare_key) @name (quoted_key) @name (dotted_key (_) @owner . (_) @name .)] "]]" @head) @object
(pair . [(bare_key) @name (quoted_key) @name (dotted_key (_) @owner . (_) @name .)]) @field
(inline_table (pair) @listed)
(array) @block

(string) @string
