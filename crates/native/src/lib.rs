//! The bindings that Node loads. The work is done in the other crates.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
pub mod disk;
pub mod search;
pub mod syntax;

/// The loader refuses an addon whose number is not its own.
#[napi_derive::napi]
pub const INTERFACE_VERSION: u32 = 5;
