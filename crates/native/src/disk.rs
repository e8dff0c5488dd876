//! Bindings for `forge-disk`. `packages/native/src/disk.ts` declares them.

use std::path::Path;

use forge_disk::{Change, Packed, Replacement};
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

#[napi(object, object_to_js = false)]
pub struct ChangeToPack {
    pub before: Uint8Array,
    pub after: Uint8Array,
    pub stored: Vec<Uint8Array>,
    pub room: u32,
    pub logs: Vec<u32>,
}

#[napi(object, object_from_js = false)]
pub struct PackedChange {
    pub before: Option<Uint8Array>,
    pub after: Uint8Array,
}

pub struct PackTask(Vec<ChangeToPack>);

impl Task for PackTask {
    type Output = Vec<Option<Packed>>;
    type JsValue = Vec<Option<PackedChange>>;

    fn compute(&mut self) -> Result<Self::Output> {
        let changes = self.0.iter().map(|change| Change {
            before: &change.before,
            after: &change.after,
            stored: change.stored.iter().map(|frame| &frame[..]).collect(),
            room: change.room as usize,
            logs: &change.logs,
        });
        Ok(forge_disk::pack(&changes.collect::<Vec<_>>()))
    }

    fn resolve(&mut self, _: Env, packed: Self::Output) -> Result<Self::JsValue> {
        let to_js = |Packed { before, after }| PackedChange {
            before: before.map(Uint8Array::from),
            after: after.into(),
        };
        Ok(packed.into_iter().map(|each| each.map(to_js)).collect())
    }
}

#[napi]
pub fn pack_changes(changes: Vec<ChangeToPack>) -> AsyncTask<PackTask> {
    AsyncTask::new(PackTask(changes))
}
