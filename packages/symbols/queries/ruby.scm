(comment) @comment
(heredoc_body) @tail
; Sorbet's signature would pass to the next method.
(call !receiver method: (identifier) @_sig block: (_) (#eq? @_sig "sig")) @lead

; Without its method, the `private` of `private def` would apply to all that follow.
(call !receiver arguments: (argument_list . [(method) (singleton_method)] @wrapped .)) @wrapper
[(block) (do_block)] @block

(lambda) @scope

(class name: (_) @path body: (_)? @body) @class
(module name: (_) @path body: (_)? @body) @module
(method name: (_) @name parameters: (_) @head) @function
(method name: (_) @name @head) @function
(singleton_method name: (_) @name parameters: (_) @head) @method
(singleton_method name: (_) @name @head) @method
(call !receiver method: (identifier) @_macro arguments: (argument_list (simple_symbol) @name)
  (#match? @_macro "^([cm]?attr_(reader|writer|accessor)|attr)$")) @method
(call !receiver method: (identifier) @_macro arguments: (argument_list . (simple_symbol) @name @head)
  (#match? @_macro "^(alias_method|define_method|scope)$")) @method
(alias name: (_) @name) @method
(assignment left: (constant) @name) @variable

[(string) (heredoc_body) (regex) (subshell)] @string

;;; References

[(string) (heredoc_body) (regex) (string_array)] @prose
(interpolation) @code
(hash_key_symbol) @label
; What Rails and `send` look up by name.
(pair key: (hash_key_symbol) @_key value: (string) @format @label
  (#match? @_key "^(class_name|source_type|to|action)$"))
(pair key: (string) value: (string) @format @label (#match? @format "^.[\\w/]+#\\w+.$"))
(call method: (identifier) @_call arguments: (argument_list . (string) @format @label)
  (#match? @_call "^((public_)?send|try|method|respond_to\\?|const_get|root|assert_(no_)?(difference|changes))$"))
(pair value: (string) @format @label (#match? @format "^.([A-Z]\\w*::)*([A-Z][a-z0-9]+){2,}.$"))
(call receiver: (string) @format @label method: (identifier) @_call (#match? @_call "constantize$"))
[(method_parameters) (block_parameters) (lambda_parameters)] @binding
(assignment left: (identifier) @binding)
(for pattern: (_) @binding)
(exception_variable) @binding
