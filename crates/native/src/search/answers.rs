//! Answers, packed into a few strings and arrays, since each JavaScript object costs a call.

use forge_search as search;
use napi::bindgen_prelude::*;
use napi_derive::napi;

#[napi(object)]
pub struct Unreadable {
    pub path: String,
    pub reason: String,
}

#[napi(object)]
pub struct Listing {
    pub paths: String,
    pub source: String,
    pub stopped: bool,
    pub unreadable: Vec<Unreadable>,
}

#[napi(object)]
pub struct Matches {
    pub listing: Listing,
    pub total: i64,
    pub counts: Uint32Array,
    pub digest: u32,
    pub text: String,
    pub rows: Uint32Array,
    pub ranges: Uint32Array,
}

#[napi(object)]
pub struct Changes {
    pub sequence: i64,
    pub list_sequence: i64,
    pub paths: Option<String>,
    pub watched: Option<String>,
}

impl From<search::Changes> for Changes {
    fn from(changes: search::Changes) -> Self {
        Changes {
            sequence: changes.sequence as i64,
            list_sequence: changes.list_sequence as i64,
            paths: changes.paths.as_ref().map(pack_paths),
            watched: None,
        }
    }
}

pub fn pack_paths<'a>(keys: impl IntoIterator<Item = &'a search::Key>) -> String {
    let mut bytes = Vec::new();
    for key in keys {
        bytes.extend_from_slice(key);
        bytes.push(0);
    }
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

pub fn listing_of<'a, T>(
    answer: &search::Answer<T>,
    keys: impl IntoIterator<Item = &'a search::Key>,
    stop: &search::StopFlag,
) -> Listing {
    let unreadable = answer.unreadable.iter().map(|failure| Unreadable {
        path: String::from_utf8_lossy(&failure.path).into_owned(),
        reason: failure.reason.clone(),
    });
    let source = match answer.source {
        search::Source::Index => "index",
        search::Source::Memory => "memory",
        search::Source::Disk => "disk",
    };
    Listing {
        paths: pack_paths(keys),
        source: source.into(),
        stopped: stop.is_raised(),
        unreadable: unreadable.collect(),
    }
}

/// A little under the longest string that V8 can make.
const MOST_TEXT_BYTES: usize = 500 << 20;

pub fn matches_of(
    answer: &search::Answer<search::Matches>,
    stop: &search::StopFlag,
) -> Result<Matches> {
    let files = &answer.value.files;
    if files
        .iter()
        .map(|file| file.lines.text.len())
        .sum::<usize>()
        > MOST_TEXT_BYTES
    {
        return Err(Error::from_reason(
            "The matching lines exceed 500 MB. Set a limit, or narrow the search",
        ));
    }
    let mut rows = Vec::new();
    let mut text_end = 0;
    for (place, file) in files.iter().enumerate() {
        for row in &file.lines.rows {
            text_end += row.length;
            rows.extend([
                place as u32,
                row.line,
                row.matches,
                row.clipped,
                text_end,
                row.lossy.into(),
            ]);
        }
    }
    Ok(Matches {
        listing: listing_of(answer, files.iter().map(|file| &file.key), stop),
        total: answer.value.total as i64,
        counts: files
            .iter()
            .map(|file| file.count as u32)
            .collect::<Vec<_>>()
            .into(),
        digest: answer.value.digest,
        text: files.iter().map(|file| file.lines.text.as_str()).collect(),
        rows: rows.into(),
        ranges: files
            .iter()
            .flat_map(|file| file.lines.ranges.iter().copied())
            .collect::<Vec<_>>()
            .into(),
    })
}
