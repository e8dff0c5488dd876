# Prints the classes and methods in the files named, as Prism parses them.
require "prism"

ATTRIBUTES = /\A(?:[cm]?attr_(?:reader|writer|accessor)|attr)\z/

def declared(node)
  case node
  when Prism::DefNode then [node.name_loc]
  when Prism::ClassNode then [node.constant_path.then { it.respond_to?(:name_loc) ? it.name_loc : it.location }]
  when Prism::AliasMethodNode then [node.new_name.then { it.respond_to?(:value_loc) ? it.value_loc : nil }]
  when Prism::CallNode
    arguments = node.receiver ? [] : node.arguments&.arguments || []
    arguments = %i[alias_method define_method scope].include?(node.name) ? arguments.first(1) : node.name.match?(ATTRIBUTES) ? arguments : []
    arguments.grep(Prism::SymbolNode).map(&:value_loc)
  else []
  end
end

ARGV.each do |path|
  nodes = [Prism.parse_file(path).value]
  while (node = nodes.pop)
    declared(node).compact.each { puts [path, it.slice, it.start_line].join("\t") }
    nodes.concat(node.compact_child_nodes)
  end
end
