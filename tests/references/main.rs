//! The reference binaries on what the suites in `cases/` leave out: odd input, unpinned behaviour and the protocol.

mod cityscapes;
mod odd_input;
mod protocol;
mod unpinned;

use assert_cmd::Command;

fn path_of(program: &str) -> std::path::PathBuf {
    let q1 = std::path::Path::new(env!("CARGO_BIN_EXE_q1"));
    q1.with_file_name(program)
        .with_extension(std::env::consts::EXE_EXTENSION)
}

fn typing(program: &str, input: impl Into<Vec<u8>>) -> Command {
    let mut command = Command::new(path_of(program));
    command
        .write_stdin(input)
        .timeout(std::time::Duration::from_secs(60));
    command
}
