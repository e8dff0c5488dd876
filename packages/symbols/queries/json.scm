(comment) @comment

(pair key: (_) @name value: [(object) (array)] @body) @object @listed
(pair key: (_) @name) @field @listed
(array (_value) @item) @list
(array (object) @object @body @listed)
