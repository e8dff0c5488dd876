//! Searching one file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use grep_regex::RegexMatcher;
use grep_searcher::{BinaryDetection, Searcher, SearcherBuilder};

use super::collector::{Collector, FileHits};
use super::{Grep, Target};
use crate::index::{Parts, Span};
use crate::stamp::Stamp;
use crate::{StopFlag, Unreadable, key};

/// The size of ripgrep's read buffer until a longer line makes it grow.
pub const READ_BUFFER_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy)]
enum Bytes<'a> {
    Kept(&'a [u8]),
    OnDisk(&'a File),
}

pub struct Worker<'a> {
    grep: &'a Grep<'a>,
    matcher: RegexMatcher,
    /// Made on first need, since most queries use only one of them.
    file_searcher: Option<Searcher>,
    span_searcher: Option<Searcher>,
    buffer: Vec<u8>,
}

impl<'a> Worker<'a> {
    pub fn new(grep: &'a Grep<'a>) -> Worker<'a> {
        let matcher = grep.matcher.clone();
        Worker {
            grep,
            matcher,
            file_searcher: None,
            span_searcher: None,
            buffer: Vec::new(),
        }
    }

    /// Counts the file's hits, and keeps the lines of those in `keep`. With a `keep` that ends, the
    /// count ends there too.
    pub fn search(&mut self, target: &Target, keep: Range<usize>) -> Result<FileHits, Unreadable> {
        if self.grep.stop.is_raised() {
            return Ok(FileHits::default());
        }
        self.try_search(target, keep).or_else(|error| {
            Unreadable::of(&target.key, &error).map_or(Ok(FileHits::default()), Err)
        })
    }

    fn try_search(&mut self, target: &Target, keep: Range<usize>) -> io::Result<FileHits> {
        let named = target.named || self.grep.query.binary;
        // Parts end at line ends, which a match may cross.
        let multiline = self.grep.query.multiline;
        let parts = target.parts.as_ref().filter(|_| !multiline);
        let root = self.grep.root;
        let path = || root.join(key::as_path(&target.key));
        if let Some(Parts {
            spans,
            text: Some(text),
            stamp,
        }) = parts
        {
            let hits = self.search_spans(Bytes::Kept(text), spans, keep.clone())?;
            // A write through a memory map sends no event until that is closed.
            if hits.count == 0 || Stamp::at(&path()).is_some_and(|now| now.looks_like(stamp)) {
                return Ok(hits);
            }
        }
        let file = open(&path())?;
        match parts {
            _ if multiline && !named && starts_binary(&file, &mut self.buffer)? => {
                Ok(FileHits::default())
            }
            Some(parts) if is_as_indexed(&file, parts) => {
                self.search_spans(Bytes::OnDisk(&file), &parts.spans, keep)
            }
            _ => self.search_whole(&file, named, keep),
        }
    }

    fn search_spans(
        &mut self,
        bytes: Bytes<'_>,
        spans: &[Span],
        keep: Range<usize>,
    ) -> io::Result<FileHits> {
        let searcher = self.span_searcher.get_or_insert_with(|| {
            SearcherBuilder::new()
                .bom_sniffing(false)
                .invert_match(self.grep.query.invert)
                .line_number(!keep.is_empty())
                .build()
        });
        let mut sink = Collector::new(self.grep.query, &self.matcher, keep);
        for span in spans {
            let lines = match bytes {
                Bytes::Kept(text) => &text[span.offset as usize..][..span.length],
                Bytes::OnDisk(file) => read_span(file, span, &mut self.buffer)?,
            };
            sink.lines_before = span.lines_before;
            searcher.search_slice(&self.matcher, lines, &mut sink)?;
            if sink.is_done() || self.grep.stop.is_raised() {
                break;
            }
        }
        Ok(sink.hits)
    }

    /// ripgrep drops the hits in the buffer that holds a NUL. Its buffer grows with long lines and
    /// stays grown for later files, so a late NUL is met again with a new one: the same file then
    /// always gives the same hits.
    fn search_whole(
        &mut self,
        mut file: &File,
        named: bool,
        keep: Range<usize>,
    ) -> io::Result<FileHits> {
        loop {
            let is_new = self.file_searcher.is_none();
            let searcher = self.file_searcher.get_or_insert_with(|| {
                SearcherBuilder::new()
                    .multi_line(self.grep.query.multiline)
                    .invert_match(self.grep.query.invert)
                    .line_number(!keep.is_empty())
                    .build()
            });
            searcher.set_binary_detection(if named {
                BinaryDetection::none()
            } else {
                BinaryDetection::quit(0)
            });
            let mut sink = Collector::new(self.grep.query, &self.matcher, keep.clone());
            let reader = Stoppable {
                file,
                stop: self.grep.stop,
            };
            searcher.search_reader(&self.matcher, reader, &mut sink)?;
            match sink.binary_offset {
                Some(..READ_BUFFER_BYTES) if sink.is_within_bom() => return Ok(FileHits::default()),
                Some(READ_BUFFER_BYTES..) if !is_new => {}
                _ => return Ok(sink.hits),
            }
            self.file_searcher = None;
            file.rewind()?;
        }
    }
}

/// Does not wait, even if a pipe has just taken the file's place.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        rustix::fs::OFlags::NONBLOCK.bits() as i32,
    );
    #[cfg(windows)]
    let path = crate::windows::verbatim(path);
    options.read(true).open(path)
}

/// To match across lines the searcher first reads the whole file, which a binary one is spared.
fn starts_binary(mut file: &File, buffer: &mut Vec<u8>) -> io::Result<bool> {
    buffer.clear();
    file.take(READ_BUFFER_BYTES / 8).read_to_end(buffer)?;
    file.rewind()?;
    Ok(encoding_rs::Encoding::for_bom(buffer).is_none() && buffer.contains(&0))
}

/// A write may land between the refresh and the read, and move the lines that the spans name.
fn is_as_indexed(file: &File, parts: &Parts) -> bool {
    Stamp::of(file).is_some_and(|stamp| stamp.looks_like(&parts.stamp))
}

/// The span, or less of it if the file has shrunk. Spans are read in order, from a new `file`.
fn read_span<'a>(mut file: &File, span: &Span, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
    if span.offset > 0 {
        file.seek(SeekFrom::Start(span.offset))?;
    }
    if buffer.len() < span.length {
        buffer.resize(span.length, 0);
    }
    let mut length = 0;
    while length < span.length {
        match file.read(&mut buffer[length..span.length])? {
            0 => break,
            count => length += count,
        }
    }
    Ok(&buffer[..length])
}

struct Stoppable<'a> {
    file: &'a File,
    stop: &'a StopFlag,
}

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stop.is_raised() {
            Ok(0)
        } else {
            self.file.read(buffer)
        }
    }
}
