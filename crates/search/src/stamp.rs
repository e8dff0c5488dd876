//! Telling from `stat` alone that a file has not changed.

use std::fs::{DirEntry, File};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

#[derive(Clone, Copy)]
pub struct Stamp {
    pub size: u64,
    inode: u64,
    /// Nanoseconds. No call can set the change time back, as one can the modification time.
    changed: i64,
    modified: i64,
    /// False while a further write could still get the same change time.
    settled: bool,
    /// The file has another name, and a write through that one sends no event for this one.
    pub linked: bool,
}

const SECOND: i64 = 1_000_000_000;

#[cfg(unix)]
impl Stamp {
    pub fn of(file: &File) -> Option<Stamp> {
        file.metadata().ok().map(Stamp::from_metadata)
    }

    pub fn at(path: &Path) -> Option<Stamp> {
        path.metadata().ok().map(Stamp::from_metadata)
    }

    pub fn of_entry(entry: &DirEntry) -> Option<Stamp> {
        entry.metadata().ok().map(Stamp::from_metadata)
    }

    fn from_metadata(metadata: std::fs::Metadata) -> Stamp {
        use std::os::unix::fs::MetadataExt;

        let nanoseconds = |seconds: i64, rest: i64| seconds.wrapping_mul(SECOND).wrapping_add(rest);
        let times = [
            nanoseconds(metadata.ctime(), metadata.ctime_nsec()),
            nanoseconds(metadata.mtime(), metadata.mtime_nsec()),
        ];
        Stamp::new(metadata.len(), metadata.ino(), times, metadata.nlink())
    }
}

#[cfg(windows)]
impl Stamp {
    pub fn of(file: &File) -> Option<Stamp> {
        crate::windows::stamp_of(file)
    }

    pub fn at(path: &Path) -> Option<Stamp> {
        crate::windows::stamp_at(path)
    }

    pub fn of_entry(entry: &DirEntry) -> Option<Stamp> {
        Stamp::at(&entry.path())
    }
}

impl Stamp {
    pub fn new(size: u64, inode: u64, [changed, modified]: [i64; 2], links: u64) -> Stamp {
        // File times move in kernel ticks, and on some filesystems in whole seconds.
        let tick = match changed % SECOND {
            0 => 2 * SECOND,
            _ => SECOND / 50,
        };
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as i64;
        Stamp {
            size,
            inode,
            changed,
            modified,
            settled: now.saturating_sub(changed) > tick,
            linked: links > 1,
        }
    }

    pub fn modified(&self) -> Option<SystemTime> {
        Some(UNIX_EPOCH + Duration::from_nanos(self.modified.try_into().ok()?))
    }

    pub fn looks_like(&self, other: &Stamp) -> bool {
        (self.size, self.inode, self.changed, self.modified)
            == (other.size, other.inode, other.changed, other.modified)
    }

    /// Whether nothing was written between the two stamps. `None` stands for no file.
    pub fn is_unchanged(before: Option<Stamp>, now: Option<Stamp>) -> bool {
        match (before, now) {
            (Some(before), Some(now)) => before.settled && before.looks_like(&now),
            (before, now) => before.is_none() && now.is_none(),
        }
    }
}
