//! Work that is done at once if it is small, and else on one of Node's threads.

use napi::bindgen_prelude::*;

/// The answer, where it takes less than a trip to another thread, or else a promise of it.
pub type Soon<T> = Either<T, AsyncTask<Job<T>>>;

/// Work for one of Node's pool threads. A panic rejects the promise and spares the process.
pub struct Job<T>(Option<Box<dyn FnOnce() -> Result<T> + Send>>);

impl<T: ToNapiValue + TypeName + Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> AsyncTask<Job<T>> {
        AsyncTask::new(Job(Some(Box::new(work))))
    }
}

impl<T: ToNapiValue + TypeName + Send + 'static> Task for Job<T> {
    type Output = T;
    type JsValue = T;

    fn compute(&mut self) -> Result<T> {
        let work = std::panic::AssertUnwindSafe(self.0.take().expect("a task is computed once"));
        std::panic::catch_unwind(work)
            .unwrap_or_else(|_| Err(Error::from_reason("The search addon panicked")))
    }

    fn resolve(&mut self, _: Env, output: T) -> Result<T> {
        Ok(output)
    }
}
