//! One command's conversation with the background process, in the frames of `frames.ts`.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::{env, fs};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use crate::address::Connection;
use crate::handover::Reason;

const COMMAND: u8 = b'C';
const INPUT: u8 = b'I';
const READER_GONE: u8 = b'G';
const OUTPUT: u8 = b'O';
const ERROR_OUTPUT: u8 = b'E';
const WANTS_INPUT: u8 = b'R';
const EXIT: u8 = b'X';
const DECLINED: u8 = b'D';

/// What has passed, which the Node program must know if it has to finish the command.
#[derive(Default)]
pub struct Relay {
    pub input: Option<Vec<u8>>,
    pub printed_bytes: usize,
    pub printed: crc32fast::Hasher,
}

impl Relay {
    /// Gives the command's exit code, or why it has to run here.
    pub fn run(
        &mut self,
        connection: &Connection,
        build: &[u8],
        args: &[OsString],
    ) -> Result<i32, Reason> {
        let socket = &connection.socket;
        send(socket, COMMAND, &request(build, args)?)?;
        let mut frames = BufReader::with_capacity(1 << 16, socket);
        let mut payload = Vec::new();
        let mut has_begun = false;
        loop {
            if let Err(error) = frames.fill_buf() {
                // Ctrl-Z interrupts a read that has a time limit.
                let is_patient = has_begun && connection.is_busy();
                match error.kind() {
                    ErrorKind::Interrupted => continue,
                    ErrorKind::WouldBlock if is_patient => continue,
                    _ => return Err(error.into()),
                }
            }
            has_begun = true;
            let mut head = [0; 5];
            frames.read_exact(&mut head)?;
            let [kind, length @ ..] = head;
            payload.resize(u32::from_le_bytes(length) as usize, 0);
            frames.read_exact(&mut payload)?;
            match kind {
                OUTPUT => self.print(socket, &payload),
                ERROR_OUTPUT => drop(write_all(io::stderr().as_fd(), &payload)),
                WANTS_INPUT => send(socket, INPUT, self.input.get_or_insert_with(read_input))?,
                EXIT => return Ok(payload.first().copied().unwrap_or(0).into()),
                DECLINED => return Err(Reason::Declined),
                _ => {}
            }
        }
    }

    fn print(&mut self, socket: &UnixStream, bytes: &[u8]) {
        self.printed_bytes += bytes.len();
        self.printed.update(bytes);
        match write_all(io::stdout().as_fd(), bytes) {
            Ok(()) => {}
            Err(Errno::PIPE) => drop(send(socket, READER_GONE, &[])),
            Err(error) => {
                eprintln!("forge: the output could not be written: {error}");
                std::process::exit(1)
            }
        }
    }
}

impl From<io::Error> for Reason {
    fn from(error: io::Error) -> Reason {
        match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Reason::Silent,
            _ => Reason::Absent,
        }
    }
}

fn request(build: &[u8], args: &[OsString]) -> io::Result<Vec<u8>> {
    let terminals = [io::stdout().is_terminal(), io::stderr().is_terminal()];
    let mut fields = vec![
        build.to_vec(),
        env::current_dir()?.into_os_string().into_encoded_bytes(),
        fs::metadata(".")?.ino().to_string().into_bytes(),
        fs::read("/proc/self/mountinfo").unwrap_or_default(),
        terminals.map(|is| b'0' + u8::from(is)).to_vec(),
        args.len().to_string().into_bytes(),
    ];
    fields.extend(args.iter().map(|arg| arg.as_bytes().to_vec()));
    fields.extend(
        env::vars_os().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()),
    );
    Ok(fields.join(&0))
}

fn send(mut socket: &UnixStream, kind: u8, payload: &[u8]) -> io::Result<()> {
    let length = u32::try_from(payload.len()).map_err(io::Error::other)?;
    socket.write_all(&[&[kind], &length.to_le_bytes()[..], payload].concat())
}

fn read_input() -> Vec<u8> {
    let mut bytes = Vec::new();
    while (io::stdin().read_to_end(&mut bytes)).is_err_and(|e| e.kind() == ErrorKind::WouldBlock) {
        wait_for(io::stdin().as_fd(), PollFlags::IN);
    }
    bytes
}

fn write_all(stream: BorrowedFd<'_>, mut bytes: &[u8]) -> Result<(), Errno> {
    while !bytes.is_empty() {
        match rustix::io::write(stream, bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(Errno::AGAIN | Errno::INTR) => wait_for(stream, PollFlags::OUT),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Another program may have made a pipe that it shares with this one non-blocking.
fn wait_for(stream: BorrowedFd<'_>, readiness: PollFlags) {
    let _ = poll(&mut [PollFd::new(&stream, readiness)], None);
}
