//! Line numbers. CRLF, CR and LF end a line.

pub struct Lines {
    /// Of each line but the first.
    starts: Vec<u32>,
}

impl Lines {
    pub fn of(text: &str) -> Lines {
        let bytes = text.as_bytes();
        let starts = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
            .map(|at| at as u32 + 1)
            .collect();
        Lines { starts }
    }

    /// Counts from 1.
    pub fn at(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset) + 1
    }
}
