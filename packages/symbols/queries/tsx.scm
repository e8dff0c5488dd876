(jsx_attribute (string) @string)

;;; References

(jsx_text) @prose
