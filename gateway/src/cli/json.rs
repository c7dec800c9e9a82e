//! Results and refusals as JSON, for `batch` and `--json`.

use dicegate_engine::odds::{Distribution, Method};
use dicegate_engine::translate::{Declined, Translation};
use dicegate_engine::words::Phrase;
use dicegate_engine::{Budget, Die, Draw, Number, Outcome, Plan, Verdict};
use serde_json::{Value, json};

use crate::features::odds::Report;
use crate::reply::Refusal;

/// Of a larger roll, `dice` holds only the first so many.
const MOST_DICE: usize = 10_000;

/// Rolls once.
pub fn played(plan: &Plan, faces: &mut dyn Draw, budget: &mut Budget) -> Result<Value, Refusal> {
    let outcome = plan.roll(faces, budget)?;
    let word = |verdict: Verdict| if verdict.is_success() { "success" } else { "failure" };
    let mut answer = json!({
        "totals": outcome.totals().map(number).collect::<Value>(),
        "text": text(&outcome),
        "comment": joined(plan.rolls().filter_map(Plan::comment).map(str::to_owned)),
        "verdicts": outcome.verdicts().map(|verdict| verdict.map(word)).collect::<Value>(),
        "notices": plan.rolls().flat_map(Plan::notices).map(|notice| notice.to_string()).collect::<Value>(),
        "dice": outcome.dice().take(MOST_DICE).map(|(role, each)| die(plan, role, each)).collect::<Value>(),
    });
    let sums = outcome.sum_verdicts().map(|(sum, verdict)| json!({ "sum": number(sum), "verdict": word(verdict) }));
    if let sums @ [_, ..] = &sums.collect::<Vec<_>>()[..] {
        answer["sums"] = sums.into();
    }
    if let Some(game) = plan.game() {
        answer["system"] = game.name().into();
    }
    if let Some(dialect) = plan.dialect() {
        answer["dialect"] = dialect.name().into();
    }
    Ok(answer)
}

/// A game's verdict in English, or else the roll's own sentence.
pub fn text(outcome: &Outcome<'_>) -> Option<String> {
    joined(outcome.conclusions())
}

/// What each of several rolls has.
fn joined(texts: impl Iterator<Item = String>) -> Option<String> {
    texts.reduce(|all, next| format!("{all}; {next}"))
}

fn die(plan: &Plan, role: Option<&Phrase>, die: &Die) -> Value {
    let sides = die.faces().map(|faces| faces.sides());
    let mut shown = json!({ "value": number(die.value()), "kept": die.is_kept(), "sides": sides });
    if plan.game().is_some() {
        shown["role"] = role.map(ToString::to_string).into();
    }
    shown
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
    answer["method"] = method.into();
    answer["tail"] = tail.into();
    answer["simulation"] = simulation.into();
    answer["texts"] = report.sayings.iter().map(|(text, chance)| json!([text.to_string(), chance])).collect();
    answer["fails"] = report.failure.as_ref().map_or(0.0, |(chance, _)| *chance).into();
    // A hundred repeats of a wide roll would take gigabytes.
    let earlier = report.totals.iter().rev().skip(1).rev();
    answer["earlier"] = earlier.map(|total| json!({ "mean": total.mean(), "deviation": total.deviation() })).collect();
    answer
}

fn distribution(total: &Distribution) -> Value {
    let mut answer = json!({
        "mean": total.mean(),
        "deviation": total.deviation(),
        "verdicts": total.verdicts().iter().map(|(verdict, chance)| json!([verdict.to_string(), chance])).collect::<Value>(),
    });
    // Within `json!` these thousands would be copied.
    answer["odds"] = total.chances().iter().map(|(value, chance)| vec![number(*value), (*chance).into()]).collect();
    answer
}

/// A whole number is written in full, however large.
pub fn number(number: Number) -> Value {
    number.whole().map_or_else(|| number.to_f64().into(), Value::from)
}

/// The span counts characters, where the engine counts bytes.
pub fn refusal(refusal: &Refusal) -> Value {
    let (text, error) = match refusal {
        Refusal::Roll(text, error) => (text, error),
        Refusal::Problem(problem) => return fault(problem.kind().name(), &problem.to_string(), [0, 0]),
        _ => return fault("invalid", &refusal.to_string(), [0, 0]),
    };
    let place = |byte: usize| text.char_indices().take_while(|(at, _)| *at < byte).count();
    fault(error.kind().name(), &error.to_string(), [place(error.span().start), place(error.span().end)])
}

pub fn fault(kind: &str, message: &str, span: [usize; 2]) -> Value {
    json!({ "error": { "kind": kind, "message": message, "span": span } })
}
