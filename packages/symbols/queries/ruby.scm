(comment) @comment
(heredoc_body) @tail

; Without its method, the `private` of `private def` would apply to all that follow.
(call !receiver arguments: (argument_list . [(method) (singleton_method)] @wrapped .)) @wrapper
[(block) (do_block)] @block

(class name: (_) @path body: (_)? @body) @class
(module name: (_) @path body: (_)? @body) @module
(method name: (_) @name parameters: (_) @head) @function
(method name: (_) @name @head) @function
(singleton_method name: (_) @name parameters: (_) @head) @method
(singleton_method name: (_) @name @head) @method
(assignment left: (constant) @name) @variable

[(string) (heredoc_body) (regex) (subshell)] @string

;;; References

[(string) (heredoc_body) (regex) (string_array)] @prose
(interpolation) @code
(hash_key_symbol) @label
[(method_parameters) (block_parameters) (lambda_parameters)] @binding
(assignment left: (identifier) @binding)
(for pattern: (_) @binding)
(exception_variable) @binding
