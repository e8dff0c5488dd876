//! Becomes the Node program, and tells it in `FORGE_HANDOVER` what has happened so far.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::relay::Relay;

pub enum Reason {
    Absent,
    Declined,
    Silent,
}

pub struct Program {
    /// The folder of `forge.js`. This executable lies in its `runtime` folder.
    folder: PathBuf,
    node: OsString,
}

impl Program {
    pub fn beside_this_one(node: Option<OsString>) -> Program {
        // A sandbox may have no /proc.
        let path = env::current_exe().unwrap_or_else(|_| env::args_os().take(1).collect());
        let mut folder = path.canonicalize().unwrap_or(path);
        folder.pop();
        folder.pop();
        let node = node.unwrap_or_else(|| "node".into());
        Program { folder, node }
    }

    pub fn build(&self) -> Option<Vec<u8>> {
        fs::read(self.folder.join("build-id")).ok()
    }

    pub fn take_over(&self, args: &[OsString], reason: Reason, relay: &Relay) -> ! {
        // A checkout's script names itself here, since it may have to build first.
        let mut command = env::var_os("FORGE_FALLBACK").map_or_else(
            || {
                let mut node = Command::new(&self.node);
                node.arg(self.folder.join("forge.js"));
                node
            },
            Command::new,
        );
        let reason = match reason {
            Reason::Absent => "absent",
            Reason::Declined => "declined",
            Reason::Silent => "silent",
        };
        let checksum = relay.printed.clone().finalize();
        command.args(args).env_remove("FORGE_FALLBACK").env(
            "FORGE_HANDOVER",
            format!("{reason} {} {checksum}", relay.printed_bytes),
        );
        let error = match &relay.input {
            None => command.exec(),
            Some(input) => match run_with_input(&mut command, input) {
                Ok(code) => std::process::exit(code),
                Err(error) => error,
            },
        };
        let program = command.get_program().display();
        eprintln!("forge: {program} did not start: {error}. Put Node 22.19+ or 24.6+ on PATH.");
        std::process::exit(127)
    }
}

/// Standard input has been read already, so the program gets a copy.
fn run_with_input(command: &mut Command, input: &[u8]) -> io::Result<i32> {
    let mut child = command.stdin(Stdio::piped()).spawn()?;
    if let Some(mut pipe) = child.stdin.take() {
        // A program that does not read it has its own message and exit code.
        let _ = pipe.write_all(input);
    }
    let status = child.wait()?;
    Ok(status.code().unwrap_or(128 + status.signal().unwrap_or(0)))
}
