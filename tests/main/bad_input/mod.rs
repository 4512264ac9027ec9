//! What people and machines do to a program: limits passed, full disks and closed pipes.

mod limits;
#[cfg(target_os = "linux")]
mod writing;
