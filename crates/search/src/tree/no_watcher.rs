//! Other systems deliver events some time after the write, which cannot vouch for an answer.

use std::path::Path;

use super::Touched;
use crate::Key;

pub type WatchId = i32;

pub enum Watcher {}

impl Watcher {
    pub fn new() -> Result<Watcher, String> {
        Err("only Linux tells of a write before it returns".into())
    }

    pub fn add(&mut self, _: &Path, _: &Key) -> Result<Option<WatchId>, String> {
        match *self {}
    }

    pub fn remove(&mut self, _: WatchId, _: &Key) {}

    pub fn add_file(&mut self, _: &Path, _: &Key, _: Option<WatchId>) -> Option<WatchId> {
        match *self {}
    }

    pub fn remove_file(&mut self, _: WatchId, _: &Key) {}

    pub fn folders(&self) -> Vec<Key> {
        match *self {}
    }

    pub fn drain(&mut self) -> Option<Touched> {
        match *self {}
    }
}
