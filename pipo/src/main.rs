//! The `pipo` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    pipo::cli::run(std::env::args_os().collect())
}
