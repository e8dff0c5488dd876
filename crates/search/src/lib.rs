//! Lists and searches a folder as ripgrep does, from memory where it can.
//!
//! A [`Root`] answers its first query by walking the disk (`scan`), then loads the folder into a
//! `tree` that every later query first brings up to date. An `index` of contents rules out parts of
//! files; ripgrep's searcher (`grep`) decides on the rest. No workspace file is ever mapped, since
//! another process may shrink it.

mod globs;
mod grep;
mod index;
mod key;
mod lines;
mod memory;
mod reach;
mod resident;
mod root;
mod scan;
mod scope;
mod stamp;
mod tree;
#[cfg(windows)]
mod windows;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use grep::{Case, Matches, Query};
pub use key::Key;
pub use memory::release_soon;
pub use resident::{Options, Resident, Status};
pub use root::{Answer, Root, Source, Targets};
pub use scope::{IgnoreFiles, Scope, Unreadable, View};
pub use tree::{Changes, Events, Freshness};

#[derive(Debug)]
pub enum Error {
    BadPattern(String),
    BadGlob(String),
}

/// Raised from any thread to make a query return what it has found so far.
#[derive(Clone, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// ripgrep's own ceiling: more threads only contend in the kernel.
fn thread_count() -> usize {
    static COUNT: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
        std::thread::available_parallelism().map_or(1, |count| count.get().min(12))
    });
    *COUNT
}

/// The tree is walked by recursion, and a path can be two thousand folders deep.
const STACK_BYTES: usize = 32 << 20;

/// Runs `work` on the threads that all roots share. It must not wait for a lock that is held
/// across parallel work: the holder's thread may pick it up.
fn in_parallel<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: std::sync::LazyLock<rayon::ThreadPool> = std::sync::LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(thread_count())
            .stack_size(STACK_BYTES)
            .build()
            .expect("the system refused to start search threads")
    });
    POOL.install(work)
}
