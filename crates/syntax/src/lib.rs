//! Parses text, runs the query that it is handed and packs the captures.
//!
//! What a capture means is decided in TypeScript, once for this parser and for the WASM one.
//! Text comes as UTF-16 and offsets count its units, as they do there: tree-sitter weighs its
//! error recovery in bytes, so another encoding would give other trees for broken files.

mod grammars;
mod pattern;
mod pool;
mod script;
mod tree;

pub use pattern::PatternSearch;
pub use pool::Pool;
pub use script::{Script, script_excerpt, skim_scripts};
pub use tree::{Failure, Parsed, parse};
