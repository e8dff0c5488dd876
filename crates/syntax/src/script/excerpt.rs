//! Cuts a script down to the statements around some offsets. Each stays on its line.

use oxc_allocator::Vec as ArenaVec;
use oxc_ast::ast::{
    ArrayExpression, CallExpression, ClassBody, Declaration, ExportDefaultDeclarationKind,
    ImportExpression, Program, Statement,
};
use oxc_ast_visit::utf8_to_utf16::Utf8ToUtf16;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, SourceType};

use super::positions::Positions;
use super::{parse_valid, with_arena};

/// As long as `import.meta.globEager`. A longer callee is a chain of calls that only starts with a word.
const MAX_CALLEE_BYTES: u32 = 21;

pub struct Excerpt {
    pub text: String,
    /// Where the text goes on after each cut: the UTF-16 offset here, and that in the script.
    pub resumes: Vec<[u32; 2]>,
}

/// Parses `text` as `file_name` says, and cuts it down to the UTF-16 `offsets`. Gives nothing if it
/// has a syntax error or is too long.
pub fn script_excerpt(file_name: &str, text: &str, mut offsets: Vec<u32>) -> Option<Excerpt> {
    let source_type = SourceType::from_path(file_name).ok()?;
    let table = Utf8ToUtf16::new(text);
    if let Some(units) = table.converter() {
        offsets
            .iter_mut()
            .for_each(|at| units.convert_offset_back(at));
    }
    offsets.sort_unstable();
    with_arena(text, |arena| {
        let program = parse_valid(arena, source_type, text)?.program;
        Some(excerpt(
            &program,
            &offsets,
            &mut Positions::of(text, &table),
        ))
    })
}

/// Leaves out the statements, class members and array items that hold none of the sorted `offsets`.
pub fn excerpt(program: &Program, offsets: &[u32], positions: &mut Positions) -> Excerpt {
    let mut cutter = Cutter {
        offsets,
        cuts: Vec::new(),
    };
    cutter.visit_program(program);
    cutter.cuts.sort_unstable();

    let (mut text, mut resumes) = (String::new(), Vec::new());
    let (mut done, mut length) = (0, 0);
    for (start, end, filler) in cutter.cuts {
        let line_ends = positions.line(end) - positions.line(start);
        text.push_str(&program.source_text[done as usize..start as usize]);
        // The space keeps a CR before the cut apart from these.
        text.push(' ');
        text.extend(std::iter::repeat_n('\n', line_ends));
        text.push_str(filler);
        length +=
            positions.units(start) - positions.units(done) + (1 + line_ends + filler.len()) as u32;
        resumes.push([length, positions.units(end)]);
        done = end;
    }
    text.push_str(&program.source_text[done as usize..]);
    Excerpt { text, resumes }
}

struct Cutter<'a> {
    offsets: &'a [u32],
    /// Start, end, and what keeps the neighbours apart.
    cuts: Vec<(u32, u32, &'static str)>,
}

impl Cutter<'_> {
    /// Each sibling owns the comments, decorators and comma between it and the one before.
    fn cut<T: GetSpan>(
        &mut self,
        siblings: &[T],
        start_of: impl Fn(&T) -> u32,
        filler: &'static str,
        visit: impl Fn(&mut Self, &T),
    ) {
        let mut start = siblings.first().map_or(0, start_of);
        for sibling in siblings {
            let end = sibling.span().end;
            let next = self.offsets.partition_point(|&offset| offset < start);
            if self.offsets.get(next).is_some_and(|&offset| offset < end) {
                visit(self, sibling);
            } else if let Some(last) = self.cuts.last_mut().filter(|last| last.1 == start) {
                last.1 = end;
            } else {
                self.cuts.push((start, end, filler));
            }
            start = end;
        }
    }
}

impl<'a> Visit<'a> for Cutter<'_> {
    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        // A bare `;` would become the end of a statement that has none.
        self.cut(statements, statement_start, "0;", Self::visit_statement);
    }

    fn visit_class_body(&mut self, body: &ClassBody<'a>) {
        self.cut(&body.body, start, ";", Self::visit_class_element);
    }

    /// A call of a word is kept whole, since its argument may be quoted.
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let is_word = call.callee.span().size() <= MAX_CALLEE_BYTES
            && self.offsets.binary_search(&call.span.start).is_ok();
        if !is_word {
            walk::walk_call_expression(self, call);
        }
    }

    fn visit_import_expression(&mut self, _: &ImportExpression<'a>) {}

    fn visit_array_expression(&mut self, array: &ArrayExpression<'a>) {
        self.cut(
            &array.elements,
            start,
            " ",
            Self::visit_array_expression_element,
        );
    }
}

fn start(node: &impl GetSpan) -> u32 {
    node.span().start
}

/// oxc leaves a decorator that stands before `export` out of the statement's span.
fn statement_start(statement: &Statement) -> u32 {
    let decorator = match statement {
        Statement::ExportDeclaration(export) => match &export.declaration {
            Declaration::ClassDeclaration(class) => class.decorators.first(),
            _ => None,
        },
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::ClassDeclaration(class) => class.decorators.first(),
            _ => None,
        },
        _ => None,
    };
    decorator.map_or(u32::MAX, start).min(start(statement))
}
