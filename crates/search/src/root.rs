//! One searched folder: chooses between the tree and the disk for each query.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::MutexGuard;
use rayon::prelude::*;

use crate::grep::{Grep, Target, is_little_work};
use crate::index::Plan;
use crate::resident::{Options, Resident};
use crate::scan::scan;
use crate::tree::{File, Tree};
use crate::{Error, Key, Matches, Query, Scope, StopFlag, Unreadable, in_parallel, key};

/// An answer that takes megabytes to put together.
const MANY_HITS: usize = 2000;
/// A tree that takes a millisecond to walk.
const MANY_FILES: usize = 20_000;

#[derive(Clone, Copy)]
pub enum Source {
    Index,
    Memory,
    Disk,
}

pub struct Answer<T> {
    pub value: T,
    pub source: Source,
    pub unreadable: Vec<Unreadable>,
}

/// The files that a query has to search.
pub struct Targets(Answer<Vec<Target>>);

impl Targets {
    pub fn are_few(&self) -> bool {
        is_little_work(&self.0.value)
    }
}

/// A file, and when it was modified if the tree knows that.
type Listed = (Key, Option<SystemTime>);

pub struct Root {
    path: PathBuf,
    pub resident: Arc<Resident>,
}

impl Root {
    /// `path` is a real, absolute path.
    pub fn new(path: PathBuf, options: &Options) -> Root {
        Root {
            resident: Resident::new(path.clone(), options),
            path,
        }
    }

    pub fn list(
        &self,
        scope: &Scope,
        oldest_first: bool,
        stop: &StopFlag,
    ) -> Result<Answer<Vec<Key>>, Error> {
        let from_tree = match self.resident.fresh_tree(scope) {
            Some(mut tree) => list_in(&mut tree, scope)?,
            None => None,
        };
        let mut answer = match from_tree {
            Some(answer) => answer,
            None => {
                let (mut value, unreadable) =
                    scan(&self.path, scope, stop, || |key, _| Some((key, None)))?;
                self.resident.load_in_background(scope, false);
                value.sort();
                Answer {
                    value,
                    source: Source::Disk,
                    unreadable,
                }
            }
        };
        if oldest_first {
            sort_oldest_first(&self.path, &mut answer.value);
        }
        Ok(without_times(answer))
    }

    /// The list in order of key, if that is less work than to wake another thread.
    pub fn list_at_once(&self, scope: &Scope) -> Option<Answer<Vec<Key>>> {
        let mut tree = self.small_tree(scope)?;
        list_in(&mut tree, scope).ok()?.map(without_times)
    }

    pub fn has_files(&self, scope: &Scope) -> Result<bool, Error> {
        if let Some(mut tree) = self.resident.fresh_tree(scope)
            && let Some(selection) = tree.select(scope, |_| true)?
        {
            return Ok(!selection.files.is_empty());
        }
        let found = StopFlag::default();
        scan(&self.path, scope, &found, || {
            |_, _| {
                found.raise();
                None::<()>
            }
        })?;
        Ok(found.is_raised())
    }

    /// The files to search, if finding them is less work than to wake another thread.
    pub fn targets_at_once(&self, scope: &Scope, query: &Query) -> Option<Targets> {
        // A regular expression may take long to compile.
        if query.regex || scope.files.is_some() {
            return None;
        }
        self.targets_in(&mut *self.small_tree(scope)?, scope, query)
            .ok()?
            .map(Targets)
    }

    /// `known` spares finding the files again.
    pub fn grep(
        &self,
        scope: &Scope,
        query: &Query,
        known: Option<Targets>,
        stop: &StopFlag,
    ) -> Result<Answer<Matches>, Error> {
        let grep = Grep::new(&self.path, query, stop)?;
        let targets = match (known, &scope.files) {
            (Some(Targets(known)), _) => Some(known),
            (None, Some(files)) => Some(named_targets(files)),
            (None, None) => match self.resident.fresh_tree(scope) {
                Some(mut tree) => self.targets_in(&mut tree, scope, query)?,
                None => None,
            },
        };
        let (searched, source, mut unreadable) = match targets {
            Some(targets) => (
                grep.search_all(targets.value),
                targets.source,
                targets.unreadable,
            ),
            None => {
                let (searched, unreadable) = scan(&self.path, scope, stop, || {
                    let mut search = grep.file_searcher();
                    move |key, named| {
                        search(Target {
                            key,
                            parts: None,
                            named,
                        })
                    }
                })?;
                (searched, Source::Disk, unreadable)
            }
        };
        let value = grep.page(searched, &mut unreadable);
        if value.total >= MANY_HITS {
            crate::memory::release_soon();
        }
        // Only now, so that the query has had every core.
        self.resident.load_in_background(scope, true);
        Ok(Answer {
            value,
            source,
            unreadable,
        })
    }

