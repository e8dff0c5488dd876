//! Where a script's statements are.

use oxc_allocator::Vec as ArenaVec;
use oxc_ast::ast::{ClassBody, Decorator, Statement};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, SourceType};

use super::{parse_valid, with_arena};

/// Parses `text` as `file_name` says. Gives nothing if it has a syntax error or is too long.
///
/// Otherwise gives three numbers for each statement and class member, outer ones first: its start
/// and end in UTF-8 bytes, and a number that it shares with its siblings alone.
pub fn script_statements(file_name: &str, text: &str) -> Option<Vec<u32>> {
    let source_type = SourceType::from_path(file_name).ok()?;
    with_arena(text, |arena| {
        let mut statements = Statements::default();
        statements.visit_program(&parse_valid(arena, source_type, text)?.program);
        Some(statements.packed)
    })
}

#[derive(Default)]
struct Statements {
    packed: Vec<u32>,
    lists: u32,
    /// Where in `packed` the entry being visited starts.
    current: usize,
}

impl Statements {
    fn add<T: GetSpan>(&mut self, siblings: &[T], visit: impl Fn(&mut Self, &T)) {
        let outer = self.current;
        self.lists += 1;
        let list = self.lists;
        for sibling in siblings {
            let span = sibling.span();
            self.current = self.packed.len();
            self.packed.extend([span.start, span.end, list]);
            visit(self, sibling);
        }
        self.current = outer;
    }
}

impl<'a> Visit<'a> for Statements {
    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        self.add(statements, Self::visit_statement);
    }

    /// oxc leaves a decorator that stands before `export` out of the statement's span.
    fn visit_decorator(&mut self, decorator: &Decorator<'a>) {
        let start = &mut self.packed[self.current];
        *start = decorator.span.start.min(*start);
    }

    fn visit_class_body(&mut self, body: &ClassBody<'a>) {
        self.add(&body.body, Self::visit_class_element);
    }
}
