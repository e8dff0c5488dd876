//! ast-grep's matcher over the grammars that are linked in.
//!
//! Its own binding wants another tree-sitter and UTF-8, so the first half of this file tells it
//! how to read our trees.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ast_grep_core::matcher::{MatcherExt, PatternBuilder};
use ast_grep_core::source::{Content, Edit, SgNode};
use ast_grep_core::{AstGrep, Doc, Matcher, Pattern, PatternError, Position};
use tree_sitter::{Language, Tree};

use crate::grammars;
use crate::tree::{Failure, span, tree_of};

/// Stands for `$` in a pattern. Every grammar here takes it for a letter.
const EXPANDO: char = 'µ';

#[derive(Clone)]
struct Grammar(Language);

#[derive(Clone)]
struct Units(Rc<[u16]>);

#[derive(Clone)]
struct Document {
    grammar: Grammar,
    text: Units,
    tree: Tree,
}

#[derive(Clone)]
struct Node<'tree>(tree_sitter::Node<'tree>);

impl Grammar {
    fn read(&self, text: &[u16], deadline: Instant) -> Result<Document, Failure> {
        Ok(Document {
            grammar: self.clone(),
            text: Units(text.into()),
            tree: tree_of(&self.0, text, deadline)?,
        })
    }

    fn read_pattern(&self, code: &str) -> Option<Document> {
        let deadline = Instant::now() + Duration::from_secs(5);
        self.read(&Units::decode_str(code), deadline).ok()
    }
}

impl ast_grep_core::Language for Grammar {
    fn expando_char(&self) -> char {
        EXPANDO
    }
    fn kind_to_id(&self, kind: &str) -> u16 {
        self.0.id_for_node_kind(kind, true)
    }
    fn field_to_id(&self, field: &str) -> Option<u16> {
        self.0.field_id_for_name(field).map(|id| id.get())
    }
    fn build_pattern(&self, builder: &PatternBuilder) -> Result<Pattern, PatternError> {
        builder.build(|code| self.read_pattern(code).ok_or_else(String::new))
    }
}

impl Content for Units {
    type Underlying = u16;
    fn get_range(&self, range: Range<usize>) -> &[u16] {
        &self.0[range]
    }
    fn decode_str(text: &str) -> Cow<'_, [u16]> {
        text.encode_utf16().collect()
    }
    fn encode_bytes(units: &[u16]) -> Cow<'_, str> {
        String::from_utf16_lossy(units).into()
    }
    fn get_char_column(&self, column: usize, _: usize) -> usize {
        column
    }
}

impl Doc for Document {
    type Source = Units;
    type Lang = Grammar;
    type Node<'tree> = Node<'tree>;
    fn get_lang(&self) -> &Grammar {
        &self.grammar
    }
    fn get_source(&self) -> &Units {
        &self.text
    }
    fn do_edit(&mut self, _: &Edit<Units>) -> Result<(), String> {
        Err("a document is only read".into())
    }
    fn root_node(&self) -> Node<'_> {
        Node(self.tree.root_node())
    }
    fn get_node_text<'a>(&'a self, node: &Node<'a>) -> Cow<'a, str> {
        Units::encode_bytes(self.text.get_range(node.range()))
    }
}

