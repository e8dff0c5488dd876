//! The content index: a Bloom filter for each block of a few kilobytes of each file.
//!
//! It can only rule blocks out. A file that is not indexed yet is searched whole, so a query never
//! waits for it, and a changed file simply becomes a new document.

mod builder;
mod filter;
mod plan;
mod reader;
mod shelf;

use std::sync::Arc;

use crate::Key;
use crate::scope::Views;
use crate::stamp::Stamp;
pub use builder::SharedIndex;
use filter::{FEWEST_BITS_LOG, MOST_BITS_LOG};
pub use plan::Plan;
use reader::Contents;
use shelf::{Passing, Shelf};

/// Neighbouring blocks are read together up to this size, which stays in the processor's cache.
const LONGEST_SPAN_BYTES: usize = 128 << 10;

pub type DocumentId = u32;

/// Whole lines of a file.
#[derive(Clone, Copy)]
pub struct Span {
    pub offset: u64,
    pub length: usize,
    pub lines_before: u64,
}

/// Where a file can match, for as long as it has this stamp.
pub struct Parts {
    pub stamp: Stamp,
    pub spans: Vec<Span>,
    /// The whole file, if the index keeps it.
    pub text: Option<Arc<[u8]>>,
}

struct Block {
    span: Span,
    shelf: u8,
    slot: u32,
}

enum Document {
    Free,
    Waiting,
    /// A builder has the file open. It stores the result only if it still finds its own ticket.
    Reading {
        ticket: u64,
    },
    Indexed {
        blocks: Box<[Block]>,
        stamp: Option<Stamp>,
        text: Option<Arc<[u8]>>,
    },
    /// Too large or unreadable, and so searched every time.
    Skipped,
}

pub struct Index {
    documents: Vec<Document>,
    /// By document: its file, and the views that see it.
    files: Vec<(Key, Views)>,
    /// By document; apart from them, since every query copies it.
    unindexed: Vec<bool>,
    free: Vec<DocumentId>,
    /// May also name documents that have since been removed.
    queue: Vec<DocumentId>,
    shelves: Vec<Shelf>,
    text_bytes: usize,
    last_ticket: u64,
}

#[derive(Default)]
pub struct Counts {
    pub indexed: usize,
    pub pending: usize,
    pub bytes: usize,
}

impl Default for Index {
    fn default() -> Index {
        Index {
            documents: Vec::new(),
            files: Vec::new(),
            unindexed: Vec::new(),
            free: Vec::new(),
            queue: Vec::new(),
            shelves: (FEWEST_BITS_LOG..=MOST_BITS_LOG).map(Shelf::new).collect(),
            text_bytes: 0,
            last_ticket: 0,
        }
    }
}

