//! What a search is asked, as it comes from JavaScript.

use forge_search as search;
use napi_derive::napi;

#[napi(object)]
pub struct SearchScope {
    pub path: String,
    pub hidden: bool,
    pub ignore: String,
    pub overrides: Vec<String>,
    pub filters: Vec<Vec<String>>,
    pub files: Option<Vec<String>>,
    pub is_passing: Option<bool>,
}

#[napi(object)]
pub struct SearchQuery {
    pub patterns: Vec<String>,
    pub regex: bool,
    pub case: String,
    pub multiline: bool,
    pub word: bool,
    pub invert: bool,
    pub binary: Option<bool>,
    pub all_matches: bool,
    pub max_per_file: Option<u32>,
    pub offset: u32,
    pub limit: Option<u32>,
    pub clip: Option<u32>,
}

impl From<SearchScope> for search::Scope {
    fn from(scope: SearchScope) -> Self {
        let ignore = match scope.ignore.as_str() {
            "never" => search::IgnoreFiles::Never,
            "in-repository" => search::IgnoreFiles::InRepository,
            _ => search::IgnoreFiles::Always,
        };
        let view = search::View {
            hidden: scope.hidden,
            ignore,
        };
        Self {
            path: scope.path,
            view,
            overrides: scope.overrides,
            filters: scope.filters,
            files: scope.files,
            is_passing: scope.is_passing.unwrap_or(false),
        }
    }
}

impl From<SearchQuery> for search::Query {
    fn from(query: SearchQuery) -> Self {
        Self {
            patterns: query.patterns,
            regex: query.regex,
            case: match query.case.as_str() {
                "sensitive" => search::Case::Sensitive,
                "insensitive" => search::Case::Insensitive,
                _ => search::Case::Smart,
            },
            multiline: query.multiline,
            word: query.word,
            invert: query.invert,
            binary: query.binary.unwrap_or(false),
            all_matches: query.all_matches,
            max_per_file: query.max_per_file.map(|most| most as usize),
            offset: query.offset as usize,
            limit: query.limit.map(|limit| limit as usize),
            clip: query.clip.map(|clip| clip as usize),
        }
    }
}
