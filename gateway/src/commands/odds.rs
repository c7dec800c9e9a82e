//! `!odds`

use dicegate_adapters::File;
use dicegate_engine::Start;

use super::rolls::ROLL_FIELD;
use super::{run, sheet_rolls};
use crate::chat::text::first_word;
use crate::chat::{Answer, Arguments, Command, Form, Turn};
use crate::odds::{self, Report};
use crate::replies::Refusal;
use crate::rolling::Playable;

pub static ODDS: Command = Command::new("odds", &[Form::new("", &[ROLL_FIELD], run!(odds)).slow()]);

async fn odds(turn: &Turn, arguments: &Arguments) -> Answer {
    let (text, voice) = (arguments.text("roll"), turn.voice());
    let mut texts = vec![text];
    for (first, second) in odds::splits(text) {
        let is_system = turn.expand(&arguments.request(first)).await?.names_a_system(&turn.rules);
        let other = turn.expand(&arguments.request(second)).await?;
        let is_roll = Start::of(&other.text) == Start::Dice
            || other.names_a_system(&turn.rules)
            || sheet_command(second).is_some();
        // After a game system, `vs 15` is its own option.
        if is_roll || (!is_system && other.text.parse::<f64>().is_ok()) {
            texts = vec![first, second];
            break;
        }
    }
    let mut playables = Vec::new();
    for text in texts {
        playables.push(prepare(turn, arguments, text).await?);
    }
    let _turn = turn.services.odds.acquire().await;
    tokio::task::block_in_place(|| {
        let reports =
            playables.iter().map(|playable| Report::of(playable, voice.language)).collect::<Result<Vec<_>, _>>()?;
        let mut reply = odds::reply(&reports, voice)?;
        let picture = turn.message.responder.takes_files().then(|| odds::picture(&reports, voice.language)).flatten();
        reply.file = picture.map(|bytes| File { name: "odds.png".into(), bytes });
        Ok(reply)
    })
}

async fn prepare(turn: &Turn, arguments: &Arguments, text: &str) -> Result<Playable, Refusal> {
    match sheet_command(text) {
        Some((command, rest)) => {
            sheet_rolls::prepare(turn, &Arguments::typed(command, rest, arguments.prefix(), turn)?).await
        }
        None => turn.prepare(&arguments.request(text)).await,
    }
}

fn sheet_command(text: &str) -> Option<(&'static Command, &str)> {
    let (word, rest) = first_word(text);
    [&sheet_rolls::STATISTIC, &sheet_rolls::SAVED_DIE]
        .into_iter()
        .find(|command| command.name == word)
        .map(|command| (command, rest))
}
