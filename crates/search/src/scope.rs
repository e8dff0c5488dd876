//! Which files a query is about.

use std::io;
use std::path::Path;

use ignore::WalkBuilder;

use crate::globs::{self, Globs};
use crate::reach::Reach;
use crate::{Error, Key};

#[derive(Clone, Copy, PartialEq)]
pub enum IgnoreFiles {
    Always,
    InRepository,
    Never,
}

/// One of the file sets that ripgrep's flags can select.
#[derive(Clone, Copy)]
pub struct View {
    pub hidden: bool,
    pub ignore: IgnoreFiles,
}

/// A set of views, one bit each.
pub type Views = u8;

impl View {
    pub(crate) const DEFAULT: View = View {
        hidden: true,
        ignore: IgnoreFiles::Always,
    };

    /// The views that obey ignore files. Only their files are stamped and indexed.
    pub(crate) const TRACKED: Views = 0b1111;

    pub(crate) const fn bit(self) -> Views {
        1 << (2 * self.ignore as u8 + self.hidden as u8)
    }

    pub(crate) fn all_in(views: Views) -> impl Iterator<Item = View> {
        [
            IgnoreFiles::Always,
            IgnoreFiles::InRepository,
            IgnoreFiles::Never,
        ]
        .into_iter()
        .flat_map(|ignore| [false, true].map(|hidden| View { hidden, ignore }))
        .filter(move |view| views & view.bit() != 0)
    }

    pub(crate) fn reach(self, root: &Path, start: &Path) -> Reach {
        match self.ignore {
            IgnoreFiles::Always => Reach::of(root, start),
            _ => Reach::Repository,
        }
    }

    /// A walker set up as ripgrep's is, when run in `root` on `start`. Unless the reach is a
    /// repository's, a repository that it meets needs a walker of its own.
    pub(crate) fn walker(
        self,
        root: &Path,
        start: &Path,
        reach: Reach,
        overrides: &[String],
    ) -> Result<WalkBuilder, Error> {
        let obeys_ignore_files = self.ignore != IgnoreFiles::Never;
        let no_git = self.hidden.then(|| "!.git".to_owned());
        let overrides: Vec<_> = no_git
            .into_iter()
            .chain(overrides.iter().cloned())
            .collect();
        let mut walker = WalkBuilder::new(start);
        walker
            .current_dir(root)
            .standard_filters(obeys_ignore_files)
            .hidden(!self.hidden)
            .require_git(reach == Reach::Repository)
            .overrides(globs::compile(root, &overrides)?);
        if obeys_ignore_files {
            walker.add_custom_ignore_filename(".rgignore");
        }
        if reach == Reach::Root {
            walker.parents(false);
            if start != root && start.starts_with(root) {
                walker.add_ignore(root.join(".gitignore"));
            }
        }
        Ok(walker)
    }
}

pub struct Scope {
    /// A folder or a file, as a key.
    pub path: String,
    pub view: View,
    /// ripgrep's `--glob`s, which can bring back hidden and ignored files.
    pub overrides: Vec<String>,
    /// Lists of globs that only narrow. A file must pass each.
    pub filters: Vec<Vec<String>>,
    /// Searched in place of a walk, each as if it were named outright.
    pub files: Option<Vec<String>>,
    /// The view is seldom asked for, and not worth loading.
    pub is_passing: bool,
}

impl Scope {
    pub(crate) fn compile_filters(&self, root: &Path) -> Result<Vec<Globs>, Error> {
        self.filters
            .iter()
            .map(|globs| Globs::filter(root, globs))
            .collect()
    }
}

#[derive(Clone)]
pub struct Unreadable {
    pub path: Key,
    pub reason: String,
}

impl Unreadable {
    /// `None` for a path that has just been removed: it holds nothing to find.
    pub(crate) fn of(path: &Key, error: &io::Error) -> Option<Unreadable> {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        let is_gone = matches!(error.kind(), NotFound | NotADirectory | IsADirectory);
        (!is_gone).then(|| Unreadable {
            path: path.clone(),
            reason: error.to_string(),
        })
    }
}
