//! dicegate: one dice bot for Discord, IRC and Matrix.

mod cli;
mod command;
mod daemon;
mod limits;
mod replies;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    cli::Arguments::parse().run()
}
