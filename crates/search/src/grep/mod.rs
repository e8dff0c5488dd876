//! Running ripgrep's searcher over files, and making one page of the hits.

mod collector;
mod worker;

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use rayon::prelude::*;

use crate::index::Parts;
use crate::lines::Lines;
use crate::{Error, Key, StopFlag, Unreadable, in_parallel, thread_count};
use collector::FileHits;
use worker::Worker;
pub use worker::{READ_BUFFER_BYTES, open};

/// Less than this is searched sooner than other threads can be woken.
const LITTLE_WORK_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Smart,
    Sensitive,
    Insensitive,
}

pub struct Query {
    pub patterns: Vec<String>,
    pub regex: bool,
    pub case: Case,
    /// A match may cross line ends. Each line that it touches is a hit.
    pub multiline: bool,
    pub word: bool,
    pub invert: bool,
    /// Search every file past a NUL, as a named one is.
    pub binary: bool,
    /// Keep where every match of a line is, and not only the first.
    pub all_matches: bool,
    /// Stop after this many hits in a file.
    pub max_per_file: Option<usize>,
    pub offset: usize,
    pub limit: Option<usize>,
    /// Characters of a line to keep on each side of the match's start.
    pub clip: Option<usize>,
}

#[derive(Default)]
pub struct Matches {
    pub total: usize,
    /// A CRC of the paths and the matching lines of the whole search.
    pub digest: u32,
    /// Every file with a hit, by path.
    pub files: Vec<MatchedFile>,
}

pub struct MatchedFile {
    pub key: Key,
    pub count: usize,
    /// Those that are on the page.
    pub lines: Lines,
}

/// A file to search.
pub struct Target {
    pub key: Key,
    /// The only parts that can match, if the index knows them.
    pub parts: Option<Parts>,
    /// ripgrep searches a file that is named outright even if it is binary.
    pub named: bool,
}

impl Target {
    /// A guess, in which opening a file counts as 16 KB.
    fn work_bytes(&self) -> usize {
        let Some(parts) = &self.parts else {
            return (16 + 128) << 10;
        };
        let opening = if parts.text.is_some() {
            1 << 10
        } else {
            16 << 10
        };
        opening + parts.spans.iter().map(|span| span.length).sum::<usize>()
    }
}

pub fn is_little_work(targets: &[Target]) -> bool {
    targets.iter().map(Target::work_bytes).sum::<usize>() < LITTLE_WORK_BYTES
}

pub type Searched = (Target, Result<FileHits, Unreadable>);

pub struct Grep<'a> {
    root: &'a Path,
    query: &'a Query,
    stop: &'a StopFlag,
    matcher: RegexMatcher,
}

