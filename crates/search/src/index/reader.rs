//! Reading a file into blocks of whole lines, each with its filter.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::Span;
use super::filter::{Filter, FilterMaker};
use crate::grep::{READ_BUFFER_BYTES, open};
use crate::stamp::Stamp;

const HEAD_BYTES: usize = 16 << 10;
const LARGEST_TEXT_BYTES: usize = 1 << 20;
const LARGEST_FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub struct Grain {
    /// A block ends with the line that reaches this size.
    pub block_bytes: usize,
    /// The most that a filter has of its bits set.
    pub fill: f32,
    /// Keep a copy of the file, so that searching it needs no system call.
    pub keeps_text: bool,
}

pub struct Contents {
    pub blocks: Vec<(Span, Filter)>,
    /// Absent if the file cannot be searched a block at a time, being UTF-16 or binary.
    pub stamp: Option<Stamp>,
    pub text: Option<Arc<[u8]>>,
}

#[derive(Default)]
pub struct Reader {
    bytes: Vec<u8>,
    filters: FilterMaker,
}

impl Reader {
    /// Covers all the text that ripgrep may search: decoded by its BOM, and up to an early NUL.
    pub fn read(&mut self, path: &Path, grain: Grain) -> io::Result<Contents> {
        let mut stamp = self.load(path)?;
        let (encoding, mut start) = Encoding::for_bom(&self.bytes).unwrap_or((UTF_8, 0));
        if encoding != UTF_8 {
            self.bytes = encoding.decode(&self.bytes).0.into_owned().into_bytes();
            (stamp, start) = (None, 0);
        }
        if let Some(nul) = memchr::memchr(0, &self.bytes) {
            // A search across lines goes on past a late one.
            if nul < READ_BUFFER_BYTES as usize {
                self.bytes.truncate(nul);
            }
            stamp = None;
        }

        let keeps_text =
            grain.keeps_text && stamp.is_some() && self.bytes.len() <= LARGEST_TEXT_BYTES;
        let text = keeps_text.then(|| Arc::from(self.bytes.as_slice()));
        let mut blocks = Vec::new();
        let mut lines_before = 0;
        while start < self.bytes.len() {
            let rest = &mut self.bytes[start..];
            let line_end = rest
                .get(grain.block_bytes..)
                .and_then(|tail| memchr::memchr(b'\n', tail));
            let length = line_end.map_or(rest.len(), |end| grain.block_bytes + end + 1);
            let block = &mut rest[..length];
            block.make_ascii_lowercase();
            let span = Span {
                offset: start as u64,
                length,
                lines_before,
            };
            blocks.push((span, self.filters.make(block, grain.fill)));
            lines_before += memchr::memchr_iter(b'\n', block).count() as u64;
            start += length;
        }
        Ok(Contents {
            blocks,
            stamp,
            text,
        })
    }

    /// Of a file that is binary from the start, only the start is read.
    fn load(&mut self, path: &Path) -> io::Result<Option<Stamp>> {
        let file = open(path)?;
        let stamp = Stamp::of(&file);
        let size = stamp.map_or(0, |stamp| stamp.size);
        self.bytes.clear();
        self.bytes
            .reserve(size.min(LARGEST_FILE_BYTES) as usize + 1);
        let head = (&file)
            .take(HEAD_BYTES as u64)
            .read_to_end(&mut self.bytes)?;
        let is_binary = Encoding::for_bom(&self.bytes).is_none() && self.bytes.contains(&0);
        if head == HEAD_BYTES && !is_binary {
            let fits = size < LARGEST_FILE_BYTES
                && (&file)
                    .take(LARGEST_FILE_BYTES)
                    .read_to_end(&mut self.bytes)?
                    < LARGEST_FILE_BYTES as usize;
            if !fits {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
        }
        Ok(stamp)
    }
}
