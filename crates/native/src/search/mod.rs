//! Bindings for `forge-search`. `packages/native/src/search.ts` describes what crosses.

mod answers;
mod job;
mod requests;

use std::sync::Arc;

use forge_search as search;
use napi::bindgen_prelude::*;
use napi_derive::napi;

use answers::{Changes, Listing, Matches, listing_of, matches_of, pack_paths};
use job::{Job, Soon};
use requests::{SearchQuery, SearchScope};

#[napi(object)]
pub struct RootOptions {
    pub resident: bool,
    pub content_index: bool,
    pub watch: bool,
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

fn refusal(error: search::Error) -> Error {
    Error::from_reason(match error {
        search::Error::BadPattern(report) => format!("BAD_PATTERN: {report}"),
        search::Error::BadGlob(report) => format!("BAD_GLOB: {report}"),
    })
}
