//! Making a folder of the tree equal to the disk. Loading, sweeping and following events are all this.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, DirEntry};
use std::io;
use std::path::Path;

use ignore::IncrementalIgnore;
use parking_lot::Mutex;
use rayon::prelude::*;

use super::books::Books;
use super::rules::{Rules, is_rule_name};
use super::{File, Folder};
use crate::scope::Views;
use crate::stamp::Stamp;
use crate::{Key, Unreadable, View, key};

#[derive(Clone, Copy)]
pub enum Depth<'a> {
    /// Events named these entries. Others that were there before are as they were.
    Only(&'a BTreeSet<Vec<u8>>),
    /// Look at everything below. With `rejudge`, also ask again what is ignored.
    All { rejudge: bool },
}

impl Depth<'_> {
    fn rejudges(self) -> bool {
        matches!(self, Depth::All { rejudge: true })
    }
}

struct Entry {
    key: Key,
    is_dir: bool,
    is_touched: bool,
    on_disk: DirEntry,
}

/// One update of the tree. Its matchers read each ignore file once, so they last no longer.
pub struct Pass<'a> {
    root: &'a Path,
    books: &'a Mutex<Books>,
    /// A sweep without watches need not take the lock for a file that is unchanged.
    is_watching: bool,
    /// By view, and by the folder that they start in.
    matchers: Mutex<HashMap<(Views, Key), IncrementalIgnore>>,
}

