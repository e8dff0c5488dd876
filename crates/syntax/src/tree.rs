//! One parse with tree-sitter.

use std::iter::once;
use std::time::{Duration, Instant};

use tree_sitter::{
    Language, Node, ParseOptions, ParseState, Parser, Query, QueryCursor, QueryCursorOptions,
    QueryCursorState, StreamingIterator, Tree,
};

use crate::grammars;

#[derive(Debug, Default)]
pub struct Parsed {
    pub capture_names: Vec<String>,
    /// For each match: pattern, number of captures, then name index, start and end of each.
    pub matches: Vec<u32>,
    /// Start and end of each error, in document order.
    pub errors: Vec<u32>,
    /// For each error, the token that is missing there; empty for unexpected text.
    pub missing: Vec<String>,
}

#[derive(Debug)]
pub enum Failure {
    UnknownGrammar,
    BadQuery(String),
    TimedOut,
}

/// Parses `text` and runs `query` on it, giving up after `limit`.
pub fn parse(
    grammar: &str,
    text: &[u16],
    query: Option<&str>,
    limit: Duration,
) -> Result<Parsed, Failure> {
    let deadline = Instant::now() + limit;
    let language = grammars::language(grammar).ok_or(Failure::UnknownGrammar)?;
    let tree = tree_of(&language, text, deadline)?;

    let mut parsed = Parsed::default();
    collect_errors(&tree, &mut parsed);
    if let Some(source) = query {
        let query = grammars::query(&language, source).map_err(Failure::BadQuery)?;
        parsed.capture_names = query.capture_names().iter().map(|&n| n.into()).collect();
        parsed.matches = collect_matches(&tree, text, &query, deadline)?;
    }
    Ok(parsed)
}

pub(crate) fn tree_of(
    language: &Language,
    text: &[u16],
    deadline: Instant,
) -> Result<Tree, Failure> {
    let mut parser = Parser::new();
    parser
        .set_language(language)
        .map_err(|_| Failure::UnknownGrammar)?;
    let mut is_late = |_: &ParseState| Instant::now() > deadline;
    parser
        .parse_utf16_le_with_options(
            &mut |offset, _| text.get(offset..).unwrap_or_default(),
            None,
            Some(ParseOptions::new().progress_callback(&mut is_late)),
        )
        .ok_or(Failure::TimedOut)
}

pub(crate) fn span(node: Node) -> [u32; 2] {
    [node.start_byte(), node.end_byte()].map(|bytes| (bytes / 2) as u32)
}

fn collect_matches(
    tree: &Tree,
    text: &[u16],
    query: &Query,
    deadline: Instant,
) -> Result<Vec<u32>, Failure> {
    // Predicates compare UTF-8.
    let text_of = |node: Node| {
        let [start, end] = span(node);
        once(String::from_utf16_lossy(&text[start as usize..end as usize]).into_bytes())
    };
    let mut is_late = |_: &QueryCursorState| Instant::now() > deadline;
    let options = QueryCursorOptions::new().progress_callback(&mut is_late);
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches_with_options(query, tree.root_node(), text_of, options);

    let mut packed = Vec::new();
    while let Some(found) = matches.next() {
        packed.extend([found.pattern_index as u32, found.captures.len() as u32]);
        for capture in found.captures {
            packed.push(capture.index);
            packed.extend(span(capture.node));
        }
    }
    if Instant::now() > deadline {
        return Err(Failure::TimedOut);
    }
    Ok(packed)
}

fn collect_errors(tree: &Tree, parsed: &mut Parsed) {
    let mut cursor = tree.walk();
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        let before = pending.len();
        if node.has_error() {
            pending.extend(node.children(&mut cursor).filter(Node::has_error));
            pending[before..].reverse();
        }
        if node.is_error() {
            parsed.errors.extend(span(node));
            parsed.missing.push(String::new());
        } else if node.is_missing() {
            parsed.errors.extend(span(node));
            parsed.missing.push(node.kind().into());
        } else if node.has_error() && pending.len() == before {
            // The missing token is one that the grammar hides, such as a line end.
            parsed.errors.extend([span(node)[1]; 2]);
            parsed.missing.push("token".into());
        }
    }
}
