//! A log of changed paths, read from a sequence number on.

use std::collections::{BTreeSet, VecDeque};

use crate::Key;

const MOST_ENTRIES: usize = 50_000;

pub struct Changes {
    pub sequence: u64,
    /// The sequence number of the last change that added or removed a file.
    pub list_sequence: u64,
    /// `None` when the log does not reach back far enough.
    pub paths: Option<BTreeSet<Key>>,
}

#[derive(Default)]
pub struct Feed {
    entries: VecDeque<Key>,
    sequence: u64,
    list_sequence: u64,
}

impl Feed {
    pub fn record(&mut self, key: &Key, changes_list: bool) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(key.clone());
        self.sequence += 1;
        if changes_list {
            self.list_sequence = self.sequence;
        }
    }

    /// From here on, every earlier sequence number gets "cannot tell".
    pub fn forget(&mut self) {
        self.entries = VecDeque::new();
        self.sequence += 1;
        self.list_sequence = self.sequence;
    }

    pub fn since(&self, sequence: Option<u64>) -> Changes {
        let count = sequence.and_then(|since| self.sequence.checked_sub(since));
        let start = count.and_then(|count| self.entries.len().checked_sub(count as usize));
        Changes {
            sequence: self.sequence,
            list_sequence: self.list_sequence,
            paths: start.map(|start| self.entries.range(start..).cloned().collect()),
        }
    }
}
