(comment) @comment
(declaration_command (variable_assignment) @wrapped) @wrapper

(function_definition name: (_) @name body: (_) @body) @function
(program (variable_assignment name: (variable_name) @name) @variable)
(program (declaration_command (variable_assignment name: (variable_name) @name) @variable))

[(string) (raw_string)] @string
(heredoc_body) @string.lines

;;; References

[(string) (raw_string) (heredoc_body)] @prose
[(simple_expansion) (expansion) (command_substitution)] @code
(declaration_command (variable_assignment name: (_) @binding))
(variable_name) @label
