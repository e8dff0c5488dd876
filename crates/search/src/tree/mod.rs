//! The resident file list: every folder that some view sees, kept equal to the disk.

mod books;
mod feed;
mod rules;
mod select;
mod sync;
#[cfg_attr(target_os = "linux", path = "inotify.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_watcher.rs")]
mod watcher;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use rayon::prelude::*;

use crate::index::{DocumentId, SharedIndex};
use crate::scope::Views;
use crate::stamp::Stamp;
use crate::{Key, Unreadable, View, in_parallel, key};
use books::Books;
pub use feed::Changes;
use rules::Rules;
use sync::{Depth, Pass};
use watcher::{WatchId, Watcher};

/// By folder, the names in it that events were about.
type Touched = BTreeMap<Key, BTreeSet<Vec<u8>>>;

fn touch(touched: &mut Touched, file: &[u8]) {
    let (folder, name) = key::split(file);
    let names = touched.entry(folder.into()).or_default();
    names.insert(name.to_vec());
}

#[derive(Clone, Default)]
pub enum Freshness {
    #[default]
    Unloaded,
    Loading,
    Watch,
    /// Every query first looks at every file, for the reason given.
    Sweep(String),
}

/// What the watches have told of, whether it is searched or not.
pub struct Events {
    /// Its `list_sequence` is that of the last change to `watched`.
    pub changes: Changes,
    /// Absent if the caller has them already.
    pub watched: Option<Vec<Key>>,
}

pub struct File {
    pub key: Key,
    pub document: Option<DocumentId>,
    /// Ignored files are listed too, with no view, since a query's glob can bring them back.
    views: Views,
    /// The key's, so that a glob can rule most files out without fetching their keys.
    last_byte: u8,
    pub stamp: Option<Stamp>,
    watch: Option<WatchId>,
}

/// A folder that no view sees is a name only: it has no watch and no entries.
#[derive(Default)]
struct Folder {
    key: Key,
    views: Views,
    watch: Option<WatchId>,
    rules: Rules,
    /// The outermost top level among its parents in the tree.
    repository: Option<Key>,
    unreadable: Option<Unreadable>,
    /// How many of its parent's files come before it.
    files_before: usize,
    /// Both are in `key::order`.
    files: Vec<File>,
    folders: Vec<Folder>,
}

impl Folder {
    /// The outermost top level in the tree that its entries lie in.
    fn top(&self) -> Option<&Key> {
        let own = self.rules.has_repository().then_some(&self.key);
        self.repository.as_ref().or(own)
    }

    fn place_towards(&self, key: &[u8]) -> Option<usize> {
        let start = self.key.len() + usize::from(!self.key.is_empty());
        let end = memchr::memchr(b'/', &key[start..]).map_or(key.len(), |slash| start + slash);
        self.folders
            .binary_search_by(|folder| key::order(&folder.key, true, &key[..end], true))
            .ok()
    }

    fn find(&mut self, key: &[u8]) -> Option<&mut Folder> {
        let mut folder = self;
        while *folder.key != *key {
            let place = folder.place_towards(key)?;
            folder = &mut folder.folders[place];
        }
        (folder.views != 0).then_some(folder)
    }
}

/// What has been noticed on the disk and is not in the tree yet.
#[derive(Default)]
struct Due {
    touched: Touched,
    sweep: bool,
    rejudge: bool,
}

/// So few files are polled sooner than other threads can be woken.
const FEW_FILES: usize = 64;

pub struct Tree {
    root: PathBuf,
    may_watch: bool,
    top: Folder,
    /// Another folder can take the root's place with no event in either.
    identity: Option<same_file::Handle>,
    outer_rules: Rules,
    due: Due,
    books: Mutex<Books>,
}

impl Tree {
    pub fn new(root: PathBuf, may_watch: bool, index: Option<Arc<SharedIndex>>) -> Tree {
        let books = Mutex::new(Books::new(index));
        Tree {
            root,
            may_watch,
            top: Folder::default(),
            identity: None,
            outer_rules: Rules::default(),
            due: Due::default(),
            books,
        }
    }

    pub fn views(&self) -> Views {
        self.top.views
    }

