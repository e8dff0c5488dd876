//! The Zstandard work of recording many changes, in the frames that Node's own binding reads.

use std::thread::available_parallelism;

use zstd_safe::{CCtx, CParameter, DCtx};

use crate::each;

pub struct Change<'a> {
    pub before: &'a [u8],
    pub after: &'a [u8],
    /// The frames that hold `before`, each with the one before it as its dictionary. Or none.
    pub stored: Vec<&'a [u8]>,
    /// The size of the largest content among them.
    pub room: usize,
    /// The window, hash and chain logarithms for `after`.
    pub logs: &'a [u32],
}

pub struct Packed {
    /// On its own, unless it is stored.
    pub before: Option<Vec<u8>>,
    /// With `before` as its dictionary.
    pub after: Vec<u8>,
}

/// Gives nothing for a change whose stored frames do not hold `before`.
pub fn pack(changes: &[Change]) -> Vec<Option<Packed>> {
    let threads = available_parallelism().map_or(1, usize::from);
    each(changes, threads, |change| {
        let before = match change.stored.is_empty() {
            true => Some(compress(change.before, &[], &[])?),
            false if decompress(&change.stored, change.room)? == change.before => None,
            false => return None,
        };
        let after = compress(change.after, change.before, change.logs)?;
        Some(Packed { before, after })
    })
}

fn compress(bytes: &[u8], dictionary: &[u8], logs: &[u32]) -> Option<Vec<u8>> {
    let mut context = CCtx::try_create()?;
    let names = [
        CParameter::WindowLog,
        CParameter::HashLog,
        CParameter::ChainLog,
    ];
    for (name, &log) in names.iter().zip(logs) {
        context.set_parameter(name(log)).ok()?;
    }
    context.ref_prefix(dictionary).ok()?;
    let mut frame = Vec::with_capacity(zstd_safe::compress_bound(bytes.len()));
    context.compress2(&mut frame, bytes).ok()?;
    Some(frame.as_slice().to_vec())
}

fn decompress(frames: &[&[u8]], room: usize) -> Option<Vec<u8>> {
    frames.iter().try_fold(Vec::new(), |dictionary, frame| {
        let mut context = DCtx::try_create()?;
        context.ref_prefix(&dictionary).ok()?;
        let mut bytes = Vec::new();
        bytes.try_reserve(room).ok()?;
        context.decompress(&mut bytes, frame).ok()?;
        Some(bytes)
    })
}
