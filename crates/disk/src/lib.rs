//! Replaces many ordinary files at once, so that the waits for the disk overlap.
//!
//! It decides nothing. A file that is in any way unusual, or meets any error, is left as it was
//! and reported as not done, and the ledger then treats it as it does without the addon.

mod pack;

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{Error, Read, Result};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

pub use pack::{Change, Packed, pack};

/// They mostly wait, so there may be more of them than cores.
const THREADS: usize = 16;

pub struct Replacement<'a> {
    pub path: &'a Path,
    /// Where the new content waits.
    pub staged: &'a Path,
    pub before: &'a [u8],
    pub after: &'a [u8],
}

/// Writes each new content to `staged`, durably, with the mode and owner of the file at `path`.
pub fn stage(files: &[Replacement]) -> Vec<bool> {
    // Syncing only once all are written lets neighbours share the writes of their folder.
    let write = |file| (file, write_twin(file).is_ok());
    let pending: Vec<_> = files.iter().map(write).collect();
    each(&pending, THREADS, |(file, is_written)| {
        let sync = || OpenOptions::new().write(true).open(file.staged)?.sync_all();
        let is_done = *is_written && sync().is_ok();
        if !is_done {
            let _ = fs::remove_file(file.staged);
        }
        is_done
    })
}

/// Renames each staged copy over its file, if that still holds `before`. Done means durably so.
pub fn swap(files: &[Replacement]) -> Vec<bool> {
    let renamed = each(files, THREADS, |file| {
        holds(file.path, file.before).unwrap_or(false) && fs::rename(file.staged, file.path).is_ok()
    });
    let folders: HashSet<_> = files.iter().filter_map(|file| file.path.parent()).collect();
    let synced = each(&Vec::from_iter(folders), THREADS, |folder| {
        File::open(folder).and_then(|it| it.sync_all()).is_ok()
    });
    let is_durable = !synced.contains(&false);
    renamed.into_iter().map(|done| done && is_durable).collect()
}

fn holds(path: &Path, bytes: &[u8]) -> Result<bool> {
    let stats = fs::symlink_metadata(path)?;
    if !stats.is_file() || stats.len() != bytes.len() as u64 {
        return Ok(false);
    }
    let mut found = Vec::with_capacity(bytes.len() + 1);
    File::open(path)?.read_to_end(&mut found)?;
    Ok(found == bytes)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn write_twin(file: &Replacement) -> Result<()> {
    use std::io::Write;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

    let mut options = OpenOptions::new();
    options.write(true).create_new(true).mode(0o600);
    let mut twin = options.open(file.staged)?;
    let (old, new) = (fs::symlink_metadata(file.path)?, twin.metadata()?);
    let is_alike = (old.uid(), old.gid()) == (new.uid(), new.gid());
    if !is_alike || attributes(file.path)? != attributes(file.staged)? {
        return Err(Error::other("it needs another owner or other attributes"));
    }
    twin.write_all(file.after)?;
    twin.set_permissions(old.permissions())
}

/// Names and values. A system that labels every file gives a new one the label of its neighbour.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn attributes(path: &Path) -> Result<Vec<u8>> {
    let mut names = [0; 512];
    let length = match rustix::fs::listxattr(path, &mut names) {
        Err(rustix::io::Errno::NOTSUP) => 0,
        other => other?,
    };
    let mut all = names[..length].to_vec();
    for name in names[..length].split(|&byte| byte == 0) {
        if !name.is_empty() {
            let mut value = [0; 512];
            let length = rustix::fs::getxattr(path, name, &mut value)?;
            all.extend(length.to_le_bytes().iter().chain(&value[..length]));
        }
    }
    Ok(all)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn write_twin(_: &Replacement) -> Result<()> {
    Err(Error::other("its owner and attributes cannot be compared"))
}

/// The caller is one of the threads, so the work is done even if no other can be started.
fn each<T: Sync, R: Send + Sync>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let run = || {
        loop {
            let at = next.fetch_add(1, Relaxed);
            let Some(item) = items.get(at) else { break };
            results[at].get_or_init(|| work(item));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            let _ = thread::Builder::new().spawn_scoped(scope, run);
        }
        run();
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}
