//! oxc's summary of `import` and `export`, copied into the rows that `packages/native` declares.
//! `module-record.ts` in `packages/graph` says what they mean.

use oxc_ast::ast::{ImportDeclarationSpecifier as Specifier, Program, Statement};
use oxc_syntax::module_record::{ExportEntry, ExportExportName, ExportImportName, ModuleRecord};

use oxc_span::Span;

use super::positions::Positions;

pub type ImportRow<'a> = (&'a str, usize, Vec<&'a str>, Place);
pub type ExportRow<'a> = (u32, &'a str, usize, Option<&'a str>, Option<Request<'a>>);
type Request<'a> = (&'a str, &'a str, usize, Place, &'a str);
type Place = [u32; 4];

fn place(literal: Span, statement: Span, positions: &mut Positions) -> Place {
    [
        literal.start + 1,
        literal.end - 1,
        statement.start,
        statement.end,
    ]
    .map(|at| positions.units(at))
}

pub fn imports<'a>(program: &Program<'a>, positions: &mut Positions) -> Vec<ImportRow<'a>> {
    let names = |specifier: &Specifier<'a>| {
        let imported = match specifier {
            Specifier::ImportSpecifier(named) => named.imported.name().as_str(),
            Specifier::ImportDefaultSpecifier(_) => "default",
            Specifier::ImportNamespaceSpecifier(_) => "*",
        };
        [imported, specifier.local().name.as_str()]
    };
    let row = |statement: &Statement<'a>| match statement {
        Statement::ImportDeclaration(import) => Some((
            import.source.value.as_str(),
            positions.line(import.span.start),
            import.specifiers.iter().flatten().flat_map(names).collect(),
            place(import.source.span, import.span, positions),
        )),
        _ => None,
    };
    program.body.iter().filter_map(row).collect()
}

pub fn exports<'a>(
    record: &ModuleRecord<'a>,
    text: &'a str,
    positions: &mut Positions,
) -> Vec<ExportRow<'a>> {
    let row = |entry: &ExportEntry<'a>| {
        let (name, span) = match &entry.export_name {
            ExportExportName::Name(name) => (name.name.as_str(), name.span),
            ExportExportName::Default(span) => ("default", *span),
            ExportExportName::Null => ("*", entry.span),
        };
        let imported = match &entry.import_name {
            ExportImportName::Name(name) => name.name.as_str(),
            _ => "*",
        };
        let request = entry.module_request.as_ref().map(|request| {
            let line = positions.line(entry.statement_span.start);
            let at = place(request.span, entry.statement_span, positions);
            let written = entry.span.source_text(text);
            (request.name.as_str(), imported, line, at, written)
        });
        let local = entry.local_name.name().map(|name| name.as_str());
        let start = positions.units(entry.span.start);
        (start, name, positions.line(span.start), local, request)
    };
    (record.local_export_entries.iter())
        .chain(&record.indirect_export_entries)
        .chain(&record.star_export_entries)
        .map(row)
        .collect()
}