    pub fn load(&mut self, view: View) {
        if self.top.views & view.bit() != 0 {
            return;
        }
        if self.top.views == 0 {
            self.books.get_mut().watcher = match self.may_watch {
                true => Watcher::new(),
                false => Err("watching is switched off".into()),
            };
        }
        self.top.views |= view.bit();
        self.due.rejudge = true;
        self.refresh();
        if view.bit() == View::DEFAULT.bit() {
            self.books.get_mut().feed.forget();
            self.books.get_mut().events.forget();
        }
    }

    pub fn unload(&mut self) {
        self.top = Folder::default();
        self.identity = None;
        self.due = Due::default();
        self.books.get_mut().clear();
    }

    /// Takes in every write that has finished.
    pub fn refresh(&mut self) {
        self.look();
        let due = std::mem::take(&mut self.due);
        let pass = Pass::new(&self.root, &self.books);
        if due.sweep || due.rejudge {
            let rejudge = due.rejudge;
            in_parallel(|| pass.sync(&mut self.top, Depth::All { rejudge }));
        } else if !due.touched.is_empty() {
            // In order of key, so that a folder comes after all its parents.
            in_parallel(|| {
                for (key, names) in &due.touched {
                    if let Some(folder) = self.top.find(key) {
                        pass.sync(folder, Depth::Only(names));
                    }
                }
            });
        }
    }

    /// Whether a glance proves that `refresh` has nothing to take in.
    pub fn is_current(&mut self) -> bool {
        let books = self.books.get_mut();
        if books.watcher.is_err() || books.polled_files.len() + books.polled_rules.len() > FEW_FILES
        {
            return false;
        }
        self.look();
        self.due.touched.is_empty() && !self.due.sweep && !self.due.rejudge
    }

    pub fn changes_since(&mut self, sequence: Option<u64>) -> Changes {
        self.books.get_mut().feed.since(sequence)
    }

    /// `None` without watches. `watched_at` is the `list_sequence` of the folders that the caller has.
    pub fn events_since(
        &mut self,
        sequence: Option<u64>,
        watched_at: Option<u64>,
    ) -> Option<Events> {
        let books = self.books.get_mut();
        let watcher = books.watcher.as_ref().ok()?;
        let changes = books.events.since(sequence);
        let watched = (watched_at != Some(changes.list_sequence)).then(|| watcher.folders());
        Some(Events { changes, watched })
    }

    /// Also the number of files in the default view.
    pub fn freshness(&mut self) -> (Freshness, usize) {
        let books = self.books.get_mut();
        let freshness = match &books.watcher {
            _ if self.top.views == 0 => Freshness::Unloaded,
            Ok(_) => Freshness::Watch,
            Err(reason) => Freshness::Sweep(reason.clone()),
        };
        (freshness, books.file_count)
    }

    fn look(&mut self) {
        // A sweep does not need it, and Windows cannot move the folders above one that is open.
        let identity = cfg!(target_os = "linux")
            .then(|| same_file::Handle::from_path(&self.root).ok())
            .flatten();
        let outer_rules = Rules::above(&self.root);
        let is_replaced = identity != self.identity;
        self.due.rejudge |= is_replaced || !self.outer_rules.is_unchanged(&outer_rules);
        (self.identity, self.outer_rules) = (identity, outer_rules);

        let books = self.books.get_mut();
        let touched = books.watcher.as_mut().ok().and_then(Watcher::drain);
        let Some(touched) = touched.filter(|_| !is_replaced) else {
            self.due.sweep = true;
            return books.events.forget();
        };
        for (folder, names) in touched {
            for name in &names {
                books.events.record(&key::join(&folder, name), false);
            }
            self.due.touched.entry(folder).or_default().extend(names);
        }
        self.poll();
    }

    /// Adds the changes that send no event.
    fn poll(&mut self) {
        let (root, books) = (&self.root, self.books.get_mut());
        for (folder, rules) in &books.polled_rules {
            if !rules.is_unchanged(&Rules::of(&root.join(key::as_path(folder)))) {
                self.due.touched.entry(folder.clone()).or_default();
            }
        }
        let has_changed = |(key, stamp): &(&Key, &Stamp)| {
            !Stamp::is_unchanged(Some(**stamp), Stamp::at(&root.join(key::as_path(key))))
        };
        let changed: Vec<_> = match books.polled_files.len() {
            ..=FEW_FILES => books.polled_files.iter().filter(has_changed).collect(),
            _ => in_parallel(|| books.polled_files.par_iter().filter(has_changed).collect()),
        };
        for (file, _) in changed {
            touch(&mut self.due.touched, file);
        }
    }
}
