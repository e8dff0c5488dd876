//! How far Git's ignore files reach. `packages/search/src/reach.ts` says the same to ripgrep.

use std::fs;
use std::path::Path;

pub const REPOSITORY_MARKS: [&str; 2] = [".git", ".jj"];

/// Which `.gitignore` files count in a walk that obeys them even outside a repository.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// As in Git: those up to each file's own top level.
    Repository,
    /// No repository is around the start, so all above count, until the walk meets one.
    Everywhere,
    /// The same, but one above the root ignores everything, as a home folder's often does.
    Root,
}

impl Reach {
    pub fn of(root: &Path, start: &Path) -> Reach {
        let base = if start.starts_with(root) { root } else { start };
        let top = start.ancestors().find(|folder| is_repository(folder));
        let is_home = |top: &Path| {
            !top.starts_with(base)
                && std::env::home_dir()
                    .and_then(|home| same_file::is_same_file(home, top).ok())
                    .unwrap_or(false)
        };
        if top.is_some_and(|top| !is_home(top)) {
            Reach::Repository
        } else if base.ancestors().skip(1).any(ignores_everything) {
            Reach::Root
        } else if top.is_some() {
            Reach::Repository
        } else {
            Reach::Everywhere
        }
    }
}

pub fn is_repository(folder: &Path) -> bool {
    REPOSITORY_MARKS
        .iter()
        .any(|name| folder.join(name).exists())
}

fn ignores_everything(folder: &Path) -> bool {
    let path = folder.join(".gitignore");
    let is_catch_all = |line: &str| {
        let rule = line.trim_start_matches('\u{feff}').trim_end();
        matches!(rule.trim_matches('/'), "*" | "**" | "**/*")
    };
    path.is_file()
        && fs::read(path)
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).lines().any(is_catch_all))
}
