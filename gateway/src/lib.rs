//! All of the `dicegate` program. It is a library so that the benchmark can reach its replies.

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
use dicegate_adapters::Reply;
use dicegate_engine::words::Language;
use dicegate_engine::{Budget, Plan, Seed};

use features::rolls::{Dice, show};
use reply::Voice;

/// Does what the command line asks.
pub fn run() -> ExitCode {
    cli::Arguments::parse().run()
}

/// Rolls as the bot does for a player, and gives its reply, unless the roll is refused.
pub fn roll_for(player: &str, plan: &Plan, budget: &mut Budget) -> Option<Reply> {
    let voice = Voice { language: Language::default(), player: Some(player), style: None };
    Some(show(plan, &mut Dice::new(Seed::from_system()), budget, voice).ok()?.reply(voice))
}
