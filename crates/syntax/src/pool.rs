//! The threads that parse.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// oxc recurses, and overflowing a stack ends the process. It is only reserved.
pub const STACK_BYTES: usize = 512 << 20;

/// Apart from rayon's global pool, so that a long parse never holds up a search.
pub struct Pool(ThreadPool);

impl Pool {
    pub fn new(threads: usize) -> Result<Self, ThreadPoolBuildError> {
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|index| format!("forge-syntax-{index}"))
            .stack_size(STACK_BYTES)
            .build()
            .map(Self)
    }

    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.0.spawn_fifo(job);
    }
}
