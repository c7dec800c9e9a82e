//! Results and refusals as JSON, for `batch` and `roll --json`.

use dicegate_engine::{Die, Error, Number, Outcome, Piece, Verdict};
use serde_json::{Value, json};

/// Of a larger roll, `dice` holds only the first so many.
const MOST_DICE: usize = 10_000;

pub fn outcome(outcome: &Outcome<'_>) -> Value {
    let word = |verdict: Verdict| if verdict.is_success() { "success" } else { "failure" };
    let pools =
        outcome.lines().flatten().filter_map(|piece| if let Piece::Dice(dice) = piece { Some(dice) } else { None });
    let roll = outcome.roll();
    json!({
        "totals": outcome.totals().map(number).collect::<Value>(),
        "text": outcome.text(),
        "comment": roll.comment(),
        "verdicts": outcome.verdicts().map(|verdict| verdict.map(word)).collect::<Value>(),
        "dialect": roll.dialect().name(),
        "notices": roll.notices().iter().map(ToString::to_string).collect::<Value>(),
        "dice": pools.flatten().take(MOST_DICE).map(die).collect::<Value>(),
    })
}

fn die(die: &Die) -> Value {
    json!({ "value": number(die.value()), "kept": die.is_kept(), "sides": die.faces().map(|faces| faces.sides()) })
}

/// A whole number is written in full, however large.
pub fn number(number: Number) -> Value {
    number.whole().map_or_else(|| number.to_f64().into(), Value::from)
}

/// The span counts characters of `text`, where the engine counts bytes.
pub fn refusal(text: &str, error: &Error) -> Value {
    let place = |byte: usize| text.char_indices().take_while(|(at, _)| *at < byte).count();
    fault(error.kind().name(), &error.to_string(), [place(error.span().start), place(error.span().end)])
}

pub fn fault(kind: &str, message: &str, span: [usize; 2]) -> Value {
    json!({ "error": { "kind": kind, "message": message, "span": span } })
}
