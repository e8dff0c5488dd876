//! Counting and keeping the lines that the searcher reports in one file.

use std::io;
use std::ops::Range;

use grep_matcher::Matcher;
use grep_regex::RegexMatcher;
use grep_searcher::{Searcher, Sink, SinkMatch};

use super::Query;
use crate::lines::Lines;

#[derive(Default)]
pub struct FileHits {
    pub count: usize,
    pub digest: crc32fast::Hasher,
    pub lines: Lines,
}

pub struct Collector<'a> {
    query: &'a Query,
    matcher: &'a RegexMatcher,
    keep: Range<usize>,
    last_hit_end: u64,
    /// The matches in what was last reported, as offsets in it.
    matches: Vec<Range<usize>>,
    pub lines_before: u64,
    pub binary_offset: Option<u64>,
    pub hits: FileHits,
}

impl<'a> Collector<'a> {
    pub fn new(query: &'a Query, matcher: &'a RegexMatcher, keep: Range<usize>) -> Collector<'a> {
        Collector {
            query,
            matcher,
            keep,
            last_hit_end: 0,
            matches: Vec::new(),
            lines_before: 0,
            binary_offset: None,
            hits: FileHits::default(),
        }
    }

    /// The searcher reads three bytes on their own, to look for a BOM, and so reports a line that
    /// short before it meets a binary file's NUL. ripgrep's releases differ on that line; the one
    /// that stands in for the addon drops it.
    pub fn is_within_bom(&self) -> bool {
        self.last_hit_end <= 3
    }

    pub fn is_done(&self) -> bool {
        let count = self.hits.count;
        (self.keep.end > 0 && count >= self.keep.end)
            || self.query.max_per_file.is_some_and(|most| count >= most)
    }

    /// The searcher reports lines, so the matches in them are found again.
    fn locate(&mut self, found: &SinkMatch<'_>, crosses_lines: bool) {
        self.matches.clear();
        if self.query.invert {
            return;
        }
        let block = found.bytes();
        let (text, start) = match crosses_lines {
            true => (found.buffer(), found.bytes_range_in_buffer().start),
            false => (block.strip_suffix(b"\n").unwrap_or(block), 0),
        };
        let wants_all = crosses_lines || self.query.all_matches;
        let _ = self.matcher.find_iter_at(text, start, |one| {
            let is_inside = one.start() - start < block.len();
            if is_inside {
                self.matches.push(one.start() - start..one.end() - start);
            }
            is_inside && wants_all
        });
    }

    /// The parts of the matches that lie in `line`, as offsets in it.
    fn matches_in(&self, line: Range<usize>) -> Vec<Range<usize>> {
        let is_before = |one: &Range<usize>| one.end <= line.start && one.start < line.start;
        self.matches[self.matches.partition_point(is_before)..]
            .iter()
            .take_while(|one| one.start < line.end)
            .take(if self.query.all_matches {
                usize::MAX
            } else {
                1
            })
            .map(|one| one.start.saturating_sub(line.start)..one.end - line.start)
            .collect()
    }
}

impl Sink for Collector<'_> {
    type Error = io::Error;

    fn matched(&mut self, searcher: &Searcher, found: &SinkMatch<'_>) -> io::Result<bool> {
        if self.is_done() {
            return Ok(false);
        }
        self.last_hit_end = found.absolute_byte_offset() + found.bytes().len() as u64;
        let first_number = self.lines_before + found.line_number().unwrap_or_default();
        let (mut start, mut is_located) = (0, false);
        for (number, line) in (first_number..).zip(found.lines()) {
            if self.is_done() {
                break;
            }
            if self.keep.contains(&self.hits.count) {
                if !std::mem::replace(&mut is_located, true) {
                    self.locate(found, searcher.multi_line_with_matcher(self.matcher));
                }
                let matches = self.matches_in(start..start + line.len());
                self.hits
                    .lines
                    .push(number, line, &matches, self.query.clip);
            }
            self.hits.count += 1;
            self.hits.digest.update(line);
            start += line.len();
        }
        Ok(!self.is_done() || self.is_within_bom())
    }

    fn binary_data(&mut self, _: &Searcher, offset: u64) -> io::Result<bool> {
        self.binary_offset = Some(offset);
        Ok(true)
    }
}
