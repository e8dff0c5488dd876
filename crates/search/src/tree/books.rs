//! Everything that must be told when a file or a folder comes, changes or goes.

use std::collections::HashMap;
use std::fs::DirEntry;
use std::path::Path;
use std::sync::Arc;

use super::feed::Feed;
use super::rules::Rules;
use super::watcher::Watcher;
use super::{File, Folder};
use crate::index::SharedIndex;
use crate::scope::Views;
use crate::stamp::Stamp;
use crate::{Key, View};

pub struct Books {
    /// Or why there is none.
    pub watcher: Result<Watcher, String>,
    pub feed: Feed,
    /// Every entry of a watched folder that may have changed, and each watch begun or ended.
    pub events: Feed,
    pub file_count: usize,
    pub polled_rules: HashMap<Key, Rules>,
    /// Those that could be written with no event: they have another name, or no watch to tell of one.
    pub polled_files: HashMap<Key, Stamp>,
    /// Stays set until the tree is dropped.
    pub has_had_unreadable: bool,
    index: Option<Arc<SharedIndex>>,
}

impl Books {
    pub fn new(index: Option<Arc<SharedIndex>>) -> Books {
        Books {
            watcher: Err(String::new()),
            feed: Feed::default(),
            events: Feed::default(),
            file_count: 0,
            polled_rules: HashMap::new(),
            polled_files: HashMap::new(),
            has_had_unreadable: false,
            index,
        }
    }

    pub fn clear(&mut self) {
        if let Some(index) = &self.index {
            index.clear();
        }
        self.feed.forget();
        self.events.forget();
        *self = Books {
            feed: std::mem::take(&mut self.feed),
            events: std::mem::take(&mut self.events),
            ..Books::new(self.index.take())
        };
    }

    /// Watches what is at `path` now, which may not be the folder that was there before.
    pub fn watch(&mut self, folder: &mut Folder, path: &Path) {
        let Ok(watcher) = &mut self.watcher else {
            return;
        };
        match watcher.add(path, &folder.key) {
            Ok(id) => {
                if id != folder.watch {
                    self.events.record(&folder.key, true);
                }
                if let Some(old) = std::mem::replace(&mut folder.watch, id) {
                    watcher.remove(old, &folder.key);
                }
            }
            Err(reason) => self.watcher = Err(reason),
        }
    }

    /// Comes before the file is stamped, so that no link is made unseen between the two.
    pub fn watch_file(&mut self, file: &mut File, entry: &DirEntry) {
        if let Ok(watcher) = &mut self.watcher {
            file.watch = watcher.add_file(&entry.path(), &file.key, file.watch);
        }
    }

    /// Decides between the file's watch and polling it. An untracked file has no stamp, and neither.
    pub fn follow(&mut self, file: &mut File) {
        let Ok(watcher) = &mut self.watcher else {
            return;
        };
        let is_alone = file.stamp.is_some_and(|stamp| !stamp.linked);
        if let Some(id) = file.watch.take_if(|_| !is_alone) {
            watcher.remove_file(id, &file.key);
        }
        match file.stamp.filter(|_| file.watch.is_none()) {
            Some(stamp) => self.polled_files.insert(file.key.clone(), stamp),
            None => self.polled_files.remove(&file.key),
        };
    }

    pub fn remove(&mut self, mut file: File) {
        self.update(&mut file, 0, None, true);
        self.follow(&mut file);
    }

    pub fn set_rules(&mut self, folder: &mut Folder, rules: Rules) {
        if rules.needs_polling {
            self.polled_rules.insert(folder.key.clone(), rules.clone());
        } else {
            self.polled_rules.remove(&folder.key);
        }
        folder.rules = rules;
    }

    /// A file that has gone has no views.
    pub fn update(
        &mut self,
        file: &mut File,
        views: Views,
        stamp: Option<Stamp>,
        is_changed: bool,
    ) {
        let [was_listed, is_listed] =
            [file.views, views].map(|views| views & View::DEFAULT.bit() != 0);
        if was_listed != is_listed || (is_listed && is_changed) {
            self.feed.record(&file.key, was_listed != is_listed);
        }
        // A sweep may be the first to find a write that sent no event.
        if is_changed && self.polled_files.contains_key(&file.key) {
            self.events.record(&file.key, false);
        }
        self.file_count = self.file_count + usize::from(is_listed) - usize::from(was_listed);

        let is_tracked = views & View::TRACKED != 0;
        if let Some(index) = &self.index {
            if let Some(id) = file.document.take_if(|_| is_changed || !is_tracked) {
                index.lock().remove(id);
            }
            match file.document {
                Some(id) => index.lock().set_views(id, views),
                None if is_tracked => {
                    file.document = Some(index.lock().add(file.key.clone(), views))
                }
                None => {}
            }
        }

        (file.views, file.stamp) = (views, stamp);
    }

    /// Leaves only the folder's name.
    pub fn empty(&mut self, folder: &mut Folder) {
        if let (Ok(watcher), Some(id)) = (&mut self.watcher, folder.watch.take()) {
            watcher.remove(id, &folder.key);
            self.events.record(&folder.key, true);
        }
        self.set_rules(folder, Rules::default());
        folder.unreadable = None;
        for file in std::mem::take(&mut folder.files) {
            self.remove(file);
        }
        for mut inner in std::mem::take(&mut folder.folders) {
            self.empty(&mut inner);
        }
    }
}
