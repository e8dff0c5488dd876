//! Finding a scope's files on the disk, for when the tree cannot.

use std::path::Path;
use std::sync::Arc;

use ignore::{WalkBuilder, WalkState};
use parking_lot::Mutex;

use crate::reach::{Reach, is_repository};
use crate::{Error, Key, Scope, StopFlag, Unreadable, key, thread_count};

/// Walks in parallel. Each thread gets a visitor, which is told each file, and whether that file
/// is the scope itself. Returns what the visitors kept, in no order, and the unreadable folders.
pub fn scan<T: Send, Visitor: FnMut(Key, bool) -> Option<T> + Send>(
    root: &Path,
    scope: &Scope,
    stop: &StopFlag,
    new_visitor: impl Fn() -> Visitor,
) -> Result<(Vec<T>, Vec<Unreadable>), Error> {
    let start = if scope.path.is_empty() {
        root.to_owned()
    } else {
        root.join(&scope.path)
    };
    let filters = Arc::new(scope.compile_filters(root)?);
    let reach = scope.view.reach(root, &start);
    let repositories = Arc::new(Mutex::new(Vec::new()));
    let walker_of = |start: &Path, reach: Reach| {
        let mut walker = scope.view.walker(root, start, reach, &scope.overrides)?;
        let stops_at_repositories = reach != Reach::Repository;
        if stops_at_repositories || !filters.is_empty() {
            let (root, filters, met) = (root.to_owned(), filters.clone(), repositories.clone());
            walker.filter_entry(move |entry| {
                let key = key::of(&root, entry.path());
                let is_dir = entry.file_type().is_some_and(|kind| kind.is_dir());
                if filters.iter().any(|filter| filter.excludes(&key, is_dir)) {
                    return false;
                }
                let is_top = stops_at_repositories && is_dir && is_repository(entry.path());
                if is_top {
                    met.lock().push(entry.path().to_owned());
                }
                !is_top
            });
        }
        Ok::<_, Error>(walker)
    };

    let kept = Mutex::new(Vec::new());
    let unreadable = Mutex::new(Vec::new());
    let walk = |mut walker: WalkBuilder| {
        walker.threads(thread_count()).build_parallel().run(|| {
            let mut visit = new_visitor();
            let (kept, unreadable) = (&kept, &unreadable);
            Box::new(move |entry| {
                match entry {
                    Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                        if let Some(value) = visit(key::of(root, entry.path()), entry.depth() == 0)
                        {
                            kept.lock().push(value);
                        }
                    }
                    Ok(_) => {}
                    Err(error) => unreadable.lock().extend(unreadable_folder(root, &error)),
                }
                if stop.is_raised() {
                    WalkState::Quit
                } else {
                    WalkState::Continue
                }
            })
        })
    };
    walk(walker_of(&start, reach)?);
    let tops = std::mem::take(&mut *repositories.lock());
    if let Some((first, others)) = tops.split_first() {
        let mut walker = walker_of(first, Reach::Repository)?;
        for top in others {
            walker.add(top);
        }
        walk(walker);
    }
    Ok((kept.into_inner(), unreadable.into_inner()))
}

/// A bad line in an ignore file is an error too, but ripgrep's answer is whole without that line.
fn unreadable_folder(root: &Path, error: &ignore::Error) -> Option<Unreadable> {
    match error {
        ignore::Error::WithDepth { err, .. } => unreadable_folder(root, err),
        ignore::Error::WithPath { path, err } if !path.is_file() => {
            Unreadable::of(&key::of(root, path), err.io_error()?)
        }
        _ => None,
    }
}
