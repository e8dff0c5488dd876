//! Matching lines, packed to cross to JavaScript as one string and one array.

use std::borrow::Cow;
use std::ops::Range;

/// Offsets count UTF-16 units.
#[derive(Clone, Copy)]
pub struct Row {
    pub line: u32,
    /// How many of the ranges belong to this row.
    pub matches: u32,
    /// How much of the line's start is left out.
    pub clipped: u32,
    /// How much of the text belongs to this row.
    pub length: u32,
    pub lossy: bool,
}

#[derive(Default)]
pub struct Lines {
    pub rows: Vec<Row>,
    pub text: String,
    /// The start and the end of each match, in its whole line.
    pub ranges: Vec<u32>,
}

impl Lines {
    /// Adds a line, keeping `clip` characters on each side of the start of the first of `found`,
    /// which are byte ranges in order.
    pub fn push(&mut self, number: u64, line: &[u8], found: &[Range<usize>], clip: Option<usize>) {
        let line = line
            .strip_suffix(b"\n")
            .map_or(line, |line| line.strip_suffix(b"\r").unwrap_or(line));
        let text =
            str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::Borrowed);
        let lossy = matches!(text, Cow::Owned(_));
        let offset_of = |byte: usize| {
            let byte = byte.min(line.len());
            let offset = if lossy {
                String::from_utf8_lossy(&line[..byte]).len()
            } else {
                byte
            };
            text.ceil_char_boundary(offset)
        };
        let from = found.first().map_or(0, |first| offset_of(first.start));
        let kept = clip.map_or(0..text.len(), |clip| around(&text, from, clip));

        let is_ascii = text.is_ascii();
        let units = |range: Range<usize>| {
            (if is_ascii {
                range.len()
            } else {
                text[range].encode_utf16().count()
            }) as u32
        };
        let (mut offset, mut unit) = (0, 0);
        for byte in found.iter().flat_map(|range| [range.start, range.end]) {
            let next = offset_of(byte).max(offset);
            unit += units(offset..next);
            offset = next;
            self.ranges.push(unit);
        }
        self.rows.push(Row {
            line: number as u32,
            matches: found.len() as u32,
            clipped: units(0..kept.start),
            length: units(kept.clone()),
            lossy,
        });
        self.text.push_str(&text[kept]);
    }
}

fn around(text: &str, offset: usize, characters: usize) -> Range<usize> {
    if text.len() <= characters {
        return 0..text.len();
    }
    let start = text[..offset].char_indices().rev().take(characters).last();
    let end = text[offset..].char_indices().nth(characters);
    start.map_or(offset, |(at, _)| at)..end.map_or(text.len(), |(at, _)| offset + at)
}
