//! One searched folder: chooses between the tree and the disk for each query.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use parking_lot::{Mutex, MutexGuard};
use rayon::prelude::*;

use crate::grep::{Grep, Target};
use crate::index::{Plan, SharedIndex};
use crate::scan::scan;
use crate::scope::Views;
use crate::tree::{Changes, Events, File, Freshness, Tree};
use crate::{Error, Key, Matches, Query, Scope, StopFlag, Unreadable, View, in_parallel, key};

/// An answer that takes megabytes to put together.
const MANY_HITS: usize = 2000;

pub struct Options {
    /// Without it every query walks the disk, and nothing is kept.
    pub resident: bool,
    pub content_index: bool,
    pub watch: bool,
}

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

pub struct Status {
    pub freshness: Freshness,
    pub files: usize,
    pub indexed_files: usize,
    pub pending_files: usize,
    pub index_bytes: usize,
}

/// A file, and when it was modified if the tree knows that.
type Listed = (Key, Option<SystemTime>);

/// What can be known of the tree without waiting for its lock.
#[derive(Default)]
struct Summary {
    /// Empty while the tree is loading.
    ready_views: Views,
    freshness: Freshness,
    files: usize,
}

pub struct Root {
    path: PathBuf,
    resident: AtomicBool,
    must_unload: AtomicBool,
    tree: Mutex<Tree>,
    summary: Mutex<Summary>,
    index: Option<Arc<SharedIndex>>,
}

impl Root {
    /// `path` is a real, absolute path.
    pub fn new(path: PathBuf, options: &Options) -> Arc<Root> {
        let index =
            (options.resident && options.content_index).then(|| SharedIndex::new(path.clone()));
        Arc::new(Root {
            tree: Mutex::new(Tree::new(path.clone(), options.watch, index.clone())),
            resident: AtomicBool::new(options.resident),
            must_unload: AtomicBool::new(false),
            summary: Mutex::default(),
            path,
            index,
        })
    }

    pub fn list(
        self: &Arc<Self>,
        scope: &Scope,
        oldest_first: bool,
        stop: &StopFlag,
    ) -> Result<Answer<Vec<Key>>, Error> {
        let answer = match self.list_from_tree(scope)? {
            Some(answer) => answer,
            None => {
                let (value, unreadable) =
                    scan(&self.path, scope, stop, || |key, _| Some((key, None)))?;
                self.load_in_background(scope, false);
                Answer {
                    value,
                    source: Source::Disk,
                    unreadable,
                }
            }
        };
        let Answer {
            value: mut files,
            source,
            unreadable,
        } = answer;
        match oldest_first {
            true => sort_oldest_first(&self.path, &mut files),
            false if matches!(source, Source::Disk) => files.sort(),
            false => {}
        }
        let value = files.into_iter().map(|(key, _)| key).collect();
        Ok(Answer {
            value,
            source,
            unreadable,
        })
    }

