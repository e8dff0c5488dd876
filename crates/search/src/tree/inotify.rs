//! The kernel queues an inotify event before the write returns, so reading the queue to its end
//! tells of every write that has finished.
//!
//! A folder's watch hears only of what is done through that folder's names. So each file has a
//! watch too, which tells when it gains a hard link, through which it could be written unheard.

use std::collections::{HashMap, HashSet};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

use super::{Touched, touch};
use crate::Key;

/// Filesystems that only this kernel writes to, by their `statfs` magic numbers.
const LOCAL_FILESYSTEMS: [u32; 9] = [
    0x0000_ef53, // ext2, ext3, ext4
    0x5846_5342, // XFS
    0x9123_683e, // Btrfs
    0x2fc1_2fc1, // ZFS
    0xca45_1a4e, // bcachefs
    0xf2f5_2010, // F2FS
    0x0102_1994, // tmpfs
    0x8584_58f6, // ramfs
    0x794c_7630, // overlayfs
];

/// Closing counts because a write through a memory map sends nothing else.
const EVENTS: WatchFlags = WatchFlags::CREATE
    .union(WatchFlags::DELETE)
    .union(WatchFlags::MOVE)
    .union(WatchFlags::MODIFY)
    .union(WatchFlags::ATTRIB)
    .union(WatchFlags::CLOSE_WRITE)
    .union(WatchFlags::ONLYDIR)
    .union(WatchFlags::DONT_FOLLOW)
    .union(WatchFlags::EXCL_UNLINK);

/// The number of links is one of the attributes.
const FILE_EVENTS: WatchFlags = WatchFlags::ATTRIB
    .union(WatchFlags::DONT_FOLLOW)
    .union(WatchFlags::MASK_ADD);

/// A writer that never pauses must not keep a query reading events for ever.
const MOST_EVENTS: usize = 100_000;

pub type WatchId = i32;

pub struct Watcher {
    queue: OwnedFd,
    /// A watch follows its inode, which has two names for a moment when a folder is renamed.
    folders: HashMap<WatchId, Vec<Key>>,
    files: HashMap<WatchId, Key>,
    /// All of a user's programs share one allowance of watches, and files may take half of it.
    most_files: usize,
    /// Files whose watch has passed to another of their names.
    displaced: HashSet<Key>,
    has_dropped_files: bool,
}

impl Watcher {
    pub fn new() -> Result<Watcher, String> {
        let queue = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC)
            .map_err(|error| format!("inotify did not start: {error}"))?;
        let allowance = std::fs::read_to_string("/proc/sys/fs/inotify/max_user_watches")
            .ok()
            .and_then(|text| text.trim().parse().ok())
            .unwrap_or(8192);
        Ok(Watcher {
            queue,
            folders: HashMap::new(),
            files: HashMap::new(),
            most_files: allowance / 2,
            displaced: HashSet::new(),
            has_dropped_files: false,
        })
    }

    /// `None` for a folder that is gone or closed to us; its parent tells when that changes.
    /// An error means that watches cannot vouch for this tree.
    pub fn add(&mut self, path: &Path, key: &Key) -> Result<Option<WatchId>, String> {
        if rustix::fs::statfs(path).is_ok_and(|fs| !LOCAL_FILESYSTEMS.contains(&(fs.f_type as u32)))
        {
            return Err(format!(
                "{} is on a filesystem that may change unseen",
                path.display()
            ));
        }
        match inotify::add_watch(&self.queue, path, EVENTS) {
            Ok(id) => {
                self.files.remove(&id);
                self.folders.entry(id).or_default().push(key.clone());
                Ok(Some(id))
            }
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS | Errno::NAMETOOLONG) => Ok(None),
            Err(Errno::NOSPC) if !self.files.is_empty() => {
                self.drop_files();
                self.add(path, key)
            }
            Err(Errno::NOSPC) => {
                Err("no inotify watches are left (fs.inotify.max_user_watches)".into())
            }
            Err(error) => Err(format!("{} cannot be watched: {error}", path.display())),
        }
    }

    pub fn remove(&mut self, id: WatchId, key: &Key) {
        let Some(keys) = self.folders.get_mut(&id) else {
            return;
        };
        if let Some(place) = keys.iter().position(|other| other == key) {
            keys.swap_remove(place);
        }
        if keys.is_empty() {
            self.folders.remove(&id);
            // The kernel has already dropped the watch of a deleted folder.
            let _ = inotify::remove_watch(&self.queue, id);
        }
    }

    /// `None` for a file that has to be polled instead. `old` is the watch that it has had so far.
    pub fn add_file(&mut self, path: &Path, key: &Key, old: Option<WatchId>) -> Option<WatchId> {
        let has_room = old.is_some_and(|id| self.files.contains_key(&id))
            || self.files.len() < self.most_files;
        let id = match has_room.then(|| inotify::add_watch(&self.queue, path, FILE_EVENTS))? {
            // A folder has just taken the file's place.
            Ok(id) if self.folders.contains_key(&id) => None,
            Ok(id) => Some(id),
            Err(Errno::NOSPC) => {
                self.drop_files();
                None
            }
            Err(_) => None,
        };
        if let Some(old) = old.filter(|old| Some(*old) != id) {
            self.remove_file(old, key);
        }
        let other = self.files.insert(id?, key.clone());
        self.displaced.extend(other.filter(|other| other != key));
        id
    }

    pub fn remove_file(&mut self, id: WatchId, key: &Key) {
        self.displaced.remove(key);
        if self.files.get(&id) == Some(key) {
            self.files.remove(&id);
            let _ = inotify::remove_watch(&self.queue, id);
        }
    }

    /// The allowance is used up. The next sweep takes half as many, which leaves others some.
    fn drop_files(&mut self) {
        self.most_files = self.files.len() / 2;
        self.has_dropped_files = true;
        for (id, _) in self.files.drain() {
            let _ = inotify::remove_watch(&self.queue, id);
        }
    }

    pub fn folders(&self) -> Vec<Key> {
        self.folders.values().flatten().cloned().collect()
    }

    /// `None` if events were lost.
    pub fn drain(&mut self) -> Option<Touched> {
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut events = inotify::Reader::new(&self.queue, &mut buffer);
        let mut touched = Touched::new();
        let mut is_whole = !std::mem::take(&mut self.has_dropped_files);
        for file in self.displaced.drain() {
            touch(&mut touched, &file);
        }
        for _ in 0..MOST_EVENTS {
            let event = match events.next() {
                Ok(event) => event,
                Err(error) => return (is_whole && error == Errno::AGAIN).then_some(touched),
            };
            is_whole &= !event
                .events()
                .intersects(ReadFlags::QUEUE_OVERFLOW | ReadFlags::UNMOUNT);
            if let Some(file) = self.files.get(&event.wd()) {
                touch(&mut touched, file);
            }
            for folder in self.folders.get(&event.wd()).into_iter().flatten() {
                let names = touched.entry(folder.clone()).or_default();
                names.extend(event.file_name().map(|name| name.to_bytes().to_vec()));
            }
        }
        None
    }
}
