//! What Windows needs done in its own way.

use std::ffi::OsString;
use std::fs::File;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES,
    FileBasicInfo, GetFileInformationByHandle, GetFileInformationByHandleEx,
};

use crate::stamp::Stamp;

/// 1970, in Windows's steps of 100 nanoseconds since 1601.
const UNIX_EPOCH: i64 = 116_444_736_000_000_000;

/// An absolute path in the form that is taken as it stands. Otherwise a file `aux.ts`, as WSL and
/// Git's shell can make, would be a device, and reading it would never end.
pub fn verbatim(path: &Path) -> PathBuf {
    let wide = |text: &str| text.encode_utf16().collect::<Vec<_>>();
    let backslash = |unit| if unit == 0x2f { 0x5c } else { unit };
    let units: Vec<u16> = path.as_os_str().encode_wide().map(backslash).collect();
    let whole = match units.strip_prefix(wide(r"\\").as_slice()) {
        Some([0x3f, ..]) => units,
        Some(share) => [&wide(r"\\?\UNC\"), share].concat(),
        None => [wide(r"\\?\"), units].concat(),
    };
    OsString::from_wide(&whole).into()
}

/// A folder's listing has no change times, and its sizes may be old. So each file is opened, in a
/// way that no lock refuses and no virus scanner reads it for.
pub fn stamp_at(path: &Path) -> Option<Stamp> {
    let mut options = File::options();
    options
        .access_mode(FILE_READ_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    stamp_of(&options.open(verbatim(path)).ok()?)
}

pub fn stamp_of(file: &File) -> Option<Stamp> {
    let handle = file.as_raw_handle();
    let mut times = FILE_BASIC_INFO::default();
    let mut facts = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the handle is open, and each call is given the structure that it fills.
    let is_known = unsafe {
        let size = size_of_val(&times) as u32;
        GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size) != 0
            && GetFileInformationByHandle(handle, &mut facts) != 0
    };
    let joined = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let nanoseconds = |time: i64| time.saturating_sub(UNIX_EPOCH).saturating_mul(100);
    // FAT keeps no change time.
    let changed = match times.ChangeTime {
        0 => times.LastWriteTime,
        time => time,
    };
    is_known.then(|| {
        Stamp::new(
            joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            joined(facts.nFileIndexHigh, facts.nFileIndexLow),
            [changed, times.LastWriteTime].map(nanoseconds),
            facts.nNumberOfLinks.into(),
        )
    })
}
