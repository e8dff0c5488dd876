(comment) @comment

(block_mapping_pair key: (_) @name value: (block_node [(block_mapping) (block_sequence)] @body)) @object
(block_mapping_pair key: (_) @name) @field
(flow_pair key: (_) @name) @field @listed
(block_sequence (block_sequence_item) @item) @list
(block_sequence_item (block_node (block_mapping))) @object
