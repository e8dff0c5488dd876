//! Bindings for `forge-disk`. `packages/native/src/disk.ts` declares them.

use std::path::Path;

use forge_disk::Replacement;
use napi::bindgen_prelude::{AsyncTask, Uint8Array};
use napi::{Env, Result, Task};
use napi_derive::napi;

#[napi(object, object_to_js = false)]
pub struct FileReplacement {
    pub path: String,
    pub staged: String,
    pub before: Uint8Array,
    pub after: Uint8Array,
}

pub struct DiskTask {
    files: Vec<FileReplacement>,
    work: fn(&[Replacement]) -> Vec<bool>,
}

impl Task for DiskTask {
    type Output = Vec<bool>;
    type JsValue = Vec<bool>;

    fn compute(&mut self) -> Result<Vec<bool>> {
        let files = self.files.iter().map(|file| Replacement {
            path: Path::new(&file.path),
            staged: Path::new(&file.staged),
            before: &file.before,
            after: &file.after,
        });
        Ok((self.work)(&files.collect::<Vec<_>>()))
    }

    fn resolve(&mut self, _: Env, done: Vec<bool>) -> Result<Vec<bool>> {
        Ok(done)
    }
}

#[napi]
pub fn stage_files(files: Vec<FileReplacement>) -> AsyncTask<DiskTask> {
    let work = forge_disk::stage;
    AsyncTask::new(DiskTask { files, work })
}

#[napi]
pub fn swap_files(files: Vec<FileReplacement>) -> AsyncTask<DiskTask> {
    let work = forge_disk::swap;
    AsyncTask::new(DiskTask { files, work })
}