impl<'tree> SgNode<'tree> for Node<'tree> {
    fn parent(&self) -> Option<Self> {
        self.0.parent().map(Node)
    }
    fn children(&self) -> impl ExactSizeIterator<Item = Self> {
        let mut cursor = self.0.walk();
        cursor.goto_first_child();
        (0..self.0.child_count()).map(move |_| {
            let child = Node(cursor.node());
            cursor.goto_next_sibling();
            child
        })
    }
    fn kind(&self) -> Cow<'_, str> {
        self.0.kind().into()
    }
    fn kind_id(&self) -> u16 {
        self.0.kind_id()
    }
    fn node_id(&self) -> usize {
        self.0.id()
    }
    fn range(&self) -> Range<usize> {
        let [start, end] = span(self.0);
        start as usize..end as usize
    }
    fn start_pos(&self) -> Position {
        let point = self.0.start_position();
        Position::new(point.row, point.column / 2, self.range().start)
    }
    fn end_pos(&self) -> Position {
        let point = self.0.end_position();
        Position::new(point.row, point.column / 2, self.range().end)
    }
    fn is_named(&self) -> bool {
        self.0.is_named()
    }
    fn is_named_leaf(&self) -> bool {
        self.0.named_child_count() == 0
    }
    fn is_leaf(&self) -> bool {
        self.0.child_count() == 0
    }
    fn is_missing(&self) -> bool {
        self.0.is_missing()
    }
    fn is_error(&self) -> bool {
        self.0.is_error()
    }
    fn is_extra(&self) -> bool {
        self.0.is_extra()
    }
    fn field(&self, name: &str) -> Option<Self> {
        self.0.child_by_field_name(name).map(Node)
    }
    fn field_children(&self, id: Option<u16>) -> impl Iterator<Item = Self> {
        id.and_then(|id| self.child_by_field_id(id)).into_iter()
    }
    fn child_by_field_id(&self, id: u16) -> Option<Self> {
        self.0.child_by_field_id(id).map(Node)
    }
}

/// A pattern, ready to match in one grammar.
pub struct PatternSearch {
    grammar: Grammar,
    readings: Vec<Pattern>,
    names: Vec<String>,
}

impl PatternSearch {
    /// `code` has `µ` for `$`. It is read alone, and between the two halves of `context`.
    /// Gives nothing if it is one piece of code in neither reading.
    pub fn new(grammar: &str, code: &str, context: &[String], names: Vec<String>) -> Option<Self> {
        let grammar = Grammar(grammars::language(grammar)?);
        let alone = Pattern::try_new(code, grammar.clone()).ok();
        let readings: Vec<_> = [alone, in_context(&grammar, code, context)]
            .into_iter()
            .flatten()
            .filter(|reading| reading.potential_kinds().is_some())
            .collect();
        (!readings.is_empty()).then_some(Self {
            grammar,
            readings,
            names,
        })
    }

    /// 1 if the text has a syntax error, else 0. Then for each match, outer ones first, its start
    /// and end and those of each name. A name that took nothing ends at 0.
    pub fn matches(&self, text: &[u16], limit: Duration) -> Result<Vec<u32>, Failure> {
        let deadline = Instant::now() + limit;
        let document = self.grammar.read(text, deadline)?;
        let tree = document.tree.clone();
        let root = AstGrep::doc(document);
        let kinds: Vec<_> = self.readings.iter().map(|r| r.potential_kinds()).collect();
        let mut packed = vec![u32::from(tree.root_node().has_error())];
        let mut cursor = tree.walk();
        loop {
            let node = cursor.node();
            let kind = usize::from(node.kind_id());
            let found = (self.readings.iter().zip(&kinds))
                .filter(|(_, kinds)| kinds.as_ref().is_some_and(|kinds| kinds.contains(kind)))
                .find_map(|(reading, _)| reading.match_node(root.adopt(Node(node))));
            if let Some(found) = found {
                if Instant::now() > deadline {
                    return Err(Failure::TimedOut);
                }
                packed.extend(span(node));
                for name in &self.names {
                    let mut taken = found.get_env().get_multiple_matches(name);
                    taken.extend(found.get_env().get_match(name).cloned());
                    packed.push(taken.first().map_or(0, |first| first.range().start as u32));
                    packed.push(taken.last().map_or(0, |last| last.range().end as u32));
                }
            }
            if cursor.goto_first_child() {
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Ok(packed);
                }
            }
        }
    }
}

/// The innermost node that is all of `code`, unless the code is an error there.
fn in_context(grammar: &Grammar, code: &str, context: &[String]) -> Option<Pattern> {
    let whole = context.join(code);
    let from = context.first()?.encode_utf16().count();
    let to = from + code.encode_utf16().count();
    let document = grammar.read_pattern(&whole)?;
    let root = document.tree.root_node();
    let node = root.named_descendant_for_byte_range(2 * from, 2 * to)?;
    let is_whole = Node(node).range() == (from..to) && !node.has_error() && node != root;
    is_whole.then(|| Pattern::contextual(&whole, node.kind(), grammar.clone()).ok())?
}
