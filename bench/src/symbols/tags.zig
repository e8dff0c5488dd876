//! Prints the functions, tests and named containers in the files named, as Zig parses them.
const std = @import("std");
const Ast = std.zig.Ast;

fn nameOf(tree: Ast, node: Ast.Node.Index) ?Ast.TokenIndex {
    var one: [1]Ast.Node.Index = undefined;
    var two: [2]Ast.Node.Index = undefined;
    if (tree.nodeTag(node) == .test_decl) {
        const name = tree.nodeMainToken(node) + 1;
        return if (tree.tokenTag(name) == .string_literal) name else null;
    }
    if (tree.fullFnProto(&one, node)) |function| return function.name_token;
    const variable = tree.fullVarDecl(node) orelse return null;
    const value = variable.ast.init_node.unwrap() orelse return null;
    const isType = tree.fullContainerDecl(&two, value) != null or tree.nodeTag(value) == .error_set_decl;
    return if (isType) variable.ast.mut_token + 1 else null;
}

pub fn main() !void {
    const memory = std.heap.page_allocator;
    var buffer: [4096]u8 = undefined;
    var out = std.fs.File.stdout().writerStreaming(&buffer);
    for ((try std.process.argsAlloc(memory))[1..]) |path| {
        const text = try std.fs.cwd().readFileAllocOptions(memory, path, 1 << 24, null, .of(u8), 0);
        const tree = try Ast.parse(memory, text, .zig);
        for (0..tree.nodes.len) |index| {
            const token = nameOf(tree, @enumFromInt(index)) orelse continue;
            const written = tree.tokenSlice(token);
            const name = if (written[0] == '"') written[1 .. written.len - 1] else written;
            const line = std.mem.count(u8, text[0..tree.tokenStart(token)], "\n") + 1;
            try out.interface.print("{s}\t{s}\t{d}\n", .{ path, name, line });
        }
    }
    try out.interface.flush();
}
