//! `!translate`

use dicegate_adapters::{Part, Span, Style};
use dicegate_engine::Dialect;
use dicegate_engine::words::{Phrase, Worded};

use super::rolls::ROLL_FIELD;
use super::run;
use crate::chat::{Answer, Arguments, Command, Field, Form, Takes, Turn};
use crate::options::Key;
use crate::replies::Refusal;
use crate::words::phrase;

const FIELDS: &[Field] = &[Field::required("dialect", Takes::Dialect), ROLL_FIELD];

pub static TRANSLATE: Command = Command::new("translate", &[Form::new("", FIELDS, run!(translate))]);

async fn translate(turn: &Turn, arguments: &Arguments) -> Answer {
    let target = Dialect::named(arguments.text("dialect")).ok_or_else(|| {
        let values = Phrase::joined(Dialect::all().map(|dialect| Phrase::code(dialect.name())), ", ");
        phrase!("setting-unknown-value", key = Key::Dialect.name(), values)
    })?;
    let (playable, voice) = (turn.prepare(&arguments.request(arguments.text("roll"))).await?, turn.voice());
    let roll = playable.in_a_dialect().ok_or_else(|| phrase!("translate-system"))?;
    let (from, to) = (roll.dialect().title(), target.title());
    let translated =
        tokio::task::block_in_place(|| dicegate_engine::translate::Targets::default().translate(roll, target.name()));
    let translation = translated.map_err(|declined| {
        let obstacles = Phrase::joined(declined.obstacles().iter().map(Worded::phrase), "; ");
        Refusal::from(phrase!("translate-declined", from, to, obstacles))
    })?;

    // A command that was cut short would be another roll.
    let command = |command: &String| vec![Part::Whole(Span::new(command, Style::Code))];
    let (mut first, mut lines) = (voice.words(&phrase!("translate-heading", from, to)), Vec::new());
    match translation.commands() {
        [only] => first.extend([vec![voice.colon()], command(only)].concat()),
        several => lines.extend(several.iter().map(command)),
    }
    lines.extend(translation.notices().iter().map(|notice| voice.words(notice)));
    let mut reply = voice.reply(first, lines);
    reply.brief = voice.remark(phrase!("translate-too-long")).lines.pop();
    Ok(reply)
}
