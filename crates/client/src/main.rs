//! The `forge` command where Node's start would cost more than the answer.
//!
//! It hands its arguments, folder, environment and streams to the repository's background process.
//! If there is none, or that process declines, it becomes the Node program. It knows no command.
//! `packages/daemon` describes the protocol, and holds the same client for other platforms.

#[cfg(unix)]
mod address;
#[cfg(unix)]
mod handover;
#[cfg(unix)]
mod relay;

#[cfg(unix)]
fn main() {
    let mut args = std::env::args_os().skip(1).peekable();
    // A host's configuration names Node here, since the host may have none on its PATH.
    let node = args.next_if_eq("--node").and_then(|_| args.next());
    let args: Vec<_> = args.collect();
    let program = handover::Program::beside_this_one(node);
    let mut relay = relay::Relay::default();
    let reason = match address::connect(&args).zip(program.build()) {
        None => handover::Reason::Absent,
        Some((connection, build)) => match relay.run(&connection, &build, &args) {
            Ok(code) => std::process::exit(code),
            Err(reason) => reason,
        },
    };
    program.take_over(&args, reason, &relay)
}

#[cfg(not(unix))]
fn main() {
    eprintln!("forge: this client is for Linux and macOS. Run forge.js with Node.");
    std::process::exit(2)
}
