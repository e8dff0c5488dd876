//! Bindings for `forge-search`. `packages/native/src/search.ts` describes what crosses.

use std::sync::Arc;

use forge_search as search;
use napi::bindgen_prelude::*;
use napi_derive::napi;

#[napi(object)]
pub struct RootOptions {
    pub resident: bool,
    pub content_index: bool,
    pub watch: bool,
}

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

#[napi(object)]
pub struct Unreadable {
    pub path: String,
    pub reason: String,
}

#[napi(object)]
pub struct Listing {
    pub paths: String,
    pub source: String,
    pub stopped: bool,
    pub unreadable: Vec<Unreadable>,
}

#[napi(object)]
pub struct Matches {
    pub listing: Listing,
    pub total: i64,
    pub counts: Uint32Array,
    pub digest: u32,
    pub text: String,
    pub rows: Uint32Array,
    pub ranges: Uint32Array,
}

#[napi(object)]
pub struct Changes {
    pub sequence: i64,
    pub list_sequence: i64,
    pub paths: Option<String>,
    pub watched: Option<String>,
}

impl From<search::Changes> for Changes {
    fn from(changes: search::Changes) -> Self {
        Changes {
            sequence: changes.sequence as i64,
            list_sequence: changes.list_sequence as i64,
            paths: changes.paths.as_ref().map(pack_paths),
            watched: None,
        }
    }
}

#[napi(object)]
pub struct SearchStatus {
    pub files: u32,
    pub indexed_files: u32,
    pub pending_files: u32,
    pub index_bytes: i64,
    pub freshness: String,
    pub sweep_reason: Option<String>,
}

#[napi]
#[derive(Default)]
pub struct StopFlag(search::StopFlag);

#[napi]
impl StopFlag {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi]
    pub fn raise(&self) {
        self.0.raise();
    }
}

#[napi]
pub struct SearchRoot(Arc<search::Root>);

#[napi]
impl SearchRoot {
    #[napi(constructor)]
    pub fn new(root: String, options: RootOptions) -> Self {
        let RootOptions {
            resident,
            content_index,
            watch,
        } = options;
        Self(Arc::new(search::Root::new(
            root.into(),
            &search::Options {
                resident,
                content_index,
                watch,
            },
        )))
    }

    #[napi(catch_unwind)]
    pub fn list(&self, scope: SearchScope, oldest_first: bool, stop: &StopFlag) -> Soon<Listing> {
        let (root, scope, stop) = (self.0.clone(), scope.into(), stop.0.clone());
        if !oldest_first && let Some(answer) = root.list_at_once(&scope) {
            return Either::A(listing_of(&answer, &answer.value, &stop));
        }
        Either::B(Job::start(move || {
            let answer = root.list(&scope, oldest_first, &stop).map_err(refusal)?;
            Ok(listing_of(&answer, &answer.value, &stop))
        }))
    }

    #[napi]
    pub fn has_files(&self, scope: SearchScope) -> AsyncTask<Job<bool>> {
        let root = self.0.clone();
        Job::start(move || root.has_files(&scope.into()).map_err(refusal))
    }

    #[napi(catch_unwind)]
    pub fn grep(
        &self,
        scope: SearchScope,
        query: SearchQuery,
        stop: &StopFlag,
    ) -> Result<Soon<Matches>> {
        let (root, stop) = (self.0.clone(), stop.0.clone());
        let (scope, query) = (scope.into(), query.into());
        let known = root.targets_at_once(&scope, &query);
        let is_quick = known.as_ref().is_some_and(search::Targets::are_few);
        let work = move || {
            let answer = root.grep(&scope, &query, known, &stop).map_err(refusal)?;
            matches_of(&answer, &stop)
        };
        Ok(if is_quick {
            Either::A(work()?)
        } else {
            Either::B(Job::start(work))
        })
    }

    #[napi(catch_unwind)]
    pub fn changes_since(&self, sequence: Option<i64>) -> Soon<Option<Changes>> {
        let resident = self.0.resident.clone();
        let sequence = sequence.map(|sequence| sequence as u64);
        match resident.changes_at_once(sequence) {
            Some(changes) => Either::A(Some(changes.into())),
            None => Either::B(Job::start(move || {
                Ok(resident.changes_since(sequence).map(Changes::from))
            })),
        }
    }

    #[napi(catch_unwind)]
    pub fn events_since(
        &self,
        sequence: Option<i64>,
        watched_at: Option<i64>,
    ) -> Soon<Option<Changes>> {
        let resident = self.0.resident.clone();
        let [sequence, watched_at] = [sequence, watched_at].map(|at| at.map(|at| at as u64));
        let pack = |events: search::Events| Changes {
            watched: events.watched.as_ref().map(pack_paths),
            ..events.changes.into()
        };
        match resident.events_at_once(sequence, watched_at) {
            Some(events) => Either::A(Some(pack(events))),
            None => Either::B(Job::start(move || {
                Ok(resident.events_since(sequence, watched_at).map(pack))
            })),
        }
    }

