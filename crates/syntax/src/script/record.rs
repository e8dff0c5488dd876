//! oxc's summary of `import` and `export`, as the rows that `packages/native` declares.

use oxc_ast::ast::{ImportDeclarationSpecifier as Specifier, Program, Statement};
use oxc_syntax::module_record::{ExportEntry, ExportExportName, ExportImportName, ModuleRecord};

use oxc_span::Span;

use super::positions::Positions;

pub type ImportRow<'a> = (&'a str, usize, Vec<&'a str>, Place);
pub type ExportRow<'a> = (&'a str, usize, Option<&'a str>, Option<Source<'a>>);
type Source<'a> = (&'a str, &'a str, Option<(usize, Place)>);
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

pub fn exports<'a>(record: &ModuleRecord<'a>, positions: &mut Positions) -> Vec<ExportRow<'a>> {
    let mut entries: Vec<_> = (record.local_export_entries.iter())
        .chain(&record.indirect_export_entries)
        .chain(&record.star_export_entries)
        .collect();
    entries.sort_by_key(|entry| entry.span.start);
    let row = |entry: &ExportEntry<'a>| {
        let (name, span) = match &entry.export_name {
            ExportExportName::Name(name) => (name.name.as_str(), name.span),
            ExportExportName::Default(span) => ("default", *span),
            ExportExportName::Null => ("*", entry.span),
        };
        let local = entry.local_name.name().map(|name| name.as_str());
        let source = source_of(entry, record, positions);
        (name, positions.line(span.start), local, source)
    };
    entries.into_iter().map(row).collect()
}

fn source_of<'a>(
    entry: &ExportEntry<'a>,
    record: &ModuleRecord<'a>,
    positions: &mut Positions,
) -> Option<Source<'a>> {
    let request = entry.module_request.as_ref()?;
    let has_from = entry.statement_span.contains_inclusive(entry.span);
    // For `import a from 'x'; export { a }`, this version of oxc names the import `a`.
    let is_default = |span| {
        let mut imports = record.import_entries.iter();
        imports.any(|import| import.import_name.is_default() && import.local_name.span == span)
    };
    let imported = match &entry.import_name {
        ExportImportName::Name(name) if !has_from && is_default(name.span) => "default",
        ExportImportName::Name(name) => name.name.as_str(),
        _ => "*",
    };
    let statement = entry.statement_span;
    let site = has_from.then(|| {
        (
            positions.line(statement.start),
            place(request.span, statement, positions),
        )
    });
    Some((request.name.as_str(), imported, site))
}