impl Index {
    pub fn add(&mut self, key: Key, views: Views) -> DocumentId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.documents.push(Document::Free);
            self.files.push(Default::default());
            self.unindexed.push(true);
            self.documents.len() as DocumentId - 1
        });
        self.documents[id as usize] = Document::Waiting;
        self.files[id as usize] = (key, views);
        self.queue.push(id);
        // Until the first grep starts a builder, nothing else takes repeats off the queue.
        if self.queue.len() > 2 * self.documents.len() {
            self.queue.sort_unstable();
            self.queue.dedup();
        }
        id
    }

    pub fn set_views(&mut self, id: DocumentId, views: Views) {
        self.files[id as usize].1 = views;
    }

    pub fn remove(&mut self, id: DocumentId) {
        let document = std::mem::replace(&mut self.documents[id as usize], Document::Free);
        if let Document::Indexed { blocks, text, .. } = document {
            self.text_bytes -= text.map_or(0, |text| text.len());
            for block in blocks {
                self.shelves[usize::from(block.shelf)].remove(block.slot);
            }
        }
        self.files[id as usize] = Default::default();
        self.unindexed[id as usize] = true;
        self.free.push(id);
    }

    pub fn narrow(&self, plan: &Plan) -> Narrowed<'_> {
        let mut may_match = self.unindexed.clone();
        let passing = self
            .shelves
            .iter()
            .map(|shelf| shelf.passing(plan, |id| may_match[id as usize] = true))
            .collect();
        Narrowed {
            index: self,
            may_match,
            passing,
        }
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts {
            bytes: self.bytes(),
            ..Counts::default()
        };
        for document in &self.documents {
            match document {
                Document::Indexed { .. } => counts.indexed += 1,
                Document::Waiting | Document::Reading { .. } => counts.pending += 1,
                Document::Free | Document::Skipped => {}
            }
        }
        counts
    }

    fn bytes(&self) -> usize {
        self.shelves.iter().map(Shelf::bytes).sum::<usize>() + self.text_bytes
    }

    fn take_job(&mut self) -> Option<(DocumentId, u64, Key)> {
        loop {
            let id = self.queue.pop()?;
            if let Document::Waiting = &self.documents[id as usize] {
                let key = self.files[id as usize].0.clone();
                self.last_ticket += 1;
                self.documents[id as usize] = Document::Reading {
                    ticket: self.last_ticket,
                };
                return Some((id, self.last_ticket, key));
            }
        }
    }

    fn finish_job(&mut self, id: DocumentId, own_ticket: u64, contents: Option<&Contents>) {
        let document = self.documents.get_mut(id as usize);
        let Some(document) = document.filter(
            |document| matches!(document, Document::Reading { ticket } if *ticket == own_ticket),
        ) else {
            return;
        };
        let Some(contents) = contents else {
            *document = Document::Skipped;
            return;
        };
        let blocks = contents.blocks.iter().map(|(span, filter)| {
            let shelf = (filter.bits_log - FEWEST_BITS_LOG) as u8;
            Block {
                span: *span,
                shelf,
                slot: self.shelves[usize::from(shelf)].insert(filter, id),
            }
        });
        *document = Document::Indexed {
            blocks: blocks.collect(),
            stamp: contents.stamp,
            text: contents.text.clone(),
        };
        self.text_bytes += contents.text.as_ref().map_or(0, |text| text.len());
        self.unindexed[id as usize] = false;
    }
}

/// The index's answer to one query.
pub struct Narrowed<'a> {
    index: &'a Index,
    may_match: Vec<bool>,
    passing: Vec<Passing>,
}

impl Narrowed<'_> {
    pub fn may_match(&self, id: DocumentId) -> bool {
        self.may_match[id as usize]
    }

    /// Of any other file, the index may know only what comes before a NUL.
    pub fn is_plain_text(&self, id: DocumentId) -> bool {
        matches!(
            self.index.documents[id as usize],
            Document::Indexed { stamp: Some(_), .. }
        )
    }

    /// The files of a tracked view that may match, in no order.
    pub fn files_in(&self, view: Views) -> impl Iterator<Item = (&Key, DocumentId)> {
        let ids = (0..)
            .zip(&self.may_match)
            .filter_map(|(id, &may)| may.then_some(id));
        ids.filter_map(move |id: DocumentId| {
            let (key, views) = &self.index.files[id as usize];
            (views & view != 0).then_some((key, id))
        })
    }

    /// `None` if the file has to be searched whole.
    pub fn parts(&self, id: DocumentId) -> Option<Parts> {
        let Document::Indexed {
            blocks,
            stamp,
            text,
        } = &self.index.documents[id as usize]
        else {
            return None;
        };
        Some(Parts {
            stamp: (*stamp)?,
            spans: self.spans(blocks),
            text: text.clone(),
        })
    }

    fn spans(&self, blocks: &[Block]) -> Vec<Span> {
        let passes = |block: &&Block| self.passing[usize::from(block.shelf)].contains(block.slot);
        let mut spans: Vec<Span> = Vec::new();
        for Block { span, .. } in blocks.iter().filter(passes) {
            match spans.last_mut() {
                Some(last)
                    if last.offset + last.length as u64 == span.offset
                        && last.length < LONGEST_SPAN_BYTES =>
                {
                    last.length += span.length;
                }
                _ => spans.push(*span),
            }
        }
        spans
    }
}
