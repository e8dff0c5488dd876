//! JavaScript and TypeScript through oxc, which parses them exactly and ten times as fast.
//!
//! oxc recurses, so all of this must run on a [`Pool`](crate::Pool).

mod excerpt;
mod positions;
mod record;
mod skim;

use std::cell::RefCell;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_span::SourceType;

use crate::pool::STACK_BYTES;
pub use excerpt::script_excerpt;
pub use skim::{Script, skim_scripts};

/// The arena of a longer text is freed, not kept for the next one.
const MAX_REUSED_BYTES: usize = 512 << 10;

/// A token opens at most one level, and the costliest level takes under half of this.
const STACK_BYTES_PER_TOKEN: usize = 4 << 10;
const MAX_TOKENS: usize = STACK_BYTES / STACK_BYTES_PER_TOKEN;

thread_local! {
    static ARENA: RefCell<Allocator> = RefCell::default();
}

fn with_arena<T>(text: &str, work: impl FnOnce(&Allocator) -> T) -> T {
    if text.len() > MAX_REUSED_BYTES {
        return work(&Allocator::default());
    }
    ARENA.with_borrow_mut(|arena| {
        arena.reset();
        work(arena)
    })
}

fn parse<'a>(arena: &'a Allocator, source_type: SourceType, text: &'a str) -> ParserReturn<'a> {
    let options = ParseOptions {
        preserve_parens: false,
        enable_ident_hashes: false,
        ..ParseOptions::default()
    };
    Parser::new(arena, text, source_type)
        .with_options(options)
        .parse()
}

fn parse_valid<'a>(
    arena: &'a Allocator,
    source_type: SourceType,
    text: &'a str,
) -> Option<ParserReturn<'a>> {
    fits_the_stack(text.as_bytes())
        .then(|| parse(arena, source_type, text))
        .filter(|parsed| !parsed.panicked && parsed.diagnostics.is_empty())
}

/// Counts every word and mark that could open a level. Closing ones cannot be subtracted without
/// parsing: they may stand in a string.
fn fits_the_stack(text: &[u8]) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let may_open = |&(&before, &byte): &(&u8, &u8)| match is_letter(byte) {
        true => !is_letter(before),
        false => byte.is_ascii_punctuation() && !b")]};,'\"".contains(&byte),
    };
    text.len() <= MAX_TOKENS || text.iter().zip(&text[1..]).filter(may_open).count() < MAX_TOKENS
}
