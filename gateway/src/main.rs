//! dicegate: one dice bot for Discord, IRC and Matrix.

mod cli;
mod command;
mod daemon;
mod features;
#[cfg(test)]
mod manual;
mod monitor;
mod reply;
mod store;
mod turn;
mod words;
mod work;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    cli::Arguments::parse().run()
}