impl<'a> Grep<'a> {
    pub fn new(root: &'a Path, query: &'a Query, stop: &'a StopFlag) -> Result<Grep<'a>, Error> {
        let matcher = RegexMatcherBuilder::new()
            .multi_line(true)
            .line_terminator((!query.multiline).then_some(b'\n'))
            .word(query.word)
            .ban_byte(Some(0))
            .fixed_strings(!query.regex)
            .case_smart(query.case == Case::Smart)
            .case_insensitive(query.case == Case::Insensitive)
            .build_many(&query.patterns)
            .map_err(|error| Error::BadPattern(error.to_string()))?;
        Ok(Grep {
            root,
            query,
            stop,
            matcher,
        })
    }

    /// For one thread: searches a file, and returns it unless it has nothing to report.
    pub fn file_searcher(&self) -> impl FnMut(Target) -> Option<Searched> + Send {
        let mut worker = Worker::new(self);
        let keep = self.kept_at_first();
        move |target| {
            let result = worker.search(&target, keep.clone());
            result
                .as_ref()
                .map_or(true, |hits| hits.count > 0)
                .then_some((target, result))
        }
    }

    pub fn search_all(&self, targets: Vec<Target>) -> Vec<Searched> {
        let is_little = is_little_work(&targets);
        // Keeping a few lines too many is quicker than a second pass.
        let keep = match is_little && self.query.limit != Some(0) {
            true => 0..usize::MAX,
            false => self.kept_at_first(),
        };
        let jobs: Vec<_> = targets
            .into_iter()
            .map(|target| (target, keep.clone()))
            .collect();
        let results = self.run(&jobs);
        let searched = jobs
            .into_iter()
            .zip(results)
            .map(|((target, _), result)| (target, result));
        searched
            .filter(|(_, result)| result.as_ref().map_or(true, |hits| hits.count > 0))
            .collect()
    }

    /// Puts the files in order and, if only counts were kept, reads the lines of the page.
    pub fn page(&self, mut searched: Vec<Searched>, unreadable: &mut Vec<Unreadable>) -> Matches {
        searched.sort_by(|(a, _), (b, _)| a.key.cmp(&b.key));
        let page_end = self
            .query
            .offset
            .saturating_add(self.query.limit.unwrap_or(usize::MAX));
        let mut matches = Matches::default();
        let mut digest = crc32fast::Hasher::new();
        let (mut jobs, mut places) = (Vec::new(), Vec::new());
        for (target, result) in searched {
            let hits = match result {
                Ok(hits) => hits,
                Err(failure) => {
                    unreadable.push(failure);
                    continue;
                }
            };
            digest.update(&target.key);
            digest.update(format!("\0{}\0", hits.digest.finalize()).as_bytes());
            let keep = self.query.offset.saturating_sub(matches.total)
                ..page_end.saturating_sub(matches.total).min(hits.count);
            matches.total += hits.count;
            let is_kept = self.is_one_pass()
                || (keep == (0..hits.count) && hits.lines.rows.len() == hits.count);
            matches.files.push(MatchedFile {
                key: target.key.clone(),
                count: hits.count,
                lines: if is_kept {
                    hits.lines
                } else {
                    Lines::default()
                },
            });
            if !is_kept && !keep.is_empty() {
                places.push(matches.files.len() - 1);
                jobs.push((target, keep));
            }
        }
        matches.digest = digest.finalize();

        // A search that was stopped still shows the page that it has counted.
        let unstoppable = StopFlag::default();
        let reader = Grep {
            stop: &unstoppable,
            matcher: self.matcher.clone(),
            ..*self
        };
        for (result, place) in reader.run(&jobs).into_iter().zip(places) {
            match result {
                Ok(hits) => matches.files[place].lines = hits.lines,
                Err(failure) => unreadable.push(failure),
            }
        }
        matches
    }

    fn is_one_pass(&self) -> bool {
        self.query.offset == 0 && self.query.limit.is_none()
    }

    /// Which of a file's hits are on the page is known only once all files are counted.
    fn kept_at_first(&self) -> Range<usize> {
        if self.is_one_pass() {
            0..usize::MAX
        } else {
            0..0
        }
    }

    /// Results are in the order of the jobs. Each thread keeps one worker, whose regex cache is
    /// costly to fill.
    fn run(&self, jobs: &[(Target, Range<usize>)]) -> Vec<Result<FileHits, Unreadable>> {
        if jobs.is_empty() {
            return Vec::new();
        }
        let next = AtomicUsize::new(0);
        let work = |_| {
            let mut worker = Worker::new(self);
            let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            places
                .map_while(|place| Some((place, jobs.get(place)?)))
                .map(|(place, (target, keep))| (place, worker.search(target, keep.clone())))
                .collect::<Vec<_>>()
        };
        let bytes: usize = jobs.iter().map(|(target, _)| target.work_bytes()).sum();
        let mut results: Vec<_> = if bytes < LITTLE_WORK_BYTES {
            work(0)
        } else {
            in_parallel(|| {
                (0..thread_count())
                    .into_par_iter()
                    .flat_map_iter(work)
                    .collect()
            })
        };
        results.sort_by_key(|(place, _)| *place);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
