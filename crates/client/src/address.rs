//! Finds the socket of the nearest folder above that has one, as `address.ts` names it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{self, AddressFamily, SocketAddrUnix, SocketType};

/// A process that is working says so every second.
const SILENCE: Duration = Duration::from_secs(4);

pub struct Connection {
    pub socket: UnixStream,
    /// The process touches it while long work keeps it from sending frames. See `pulse.ts`.
    pulse: PathBuf,
}

impl Connection {
    pub fn is_busy(&self) -> bool {
        let touched = self.pulse.metadata().and_then(|file| file.modified());
        touched.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < Duration::from_secs(3)))
    }
}

pub fn connect(args: &[OsString]) -> Option<Connection> {
    // The process reads every other value, and declines if it means "off".
    if variable("FORGE_DAEMON").is_some_and(|value| value == "0") {
        return None;
    }
    let sockets = data_folder()?.join("run");
    let start = match named_folder(args) {
        Some(folder) => Path::new(folder).canonicalize(),
        None => env::current_dir(),
    };
    start.ok()?.ancestors().find_map(|folder| {
        let name = format!(
            "{:08x}.sock",
            crc32fast::hash(folder.as_os_str().as_bytes())
        );
        // The environment goes to nobody else, not even from root.
        let owner = sockets.join(&name).metadata().ok()?.uid();
        let is_own = owner == rustix::process::geteuid().as_raw();
        Some(Connection {
            socket: is_own.then(|| open(&sockets, &name))??,
            pulse: sockets.join(name).with_extension("pid"),
        })
    })
}

/// Only a hint: the process declines a command that proves to be for another repository.
fn named_folder(args: &[OsString]) -> Option<&OsStr> {
    args.iter().enumerate().find_map(|(place, arg)| {
        match arg.as_bytes().strip_prefix(b"--cwd")? {
            [] => args.get(place + 1).map(OsString::as_os_str),
            rest => rest.strip_prefix(b"=").map(OsStr::from_bytes),
        }
    })
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.as_bytes().trim_ascii().is_empty())
}

fn data_folder() -> Option<PathBuf> {
    if let Some(folder) = variable("FORGE_DATA_DIR") {
        return Some(folder.into());
    }
    let shared = if cfg!(target_os = "macos") {
        env::home_dir()?.join("Library/Application Support")
    } else {
        let by_default = || Some(env::home_dir()?.join(".local/share"));
        variable("XDG_DATA_HOME")
            .map(PathBuf::from)
            .or_else(by_default)?
    };
    Some(shared.join("forge-tools"))
}

fn open(folder: &Path, name: &str) -> Option<UnixStream> {
    let socket = net::socket(AddressFamily::UNIX, SocketType::STREAM, None).ok()?;
    fcntl_setfd(&socket, FdFlags::CLOEXEC).ok()?;
    let socket = UnixStream::from(socket);
    // Set first, since connecting waits too once a hung process has a full queue.
    socket.set_write_timeout(Some(SILENCE)).ok()?;
    socket.set_read_timeout(Some(SILENCE)).ok()?;
    let connected = match SocketAddrUnix::new(folder.join(name)) {
        Ok(address) => net::connect(&socket, &address),
        // An address holds about a hundred bytes.
        Err(_) => {
            let (here, address) = (env::current_dir().ok()?, SocketAddrUnix::new(name).ok()?);
            env::set_current_dir(folder).ok()?;
            let connected = net::connect(&socket, &address);
            env::set_current_dir(here).expect("the current folder went away");
            connected
        }
    };
    connected.ok().map(|()| socket)
}