    pub fn has_files(&self, scope: &Scope) -> Result<bool, Error> {
        if let Some(mut tree) = self.fresh_tree(scope)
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

    pub fn grep(
        self: &Arc<Self>,
        scope: &Scope,
        query: &Query,
        stop: &StopFlag,
    ) -> Result<Answer<Matches>, Error> {
        let grep = Grep::new(&self.path, query, stop)?;
        let targets = match &scope.files {
            Some(files) => Some(named_targets(files)),
            None => self.targets_from_tree(scope, query)?,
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
        self.load_in_background(scope, true);
        Ok(Answer {
            value,
            source,
            unreadable,
        })
    }

    /// Unlike a query, this waits for the tree. `None` if nothing is kept between calls.
    pub fn changes_since(&self, sequence: Option<u64>) -> Option<Changes> {
        let mut tree = self.load(View::DEFAULT)?;
        self.refresh(&mut tree);
        Some(tree.changes_since(sequence))
    }

    /// `None` if nothing is kept between calls, or nothing is watched.
    pub fn events_since(&self, sequence: Option<u64>, watched_at: Option<u64>) -> Option<Events> {
        let mut tree = self.load(View::DEFAULT)?;
        // Without watches a refresh is a sweep, which could tell nothing here.
        if matches!(tree.freshness().0, Freshness::Watch) {
            self.refresh(&mut tree);
        }
        tree.events_since(sequence, watched_at)
    }

    /// Returns once the default view is loaded and indexed.
    pub fn settle(&self) {
        if let (Some(_), Some(index)) = (self.changes_since(None), &self.index) {
            index.catch_up();
        }
    }

    /// Drops the tree and the index, without waiting for a query that is using them.
    pub fn reset(self: &Arc<Self>) {
        self.must_unload.store(true, Ordering::SeqCst);
        match self.tree.try_lock() {
            Some(mut tree) => self.unload_if_asked(&mut tree),
            None => self.in_background(|root| drop(root.lock_tree())),
        }
    }

    pub fn close(self: &Arc<Self>) {
        self.resident.store(false, Ordering::SeqCst);
        self.reset();
    }

    pub fn status(&self) -> Status {
        let counts = self
            .index
            .as_ref()
            .map(|index| index.lock().counts())
            .unwrap_or_default();
        let summary = self.summary.lock();
        Status {
            freshness: summary.freshness.clone(),
            files: summary.files,
            indexed_files: counts.indexed,
            pending_files: counts.pending,
            index_bytes: counts.bytes,
        }
    }

    fn list_from_tree(&self, scope: &Scope) -> Result<Option<Answer<Vec<Listed>>>, Error> {
        let Some(mut tree) = self.fresh_tree(scope) else {
            return Ok(None);
        };
        Ok(tree.select(scope, |_| true)?.map(|selection| Answer {
            value: selection
                .files
                .iter()
                .map(|file| {
                    (
                        file.key.clone(),
                        file.stamp.and_then(|stamp| stamp.modified()),
                    )
                })
                .collect(),
            source: Source::Memory,
            unreadable: selection.unreadable,
        }))
    }

    fn targets_from_tree(
        &self,
        scope: &Scope,
        query: &Query,
    ) -> Result<Option<Answer<Vec<Target>>>, Error> {
        let Some(mut tree) = self.fresh_tree(scope) else {
            return Ok(None);
        };
        let index = self.index.as_ref().map(|index| index.lock());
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

    /// The tree, up to date, if it has the scope's view and no load is holding it.
    fn fresh_tree(&self, scope: &Scope) -> Option<MutexGuard<'_, Tree>> {
        let view = scope.view.bit();
        if self.summary.lock().ready_views & view == 0 || Path::new(&scope.path).is_absolute() {
            return None;
        }
        let mut tree = Some(self.lock_tree()).filter(|tree| tree.views() & view != 0)?;
        self.refresh(&mut tree);
        Some(tree)
    }

    fn refresh(&self, tree: &mut Tree) {
        tree.refresh();
        self.summarise(tree);
    }

    fn load(&self, view: View) -> Option<MutexGuard<'_, Tree>> {
        let mut tree = self.lock_tree();
        if !self.resident.load(Ordering::SeqCst) {
            return None;
        }
        if tree.views() & view.bit() == 0 {
            *self.summary.lock() = Summary {
                freshness: Freshness::Loading,
                ..Summary::default()
            };
            tree.load(view);
        }
        self.summarise(&mut tree);
        Some(tree)
    }

    fn load_in_background(self: &Arc<Self>, scope: &Scope, with_index: bool) {
        if !self.resident.load(Ordering::SeqCst)
            || scope.is_passing
            || Path::new(&scope.path).is_absolute()
        {
            return;
        }
        let view = scope.view;
        let index = self.index.clone().filter(|_| with_index);
        let wake_index = move || index.iter().for_each(SharedIndex::wake);
        if self.summary.lock().ready_views & view.bit() != 0 {
            return wake_index();
        }
        self.in_background(move |root| {
            drop(root.load(view));
            wake_index();
        });
    }

    /// If no thread can be started the work is left undone, and queries keep walking the disk.
    fn in_background(self: &Arc<Self>, work: impl FnOnce(&Root) + Send + 'static) {
        let root = self.clone();
        let _ = std::thread::Builder::new().spawn(move || work(&root));
    }

    fn lock_tree(&self) -> MutexGuard<'_, Tree> {
        let mut tree = self.tree.lock();
        self.unload_if_asked(&mut tree);
        tree
    }

    fn unload_if_asked(&self, tree: &mut Tree) {
        if self.must_unload.swap(false, Ordering::SeqCst) {
            tree.unload();
            self.summarise(tree);
        }
    }

    fn summarise(&self, tree: &mut Tree) {
        let (freshness, files) = tree.freshness();
        *self.summary.lock() = Summary {
            ready_views: tree.views(),
            freshness,
            files,
        };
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
