//! Noticing that the files which decide what is ignored have changed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::reach::REPOSITORY_MARKS;
use crate::stamp::Stamp;

const IGNORE_FILES: [&str; 3] = [".gitignore", ".ignore", ".rgignore"];

pub fn is_rule_name(name: &[u8]) -> bool {
    IGNORE_FILES
        .iter()
        .chain(&REPOSITORY_MARKS)
        .any(|rule| name.eq_ignore_ascii_case(rule.as_bytes()))
}

/// The state of the rule files of one folder, or of several.
#[derive(Clone, Default)]
pub struct Rules {
    marks: Vec<bool>,
    stamps: Vec<Option<Stamp>>,
    /// Some of them can change with no event in the folder: behind a link, or inside `.git`.
    pub needs_polling: bool,
}

impl Rules {
    pub fn of(folder: &Path) -> Rules {
        let mut rules = Rules::default();
        rules.add(folder);
        let is_link = |name| folder.join(name).is_symlink();
        rules.needs_polling = rules.has_repository()
            || rules.stamps.iter().flatten().any(|stamp| stamp.linked)
            || IGNORE_FILES.iter().any(is_link);
        rules
    }

    /// The rules from outside `root`: its parents', and the user's global Git excludes.
    pub fn above(root: &Path) -> Rules {
        let global = ignore::gitignore::gitconfig_excludes_path();
        let stamps = vec![global.and_then(|path| Stamp::at(&path))];
        let mut rules = Rules {
            stamps,
            ..Rules::default()
        };
        root.ancestors()
            .skip(1)
            .for_each(|folder| rules.add(folder));
        rules
    }

    pub fn has_repository(&self) -> bool {
        self.marks.contains(&true)
    }

    pub fn is_unchanged(&self, now: &Rules) -> bool {
        self.marks == now.marks
            && self.stamps.len() == now.stamps.len()
            && self
                .stamps
                .iter()
                .zip(&now.stamps)
                .all(|(a, b)| Stamp::is_unchanged(*a, *b))
    }

    fn add(&mut self, folder: &Path) {
        let [has_git, has_jj] = REPOSITORY_MARKS.map(|name| folder.join(name).exists());
        self.marks.extend([has_git, has_jj]);
        self.stamps
            .extend(IGNORE_FILES.map(|name| Stamp::at(&folder.join(name))));
        if has_git {
            let git = folder.join(".git");
            let common = common_git_folder(&git).unwrap_or(git);
            self.stamps.push(Stamp::at(&common.join("info/exclude")));
        }
    }
}

/// In a linked work tree `.git` is a file, which leads to the repository that holds the excludes.
fn common_git_folder(git: &Path) -> Option<PathBuf> {
    let pointer = git.is_file().then(|| fs::read_to_string(git).ok())??;
    let own = git.with_file_name(pointer.strip_prefix("gitdir: ")?.trim_end());
    Some(own.join(fs::read_to_string(own.join("commondir")).ok()?.trim_end()))
}
