//! Results and refusals as JSON, for `batch` and `--json`.

use dicegate_engine::odds::{Distribution, Method};
use dicegate_engine::systems::{Played, Preset};
use dicegate_engine::translate::{Declined, Translation};
use dicegate_engine::words::Language;
use dicegate_engine::{Die, Draw, Number, Outcome, Piece, Verdict};
use serde_json::{Value, json};

use crate::odds::Report;
use crate::replies::Refusal;
use crate::rolling::{Kind, Playable};

/// Of a larger roll, `dice` holds only the first so many.
const MOST_DICE: usize = 10_000;

/// Rolls once.
pub fn played(playable: &Playable, faces: &mut dyn Draw) -> Result<Value, Refusal> {
    let answer = match &playable.kind {
        Kind::Roll(roll) => roll.roll(faces).map(|rolled| outcome(&rolled)),
        Kind::Sheet(roll) => roll.roll(faces).map(|rolled| outcome(&rolled)),
        Kind::Preset(preset) => preset.roll(faces).map(|played| of_preset(preset, &played)),
        Kind::House(roll, system) => roll.roll(faces).map(|rolled| {
            let mut answer = outcome(&rolled);
            answer["text"] = system.verdict_on(&rolled.totals().collect::<Vec<_>>(), Language::English).into();
            answer["system"] = system.word.as_str().into();
            answer
        }),
    };
    answer.map_err(Refusal::in_text(&playable.text))
}

fn outcome(outcome: &Outcome<'_>) -> Value {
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

fn of_preset(preset: &Preset, played: &Played) -> Value {
    let dice = played.groups().iter().flat_map(|group| {
        group.dice().iter().map(
            |die| json!({ "value": die.face(), "kept": die.is_kept(), "role": group.role().map(ToString::to_string) }),
        )
    });
    json!({
        "totals": [played.total()],
        "text": played.verdict().map(|verdict| verdict.to_string()),
        "comment": preset.comment(),
        "verdicts": [null],
        "system": preset.system().name(),
        "notices": [],
        "dice": dice.take(MOST_DICE).collect::<Value>(),
    })
}

pub fn translation(translated: &Result<Translation, Declined>) -> Value {
    match translated {
        Ok(translation) => {
            json!({ "commands": translation.commands(), "notices": translation.notices().iter().map(ToString::to_string).collect::<Value>() })
        }
        Err(declined) => {
            let each = declined
                .obstacles()
                .iter()
                .map(|each| json!({ "construct": each.construct(), "reason": each.reason().to_string() }));
            json!({ "unsupported": each.collect::<Value>() })
        }
    }
}

/// The odds of one roll or, for two, each one's and how they compare.
pub fn compared(reports: &[Report]) -> Value {
    match reports {
        [only] => odds(only),
        _ => {
            let contest = reports
                .iter()
                .map(Report::main)
                .collect::<Option<Vec<_>>>()
                .and_then(|both| Some(both.first()?.against(both.last()?)));
            let [higher, equal, lower] =
                contest.map_or([None; 3], |contest| [contest.higher, contest.equal, contest.lower].map(Some));
            json!({ "higher": higher, "equal": equal, "lower": lower, "rolls": reports.iter().map(odds).collect::<Value>() })
        }
    }
}

/// The keys of the last total stand at the top, and those of any before it under `earlier`.
fn odds(report: &Report) -> Value {
    let mut answer = report.main().map_or_else(|| json!({ "odds": [], "mean": null }), distribution);
    let (method, tail, simulation) = match report.method {
        Method::Cut { tail } => ("cut", tail, None),
        Method::Simulated { rolls, margin } => ("simulated", 0.0, Some(json!({ "rolls": rolls, "margin": margin }))),
        _ => ("exact", 0.0, None),
    };
    (answer["method"], answer["tail"], answer["simulation"]) = (method.into(), tail.into(), simulation.into());
    answer["texts"] = report.sayings.iter().map(|(text, chance)| json!([text.to_string(), chance])).collect();
    answer["fails"] = report.failure.as_ref().map_or(0.0, |(chance, _)| *chance).into();
    // A hundred repeats of a wide roll would take gigabytes.
    let earlier = report.totals.iter().rev().skip(1).rev();
    answer["earlier"] = earlier.map(|total| json!({ "mean": total.mean(), "deviation": total.deviation() })).collect();
    answer
}

fn distribution(total: &Distribution) -> Value {
    json!({
        "odds": total.chances().iter().map(|(value, chance)| json!([number(*value), chance])).collect::<Value>(),
        "mean": total.mean(),
        "deviation": total.deviation(),
        "verdicts": total.verdicts().iter().map(|(verdict, chance)| json!([verdict.to_string(), chance])).collect::<Value>(),
    })
}

/// A whole number is written in full, however large.
pub fn number(number: Number) -> Value {
    number.whole().map_or_else(|| number.to_f64().into(), Value::from)
}

/// The span counts characters, where the engine counts bytes.
pub fn refusal(refusal: &Refusal) -> Value {
    let Refusal::Roll(text, error) = refusal else { return fault("invalid", &refusal.to_string(), [0, 0]) };
    let place = |byte: usize| text.char_indices().take_while(|(at, _)| *at < byte).count();
    fault(error.kind().name(), &error.to_string(), [place(error.span().start), place(error.span().end)])
}

pub fn fault(kind: &str, message: &str, span: [usize; 2]) -> Value {
    json!({ "error": { "kind": kind, "message": message, "span": span } })
}