    fn small_tree(&self, scope: &Scope) -> Option<MutexGuard<'_, Tree>> {
        let is_small = self.resident.file_count() < MANY_FILES;
        (is_small && !Path::new(&scope.path).is_absolute())
            .then(|| self.resident.current_tree(scope.view))?
    }

    fn targets_in(
        &self,
        tree: &mut Tree,
        scope: &Scope,
        query: &Query,
    ) -> Result<Option<Answer<Vec<Target>>>, Error> {
        let index = self.resident.index.as_ref().map(|index| index.lock());
        let narrowed = index.as_ref().map(|index| index.narrow(&Plan::of(query)));
        // Walking the tree would take longer than the rest of a selective query.
        if let Some(narrowed) = narrowed
            .as_ref()
            .filter(|_| !query.binary && tree.is_plain_view(scope))
        {
            let target = |(key, id): (&Key, _)| Target {
                key: key.clone(),
                parts: narrowed.parts(id),
                named: false,
            };
            return Ok(Some(Answer {
                value: narrowed.files_in(scope.view.bit()).map(target).collect(),
                source: Source::Index,
                unreadable: Vec::new(),
            }));
        }
        let may_match = |file: &File| {
            narrowed
                .as_ref()
                .zip(file.document)
                .is_none_or(|(narrowed, id)| {
                    narrowed.may_match(id) || (query.binary && !narrowed.is_plain_text(id))
                })
        };
        let target = |file: &&File| Target {
            key: file.key.clone(),
            parts: narrowed
                .as_ref()
                .zip(file.document)
                .and_then(|(narrowed, id)| narrowed.parts(id)),
            named: false,
        };
        Ok(tree.select(scope, may_match)?.map(|selection| Answer {
            value: selection.files.iter().map(target).collect(),
            source: if narrowed.is_some() {
                Source::Index
            } else {
                Source::Memory
            },
            unreadable: selection.unreadable,
        }))
    }
}

fn list_in(tree: &mut Tree, scope: &Scope) -> Result<Option<Answer<Vec<Listed>>>, Error> {
    let listed = |file: &&File| {
        (
            file.key.clone(),
            file.stamp.and_then(|stamp| stamp.modified()),
        )
    };
    Ok(tree.select(scope, |_| true)?.map(|selection| Answer {
        value: selection.files.iter().map(listed).collect(),
        source: Source::Memory,
        unreadable: selection.unreadable,
    }))
}

fn without_times(answer: Answer<Vec<Listed>>) -> Answer<Vec<Key>> {
    Answer {
        value: answer.value.into_iter().map(|(key, _)| key).collect(),
        source: answer.source,
        unreadable: answer.unreadable,
    }
}

fn named_targets(files: &[String]) -> Answer<Vec<Target>> {
    let target = |file: &String| Target {
        key: file.as_bytes().into(),
        parts: None,
        named: true,
    };
    Answer {
        value: files.iter().map(target).collect(),
        source: Source::Disk,
        unreadable: Vec::new(),
    }
}

fn sort_oldest_first(root: &Path, files: &mut [Listed]) {
    let read_time = |(key, time): &mut Listed| {
        let path = root.join(key::as_path(key));
        *time = path.metadata().and_then(|file| file.modified()).ok();
    };
    in_parallel(|| {
        files
            .par_iter_mut()
            .filter(|(_, time)| time.is_none())
            .for_each(read_time);
        files.par_sort_by(|(a, a_time), (b, b_time)| {
            a_time
                .cmp(b_time)
                .then_with(|| key::as_path(a).cmp(key::as_path(b)))
        });
    });
}
