//! What the import graph needs of a script: oxc's summary, and the tree around some words.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_ast_visit::utf8_to_utf16::Utf8ToUtf16;
use oxc_parser::ParserReturn;
use oxc_span::{GetSpan, SourceType, Span};
use regex::bytes::{Regex, RegexBuilder};
use serde_json::value::RawValue;

use super::excerpt::{Excerpt, excerpt};
use super::positions::Positions;
use super::{parse, parse_valid, record, with_arena};

const MAX_FILE_BYTES: u64 = 8 << 20;
/// A tree takes 40 times the room of its text. Line ends do not count.
const MAX_EXCERPT_BYTES: usize = 256 << 10;
/// What the addon vouches for is safe to parse on any thread's stack.
const MAX_DEPTH: usize = 500;

pub enum Script {
    File(PathBuf),
    Text(String),
}

/// The text, where it resumes, its ESTree, its comments, and each `import()` with its argument.
type Tree = (String, Pairs, Box<RawValue>, Pairs, Vec<[u32; 4]>);
type Pairs = Vec<[u32; 2]>;

thread_local! {
    /// Every call of a scan has the same words.
    static SKIMMER: RefCell<Option<Skimmer>> = RefCell::default();
}

/// A JSON array, as `packages/native` declares it. Each script comes with its syntax.
pub fn skim_scripts(words: &str, scripts: &[(String, Script)]) -> Result<String, regex::Error> {
    let skimmer = match SKIMMER.take().filter(|last| last.words.as_str() == words) {
        Some(last) => last,
        None => Skimmer {
            words: RegexBuilder::new(words).unicode(false).build()?,
        },
    };
    let mut buffer = Vec::new();
    let skim = |(syntax, script): &(String, Script)| {
        let text = script.text(&mut buffer);
        let row = || with_arena(text?, |arena| skimmer.skim(arena, syntax, text?));
        // One file must not fail its whole batch.
        let row = catch_unwind(AssertUnwindSafe(row)).ok().flatten();
        row.unwrap_or_else(|| "null".into())
    };
    let rows: Vec<_> = scripts.iter().map(skim).collect();
    SKIMMER.set(Some(skimmer));
    Ok(format!("[{}]", rows.join(",")))
}

struct Skimmer {
    words: Regex,
}

impl Skimmer {
    fn skim(&self, arena: &Allocator, syntax: &str, text: &str) -> Option<String> {
        let parsed = parse_valid(arena, source_type_of(syntax)?, text)?;
        let mut depth = Depth::default();
        depth.visit_program(&parsed.program);
        if depth.deepest > MAX_DEPTH {
            return None;
        }
        let table = Utf8ToUtf16::new(text);
        let positions = &mut Positions::of(text, &table);
        let offsets = self.offsets_of_interest(&parsed);
        let excerpt = match offsets.is_empty() {
            true => None,
            false => {
                let kept = excerpt(&parsed.program, &offsets, positions);
                Some(with_tree(arena, parsed.program.source_type, kept)?)
            }
        };
        let record = (
            parsed.module_record.has_module_syntax,
            record::imports(&parsed.program, positions),
            record::exports(&parsed.module_record, text, positions),
        );
        serde_json::to_string(&(record, excerpt)).ok()
    }

    /// Each `import()`, and each word but those in comments after the first statement's start.
    /// A word that starts with `@` counts in any comment.
    fn offsets_of_interest(&self, parsed: &ParserReturn) -> Vec<u32> {
        let ParserReturn { program, .. } = parsed;
        let header_end = program
            .body
            .first()
            .map_or(u32::MAX, |first| first.span().start);
        let is_in_comment = |offset: u32| {
            let next = program.comments.partition_point(|c| c.span.end <= offset);
            (program.comments.get(next)).is_some_and(|comment| comment.span.start <= offset)
        };
        let is_tag = |offset: u32| program.source_text.as_bytes()[offset as usize] == b'@';
        let words = self.words.find_iter(program.source_text.as_bytes());
        let calls = parsed.module_record.dynamic_imports.iter();
        let mut offsets: Vec<_> = words
            .map(|word| word.start() as u32)
            .filter(|&offset| offset < header_end || is_tag(offset) || !is_in_comment(offset))
            .chain(calls.map(|call| call.span.start))
            .collect();
        offsets.sort_unstable();
        offsets
    }
}

impl Script {
    /// `None` for a file that cannot be read, or is not UTF-8. A file's lines end in LF.
    fn text<'a>(&'a self, buffer: &'a mut Vec<u8>) -> Option<&'a str> {
        let path = match self {
            Script::Text(text) => return Some(text),
            Script::File(path) => path,
        };
        buffer.clear();
        let mut file = File::open(path).ok()?.take(MAX_FILE_BYTES);
        if file.read_to_end(buffer).ok()? as u64 == MAX_FILE_BYTES {
            return None;
        }
        if memchr::memchr(b'\r', buffer).is_some() {
            let text = simdutf8::basic::from_utf8(buffer).ok()?;
            *buffer = text.replace("\r\n", "\n").into_bytes();
        }
        let text = simdutf8::basic::from_utf8(buffer).ok()?;
        Some(text.strip_prefix('\u{feff}').unwrap_or(text))
    }
}

fn source_type_of(syntax: &str) -> Option<SourceType> {
    let source_type = match syntax {
        "dts" => SourceType::d_ts(),
        extension => SourceType::from_extension(extension).ok()?,
    };
    Some(source_type.with_unambiguous(true))
}

/// Offsets count UTF-16 units of `text`.
fn with_tree(arena: &Allocator, source_type: SourceType, excerpt: Excerpt) -> Option<Tree> {
    let Excerpt { text, resumes } = excerpt;
    if text.bytes().filter(|&byte| byte != b'\n').count() > MAX_EXCERPT_BYTES {
        return None;
    }
    // A `;` is an error in a declaration file, but not one that stops the parser.
    let mut parsed = Some(parse(arena, source_type, &text)).filter(|parsed| !parsed.panicked)?;
    let units = Utf8ToUtf16::new(&text);
    units.convert_program_and_comments(&mut parsed.program);
    units.convert_module_record(&mut parsed.module_record);

    let ends = |span: Span| [span.start, span.end];
    let tree = RawValue::from_string(parsed.program.to_estree_json(true, false)).ok()?;
    let comments = parsed
        .program
        .comments
        .iter()
        .map(|c| ends(c.span))
        .collect();
    let calls = (parsed.module_record.dynamic_imports.iter())
        .map(|call| {
            [
                call.span.start,
                call.module_request.start,
                call.module_request.end,
                call.span.end,
            ]
        })
        .collect();
    Some((text, resumes, tree, comments, calls))
}

#[derive(Default)]
struct Depth {
    current: usize,
    deepest: usize,
}

impl Visit<'_> for Depth {
    fn enter_node(&mut self, _: AstKind) {
        self.current += 1;
        self.deepest = self.deepest.max(self.current);
    }

    fn leave_node(&mut self, _: AstKind) {
        self.current -= 1;
    }
}