    #[napi]
    pub fn settle(&self) -> AsyncTask<Job<()>> {
        let root = self.0.clone();
        Job::start(move || {
            root.resident.settle();
            Ok(())
        })
    }

    #[napi]
    pub fn reset(&self) {
        self.0.resident.reset();
    }

    #[napi]
    pub fn close(&self) {
        self.0.resident.close();
    }

    #[napi]
    pub fn status(&self) -> SearchStatus {
        let status = self.0.resident.status();
        let (freshness, sweep_reason) = match status.freshness {
            search::Freshness::Unloaded => ("unloaded", None),
            search::Freshness::Loading => ("loading", None),
            search::Freshness::Watch => ("watch", None),
            search::Freshness::Sweep(reason) => ("sweep", Some(reason)),
        };
        SearchStatus {
            files: status.files as u32,
            indexed_files: status.indexed_files as u32,
            pending_files: status.pending_files as u32,
            index_bytes: status.index_bytes as i64,
            freshness: freshness.into(),
            sweep_reason,
        }
    }
}

/// The answer, where it takes less than a trip to another thread, or else a promise of it.
type Soon<T> = Either<T, AsyncTask<Job<T>>>;

/// Work for one of Node's pool threads. A panic rejects the promise and spares the process.
pub struct Job<T>(Option<Box<dyn FnOnce() -> Result<T> + Send>>);

impl<T: ToNapiValue + TypeName + Send + 'static> Job<T> {
    fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> AsyncTask<Job<T>> {
        AsyncTask::new(Job(Some(Box::new(work))))
    }
}

impl<T: ToNapiValue + TypeName + Send + 'static> Task for Job<T> {
    type Output = T;
    type JsValue = T;

    fn compute(&mut self) -> Result<T> {
        let work = std::panic::AssertUnwindSafe(self.0.take().expect("a task is computed once"));
        std::panic::catch_unwind(work)
            .unwrap_or_else(|_| Err(Error::from_reason("The search addon panicked")))
    }

    fn resolve(&mut self, _: Env, output: T) -> Result<T> {
        Ok(output)
    }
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

fn refusal(error: search::Error) -> Error {
    Error::from_reason(match error {
        search::Error::BadPattern(report) => format!("BAD_PATTERN: {report}"),
        search::Error::BadGlob(report) => format!("BAD_GLOB: {report}"),
    })
}

fn pack_paths<'a>(keys: impl IntoIterator<Item = &'a search::Key>) -> String {
    let mut bytes = Vec::new();
    for key in keys {
        bytes.extend_from_slice(key);
        bytes.push(0);
    }
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

fn listing_of<'a, T>(
    answer: &search::Answer<T>,
    keys: impl IntoIterator<Item = &'a search::Key>,
    stop: &search::StopFlag,
) -> Listing {
    let unreadable = answer.unreadable.iter().map(|failure| Unreadable {
        path: String::from_utf8_lossy(&failure.path).into_owned(),
        reason: failure.reason.clone(),
    });
    let source = match answer.source {
        search::Source::Index => "index",
        search::Source::Memory => "memory",
        search::Source::Disk => "disk",
    };
    Listing {
        paths: pack_paths(keys),
        source: source.into(),
        stopped: stop.is_raised(),
        unreadable: unreadable.collect(),
    }
}

/// A little under the longest string that V8 can make.
const MOST_TEXT_BYTES: usize = 500 << 20;

fn matches_of(
    answer: &search::Answer<search::Matches>,
    stop: &search::StopFlag,
) -> Result<Matches> {
    let files = &answer.value.files;
    if files
        .iter()
        .map(|file| file.lines.text.len())
        .sum::<usize>()
        > MOST_TEXT_BYTES
    {
        return Err(Error::from_reason(
            "The matching lines exceed 500 MB. Set a limit, or narrow the search",
        ));
    }
    let mut rows = Vec::new();
    let mut text_end = 0;
    for (place, file) in files.iter().enumerate() {
        for row in &file.lines.rows {
            text_end += row.length;
            rows.extend([
                place as u32,
                row.line,
                row.matches,
                row.clipped,
                text_end,
                row.lossy.into(),
            ]);
        }
    }
    Ok(Matches {
        listing: listing_of(answer, files.iter().map(|file| &file.key), stop),
        total: answer.value.total as i64,
        counts: files
            .iter()
            .map(|file| file.count as u32)
            .collect::<Vec<_>>()
            .into(),
        digest: answer.value.digest,
        text: files.iter().map(|file| file.lines.text.as_str()).collect(),
        rows: rows.into(),
        ranges: files
            .iter()
            .flat_map(|file| file.lines.ranges.iter().copied())
            .collect::<Vec<_>>()
            .into(),
    })
}
