//! The kernel queues an inotify event before the write returns, so reading the queue to its end
//! tells of every write that has finished.

use std::collections::HashMap;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

use super::Touched;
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

/// A writer that never pauses must not keep a query reading events for ever.
const MOST_EVENTS: usize = 100_000;

pub type WatchId = i32;

pub struct Watcher {
    queue: OwnedFd,
    /// A watch follows its inode, which has two names for a moment when a folder is renamed.
    folders: HashMap<WatchId, Vec<Key>>,
}

impl Watcher {
    pub fn new() -> Result<Watcher, String> {
        let queue = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC)
            .map_err(|error| format!("inotify did not start: {error}"))?;
        Ok(Watcher {
            queue,
            folders: HashMap::new(),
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
                self.folders.entry(id).or_default().push(key.clone());
                Ok(Some(id))
            }
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS | Errno::NAMETOOLONG) => Ok(None),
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

    pub fn folders(&self) -> Vec<Key> {
        self.folders.values().flatten().cloned().collect()
    }

    /// `None` if events were lost.
    pub fn drain(&mut self) -> Option<Touched> {
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut events = inotify::Reader::new(&self.queue, &mut buffer);
        let mut touched = Touched::new();
        let mut is_whole = true;
        for _ in 0..MOST_EVENTS {
            let event = match events.next() {
                Ok(event) => event,
                Err(error) => return (is_whole && error == Errno::AGAIN).then_some(touched),
            };
            is_whole &= !event
                .events()
                .intersects(ReadFlags::QUEUE_OVERFLOW | ReadFlags::UNMOUNT);
            for folder in self.folders.get(&event.wd()).into_iter().flatten() {
                let names = touched.entry(folder.clone()).or_default();
                names.extend(event.file_name().map(|name| name.to_bytes().to_vec()));
            }
        }
        None
    }
}
