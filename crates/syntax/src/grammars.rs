//! The grammars that are linked in, and the queries compiled for them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use tree_sitter::{Language, Query};

pub fn language(name: &str) -> Option<Language> {
    let grammar = match name {
        "c" => tree_sitter_c::LANGUAGE,
        "cpp" => tree_sitter_cpp::LANGUAGE,
        "csharp" => tree_sitter_c_sharp::LANGUAGE,
        "go" => tree_sitter_go::LANGUAGE,
        "java" => tree_sitter_java_orchard::LANGUAGE,
        "javascript" => tree_sitter_javascript::LANGUAGE,
        "lua" => tree_sitter_lua::LANGUAGE,
        "python" => tree_sitter_python::LANGUAGE,
        "rust" => tree_sitter_rust::LANGUAGE,
        "tsx" => tree_sitter_typescript::LANGUAGE_TSX,
        "typescript" => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        _ => return None,
    };
    Some(grammar.into())
}

type Compiled = Result<Arc<Query>, String>;
type Slots = HashMap<(Language, String), Arc<OnceLock<Compiled>>>;

static QUERIES: LazyLock<Mutex<Slots>> = LazyLock::new(Mutex::default);

/// Compiling takes longer than parsing most files, so it happens once for each source.
pub fn query(language: &Language, source: &str) -> Compiled {
    let slot = {
        let mut slots = QUERIES.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (language.clone(), source.to_owned());
        Arc::clone(slots.entry(key).or_default())
    };
    let compile = || match Query::new(language, source) {
        Ok(query) => Ok(Arc::new(query)),
        Err(error) => Err(error.to_string()),
    };
    slot.get_or_init(compile).clone()
}