impl<'a> Pass<'a> {
    pub fn new(root: &'a Path, books: &'a Mutex<Books>) -> Pass<'a> {
        Pass {
            root,
            books,
            is_watching: books.lock().watcher.is_ok(),
            matchers: Mutex::default(),
        }
    }

    pub fn sync(&self, folder: &mut Folder, mut depth: Depth<'_>) {
        let path = self.root.join(key::as_path(&folder.key));
        // The watch comes before the listing, so that no change falls between the two.
        if matches!(depth, Depth::All { .. }) || folder.watch.is_none() {
            self.books.lock().watch(folder, &path);
        }
        let listing = match Listing::read(&path, &folder.key, depth) {
            Ok(listing) => listing,
            Err(error) => {
                let mut books = self.books.lock();
                books.empty(folder);
                folder.unreadable = Unreadable::of(&folder.key, &error);
                books.has_had_unreadable |= folder.unreadable.is_some();
                return;
            }
        };
        folder.unreadable = None;

        let rules = if listing.has_rules {
            Rules::of(&path)
        } else {
            Rules::default()
        };
        if !folder.rules.is_unchanged(&rules) {
            depth = Depth::All { rejudge: true };
        }
        self.books.lock().set_rules(folder, rules);

        self.sync_files(folder, listing.files, depth);
        self.sync_folders(folder, listing.folders, depth);
    }

    fn sync_files(&self, folder: &mut Folder, entries: Vec<Entry>, depth: Depth<'_>) {
        let mut old = std::mem::replace(&mut folder.files, Vec::with_capacity(entries.len()))
            .into_iter()
            .peekable();
        let remove = |file: File| self.books.lock().remove(file);
        for entry in entries {
            std::iter::from_fn(|| old.next_if(|file| file.key < entry.key)).for_each(remove);
            let known = old.next_if(|file| file.key == entry.key);
            let is_new = known.is_none();
            let mut file = known.unwrap_or(File {
                key: entry.key.clone(),
                document: None,
                views: 0,
                last_byte: entry.key.last().copied().unwrap_or_default(),
                stamp: None,
                watch: None,
            });
            if is_new || entry.is_touched || matches!(depth, Depth::All { .. }) {
                let views = match is_new || depth.rejudges() {
                    true => self.views_of(&entry, folder),
                    false => file.views,
                };
                self.sync_file(&mut file, &entry, views);
            }
            folder.files.push(file);
        }
        old.for_each(remove);
    }

    fn sync_file(&self, file: &mut File, entry: &Entry, views: Views) {
        let is_tracked = views & View::TRACKED != 0;
        if is_tracked && self.is_watching {
            self.books.lock().watch_file(file, &entry.on_disk);
        }
        let stamp = is_tracked
            .then(|| Stamp::of_entry(&entry.on_disk))
            .flatten();
        let is_changed = is_tracked
            && (entry.is_touched || stamp.is_none() || !Stamp::is_unchanged(file.stamp, stamp));
        if is_changed || views != file.views {
            self.books.lock().update(file, views, stamp, is_changed);
        }
        if self.is_watching {
            self.books.lock().follow(file);
        }
    }

    fn sync_folders(&self, parent: &mut Folder, entries: Vec<Entry>, depth: Depth<'_>) {
        let mut old = std::mem::take(&mut parent.folders).into_iter().peekable();
        let remove = |mut folder: Folder| self.books.lock().empty(&mut folder);
        let mut needs_visit = Vec::new();
        for entry in entries {
            let is_before =
                |folder: &Folder| key::order(&folder.key, true, &entry.key, true).is_lt();
            std::iter::from_fn(|| old.next_if(is_before)).for_each(remove);
            let known = old.next_if(|folder| folder.key == entry.key);
            let is_new = known.is_none();
            let mut folder = known.unwrap_or(Folder {
                key: entry.key.clone(),
                ..Folder::default()
            });
            if is_new || depth.rejudges() {
                folder.views = self.views_of(&entry, parent);
            }
            folder.repository = parent.top().cloned();
            folder.files_before = parent
                .files
                .partition_point(|file| key::order(&file.key, false, &folder.key, true).is_lt());
            needs_visit.push(is_new || entry.is_touched || matches!(depth, Depth::All { .. }));
            parent.folders.push(folder);
        }
        old.for_each(remove);

        let below = Depth::All {
            rejudge: depth.rejudges(),
        };
        let visits = parent.folders.iter_mut().zip(needs_visit);
        let visits: Vec<_> = visits
            .filter_map(|(folder, needed)| needed.then_some(folder))
            .collect();
        visits
            .into_par_iter()
            .for_each(|folder| match folder.views {
                0 => self.books.lock().empty(folder),
                _ => self.sync(folder, below),
            });
    }

    /// Those of its folder's views in which the entry is not hidden or ignored.
    fn views_of(&self, entry: &Entry, folder: &Folder) -> Views {
        let mut matchers = self.matchers.lock();
        let top = folder.top().cloned().unwrap_or_default();
        let inside = &entry.key[top.len() + usize::from(!top.is_empty())..];
        let sees = |view: &View| {
            let matcher = matchers
                .entry((view.bit(), top.clone()))
                .or_insert_with(|| {
                    let start = match top.is_empty() {
                        true => self.root.to_owned(),
                        false => self.root.join(key::as_path(&top)),
                    };
                    let walker = view
                        .walker(self.root, &start, view.reach(self.root, &start), &[])
                        .expect("no glob is given");
                    walker.build_matchers().remove(0)
                });
            !matcher
                .matched(key::as_path(inside), entry.is_dir)
                .is_ignore()
        };
        View::all_in(folder.views).filter(sees).map(View::bit).sum()
    }
}

/// What a folder holds on disk, in order. Links and special files are left out, as by ripgrep.
#[derive(Default)]
struct Listing {
    files: Vec<Entry>,
    folders: Vec<Entry>,
    has_rules: bool,
}

impl Listing {
    fn read(path: &Path, folder: &Key, depth: Depth<'_>) -> io::Result<Listing> {
        let mut listing = Listing::default();
        for on_disk in fs::read_dir(path)? {
            let on_disk = on_disk?;
            let name = on_disk.file_name().into_encoded_bytes();
            listing.has_rules |= is_rule_name(&name);
            let (entries, is_dir) = match on_disk.file_type() {
                Ok(kind) if kind.is_file() => (&mut listing.files, false),
                Ok(kind) if kind.is_dir() => (&mut listing.folders, true),
                _ => continue,
            };
            let is_touched = matches!(depth, Depth::Only(names) if names.contains(&name));
            entries.push(Entry {
                key: key::join(folder, &name),
                is_dir,
                is_touched,
                on_disk,
            });
        }
        for entries in [&mut listing.files, &mut listing.folders] {
            entries.sort_unstable_by(|a, b| key::order(&a.key, a.is_dir, &b.key, b.is_dir));
            // A name that is replaced during the listing can be returned twice.
            entries.dedup_by(|a, b| a.key == b.key);
        }
        Ok(listing)
    }
}
