//! What a root keeps between queries: the tree and the index, loaded behind a query and dropped on request.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Mutex, MutexGuard};

use crate::index::SharedIndex;
use crate::scope::Views;
use crate::tree::{Changes, Events, Freshness, Tree};
use crate::{Scope, View};

pub struct Options {
    /// Without it every query walks the disk, and nothing is kept.
    pub resident: bool,
    pub content_index: bool,
    pub watch: bool,
}

pub struct Status {
    pub freshness: Freshness,
    pub files: usize,
    pub indexed_files: usize,
    pub pending_files: usize,
    pub index_bytes: usize,
}

/// What can be known of the tree without waiting for its lock.
#[derive(Default)]
struct Summary {
    /// Empty while the tree is loading.
    ready_views: Views,
    freshness: Freshness,
    files: usize,
}

pub struct Resident {
    is_wanted: AtomicBool,
    must_unload: AtomicBool,
    tree: Mutex<Tree>,
    summary: Mutex<Summary>,
    pub(crate) index: Option<Arc<SharedIndex>>,
}

impl Resident {
    pub(crate) fn new(path: PathBuf, options: &Options) -> Arc<Resident> {
        let index =
            (options.resident && options.content_index).then(|| SharedIndex::new(path.clone()));
        Arc::new(Resident {
            tree: Mutex::new(Tree::new(path, options.watch, index.clone())),
            is_wanted: AtomicBool::new(options.resident),
            must_unload: AtomicBool::new(false),
            summary: Mutex::default(),
            index,
        })
    }

    /// Unlike a query, this waits for the tree. `None` if nothing is kept between calls.
    pub fn changes_since(&self, sequence: Option<u64>) -> Option<Changes> {
        let mut tree = self.load(View::DEFAULT)?;
        self.refresh(&mut tree);
        Some(tree.changes_since(sequence))
    }

    /// The same, if that takes no wait and no work.
    pub fn changes_at_once(&self, sequence: Option<u64>) -> Option<Changes> {
        Some(self.current_tree(View::DEFAULT)?.changes_since(sequence))
    }

    pub fn events_at_once(&self, sequence: Option<u64>, watched_at: Option<u64>) -> Option<Events> {
        self.current_tree(View::DEFAULT)?
            .events_since(sequence, watched_at)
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
            None => self.in_background(|resident| drop(resident.lock_tree())),
        }
    }

    pub fn close(self: &Arc<Self>) {
        self.is_wanted.store(false, Ordering::SeqCst);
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

    pub(crate) fn file_count(&self) -> usize {
        self.summary.lock().files
    }

    /// The tree, up to date, if it has the scope's view and no load is holding it.
    pub(crate) fn fresh_tree(&self, scope: &Scope) -> Option<MutexGuard<'_, Tree>> {
        let view = scope.view.bit();
        if self.summary.lock().ready_views & view == 0 || Path::new(&scope.path).is_absolute() {
            return None;
        }
        let mut tree = Some(self.lock_tree()).filter(|tree| tree.views() & view != 0)?;
        self.refresh(&mut tree);
        Some(tree)
    }

    /// The same, if that takes no wait and no work.
    pub(crate) fn current_tree(&self, view: View) -> Option<MutexGuard<'_, Tree>> {
        let mut tree = self.tree.try_lock()?;
        let is_loaded = tree.views() & view.bit() != 0 && !self.must_unload.load(Ordering::SeqCst);
        (is_loaded && tree.is_current()).then_some(tree)
    }

    fn refresh(&self, tree: &mut Tree) {
        tree.refresh();
        self.summarise(tree);
    }

    fn load(&self, view: View) -> Option<MutexGuard<'_, Tree>> {
        let mut tree = self.lock_tree();
        if !self.is_wanted.load(Ordering::SeqCst) {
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

    pub(crate) fn load_in_background(self: &Arc<Self>, scope: &Scope, with_index: bool) {
        if !self.is_wanted.load(Ordering::SeqCst)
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
        self.in_background(move |resident| {
            drop(resident.load(view));
            wake_index();
        });
    }

    /// If no thread can be started the work is left undone, and queries keep walking the disk.
    fn in_background(self: &Arc<Self>, work: impl FnOnce(&Resident) + Send + 'static) {
        let resident = self.clone();
        let _ = std::thread::Builder::new().spawn(move || work(&resident));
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
