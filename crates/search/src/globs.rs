//! ripgrep's `--glob`s, with a quick way to settle most paths.

use std::path::Path;

use ignore::Match;
use ignore::overrides::{Override, OverrideBuilder};
use memchr::memmem::Finder;

use crate::{Error, key};

const MOST_ALTERNATIVES: usize = 32;

#[derive(Clone)]
pub struct Globs {
    /// Absent if fitting an outline is enough: it takes longer to compile than a listing takes.
    set: Option<Override>,
    /// Every file that a positive glob matches fits one of these.
    outlines: Vec<Outline>,
    has_positive: bool,
}

pub fn compile(root: &Path, globs: &[String]) -> Result<Override, Error> {
    let bad_glob = |error: ignore::Error| Error::BadGlob(error.to_string());
    let mut builder = OverrideBuilder::new(root);
    for glob in globs {
        builder.add(glob).map_err(bad_glob)?;
    }
    builder.build().map_err(bad_glob)
}

impl Globs {
    /// For `excludes`.
    pub fn filter(root: &Path, globs: &[String]) -> Result<Globs, Error> {
        let outlines = outlines_of(globs);
        if globs.is_empty()
            || !globs.iter().all(|glob| is_positive(glob))
            || !outlines.iter().all(|outline| outline.is_whole)
        {
            return Globs::overrides(root, globs);
        }
        Ok(Globs {
            set: None,
            outlines,
            has_positive: true,
        })
    }

    /// For `verdict`.
    pub fn overrides(root: &Path, globs: &[String]) -> Result<Globs, Error> {
        let set = compile(root, globs)?;
        Ok(Globs {
            has_positive: set.num_whitelists() > 0,
            set: Some(set),
            outlines: outlines_of(globs),
        })
    }

    /// `Some(true)` takes the path in and `Some(false)` leaves it out, whatever else is said of it.
    pub fn verdict(&self, key: &[u8], is_dir: bool) -> Option<bool> {
        if !is_dir && self.has_positive {
            let mut fitting = self
                .outlines
                .iter()
                .filter(|outline| outline.fits(key))
                .peekable();
            if fitting.peek().is_none() {
                return Some(false);
            }
            if !self.has_negative() && fitting.any(|outline| outline.is_whole) {
                return Some(true);
            }
        }
        match self.set.as_ref()?.matched(key::as_path(key), is_dir) {
            Match::None => None,
            verdict => Some(verdict.is_whitelist()),
        }
    }

    pub fn may_end_in(&self, byte: u8) -> bool {
        !self.has_positive || self.outlines.iter().any(|outline| outline.may_end_in(byte))
    }

    /// For a list that only narrows. A folder is also left out if no file under it can match.
    pub fn excludes(&self, key: &[u8], is_dir: bool) -> bool {
        let reaches = |outline: &Outline| outline.reaches(key);
        if is_dir && self.has_positive && !self.outlines.iter().any(reaches) {
            return true;
        }
        (!is_dir || self.has_negative()) && self.verdict(key, is_dir) == Some(false)
    }

    fn has_negative(&self) -> bool {
        self.set.as_ref().is_some_and(|set| set.num_ignores() > 0)
    }
}

/// To ripgrep, `#` starts a comment.
fn is_positive(glob: &str) -> bool {
    !glob.starts_with(['!', '#'])
}

fn outlines_of(globs: &[String]) -> Vec<Outline> {
    let positive = globs.iter().filter(|glob| is_positive(glob));
    positive
        .flat_map(|glob| Outline::all_of(glob.trim_end()))
        .collect()
}

/// The plain text of a glob. The default fits every path, and so is always safe.
#[derive(Clone, Default)]
struct Outline {
    /// Empty unless the glob is anchored at the root.
    start: Vec<u8>,
    ending: Vec<u8>,
    inner: Vec<Finder<'static>>,
    /// The glob is only stars between the start and the ending, as `*.rs` and `src/**/*.rs` are.
    is_whole: bool,
}

impl Outline {
    /// One for each alternative of a glob with one pair of braces.
    fn all_of(glob: &str) -> Vec<Outline> {
        let Some((before, rest)) = glob.split_once('{') else {
            return vec![Outline::of(glob)];
        };
        let Some((choices, after)) = rest.split_once('}') else {
            return vec![Outline::default()];
        };
        let is_plain = |choice: &str| !choice.is_empty() && !choice.contains(['*', '/']);
        if choices.split(',').count() > MOST_ALTERNATIVES
            || !choices.split(',').all(is_plain)
            || glob.contains(['\\', '['])
            || rest.contains('{')
        {
            return vec![Outline::default()];
        }
        choices
            .split(',')
            .map(|choice| Outline::of(&format!("{before}{choice}{after}")))
            .collect()
    }

    fn of(glob: &str) -> Outline {
        if glob.contains(['\\', '[', '}']) {
            return Outline::default();
        }
        let mut runs: Vec<_> = glob.split(['*', '?', '/']).collect();
        let ending = runs.pop().unwrap_or_default();
        runs.retain(|run| !run.is_empty());
        let inner = runs
            .iter()
            .map(|run| Finder::new(run).into_owned())
            .collect();
        let start = match glob.trim_end_matches('/').contains('/') {
            true => glob.strip_prefix('/').unwrap_or(glob),
            false => "",
        };
        let start = start.split(['*', '?']).next().unwrap_or_default();
        let stars = glob
            .strip_suffix(ending)
            .and_then(|rest| rest.strip_prefix(start));
        let is_whole = match stars {
            Some("*") => start.is_empty(),
            Some("**/*") => start.is_empty() || start.ends_with('/'),
            _ => false,
        };
        Outline {
            start: start.into(),
            ending: ending.into(),
            inner,
            is_whole,
        }
    }

    fn reaches(&self, folder: &[u8]) -> bool {
        let inside = folder.iter().chain(b"/");
        self.start.iter().zip(inside).all(|(a, b)| a == b)
    }

    fn may_end_in(&self, byte: u8) -> bool {
        self.ending.last().is_none_or(|last| *last == byte)
    }

    fn fits(&self, key: &[u8]) -> bool {
        // Most paths differ in their last byte, which is quicker to tell than by a call to `memcmp`.
        key.last().is_some_and(|last| self.may_end_in(*last))
            && key.ends_with(&self.ending)
            && key.starts_with(&self.start)
            && self.inner.iter().all(|run| run.find(key).is_some())
    }
}
