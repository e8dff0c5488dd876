//! Finding a scope's files in the tree.

use super::{File, Folder, Tree};
use crate::globs::Globs;
use crate::scope::Views;
use crate::{Error, Scope, Unreadable, View};

#[derive(Default)]
pub struct Selection<'a> {
    /// In order of key.
    pub files: Vec<&'a File>,
    pub unreadable: Vec<Unreadable>,
}

struct Selector<Wanted> {
    view: Views,
    overrides: Globs,
    filters: Vec<Globs>,
    /// By byte, whether a path that ends in it can pass the filters.
    endings: [bool; 256],
    wanted: Wanted,
}

/// What is left to visit. A stack of these takes the place of recursion on Node's small stacks.
enum Step<'a> {
    Files(&'a [File]),
    Folder(&'a Folder),
}

impl Tree {
    /// Whether a selection would be just the view's files, all of which the index knows.
    pub fn is_plain_view(&mut self, scope: &Scope) -> bool {
        let is_narrowed =
            !(scope.path.is_empty() && scope.filters.is_empty() && scope.overrides.is_empty());
        !is_narrowed
            && scope.view.bit() & View::TRACKED != 0
            && !self.books.get_mut().has_had_unreadable
    }

    /// The files in scope that are `wanted`. `None` if the scope reaches where the view does not:
    /// it is a file, a link or an ignored folder, or an override brings an ignored folder back.
    pub fn select(
        &mut self,
        scope: &Scope,
        wanted: impl Fn(&File) -> bool,
    ) -> Result<Option<Selection<'_>>, Error> {
        let filters = scope.compile_filters(&self.root)?;
        let may_pass = |byte| filters.iter().all(|filter| filter.may_end_in(byte as u8));
        let selector = Selector {
            view: scope.view.bit(),
            overrides: Globs::overrides(&self.root, &scope.overrides)?,
            endings: std::array::from_fn(may_pass),
            filters,
            wanted,
        };
        let start = self.top.find(scope.path.as_bytes());
        Ok(start.and_then(|start| selector.select(start)))
    }
}

impl<Wanted: Fn(&File) -> bool> Selector<Wanted> {
    fn select<'a>(&self, start: &'a Folder) -> Option<Selection<'a>> {
        let mut selection = Selection::default();
        let mut steps = vec![Step::Folder(start)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Files(files) => selection
                    .files
                    .extend(files.iter().filter(|file| self.takes(file))),
                Step::Folder(folder) if folder.views & self.view == 0 => return None,
                Step::Folder(folder) => {
                    selection.unreadable.extend(folder.unreadable.clone());
                    let mut files = folder.files.as_slice();
                    for inner in folder
                        .folders
                        .iter()
                        .rev()
                        .filter(|inner| self.enters(inner))
                    {
                        let (before, after) = files.split_at(inner.files_before);
                        steps.extend([Step::Files(after), Step::Folder(inner)]);
                        files = before;
                    }
                    steps.push(Step::Files(files));
                }
            }
        }
        Some(selection)
    }

    fn takes(&self, file: &File) -> bool {
        self.endings[usize::from(file.last_byte)]
            && (self.wanted)(file)
            && self.passes(&file.key, false, file.views)
    }

    fn enters(&self, folder: &Folder) -> bool {
        self.passes(&folder.key, true, folder.views)
    }

    fn passes(&self, key: &[u8], is_dir: bool, views: Views) -> bool {
        self.overrides
            .verdict(key, is_dir)
            .unwrap_or(views & self.view != 0)
            && !self
                .filters
                .iter()
                .any(|filter| filter.excludes(key, is_dir))
    }
}
