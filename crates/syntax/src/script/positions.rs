//! From oxc's UTF-8 offsets to lines and UTF-16 offsets. CRLF, CR and LF end a line.

use oxc_ast_visit::utf8_to_utf16::{Utf8ToUtf16, Utf8ToUtf16Converter};

pub struct Positions<'a> {
    /// Of each line but the first.
    starts: Vec<u32>,
    /// `None` for ASCII.
    units: Option<Utf8ToUtf16Converter<'a>>,
}

impl<'a> Positions<'a> {
    pub fn of(text: &str, table: &'a Utf8ToUtf16) -> Self {
        let bytes = text.as_bytes();
        let starts = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
            .map(|at| at as u32 + 1)
            .collect();
        let units = table.converter();
        Positions { starts, units }
    }

    /// Counts from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset) + 1
    }

    pub fn units(&mut self, mut offset: u32) -> u32 {
        if let Some(units) = &mut self.units {
            units.convert_offset(&mut offset);
        }
        offset
    }
}
