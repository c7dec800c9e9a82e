//! Runs the cases in `tests/cases/`, whose README gives their format and sources.

use std::collections::BTreeMap;

use dicegate_engine::games::Games;
use dicegate_engine::{Budget, Dictated, Draw, Fair, Limits, Outcome, Plan, Reader, Refused, Seed};
use serde_json::{Value, json};

const SAMPLES: u32 = 20_000;
/// A normal deviate that a right distribution passes about once in three million tries.
const FAILING_Z: f64 = 5.0;

macro_rules! case_files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            run(include_str!(concat!("../cases/", stringify!($name), ".jsonl")));
        }
    )*};
}
case_files!(auto, avrae, dicelette, diceparser, foundry, habits, kraken, maiden, reported, roll20, rollem, tilttek);

fn run(cases: &str) {
    let cases: Vec<Value> = cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    let faults: Vec<_> = cases
        .iter()
        .filter_map(|case| Some(format!("{} {}: {}", case["id"], case["input"], check(case).err()?)))
        .collect();
    assert!(faults.is_empty(), "{} of {} cases failed:\n{}", faults.len(), cases.len(), faults.join("\n"));
}

fn check(case: &Value) -> Result<(), String> {
    let reader = crate::reader(case["prefix"].as_str().or(case["dialect"].as_str()).unwrap());
    let input = case["input"].as_str().unwrap();
    let faces: Option<Vec<i64>> = serde_json::from_value(case["faces"].clone()).unwrap();
    if case["error"] == true {
        return refused(reader, input, faces, &case["kind"]);
    }
    let plan = Plan::read(input, Games::built_in(), reader).map_err(cause)?;
    if let Some(expected) = case["histogram"].as_object() {
        let mut dice = Fair::from_seed(Seed([7; 32]));
        let mut bins: BTreeMap<_, _> =
            expected.iter().map(|(key, count)| (key.clone(), [count.as_f64().unwrap(), 0.0])).collect();
        for _ in 0..SAMPLES {
            let outcome = roll(&plan, &mut dice).map_err(cause)?;
            bins.entry(key(&outcome)).or_insert([0.0; 2])[1] += 1.0;
        }
        let z = distance(bins.into_values().collect());
        return if z > FAILING_Z { Err(format!("another distribution, z = {z}")) } else { Ok(()) };
    }
    let outcome = roll(&plan, &mut Dictated::new(&faces.unwrap_or_default())).map_err(cause)?;
    compare(case, plan.comment(), &outcome)
}

fn roll<'p>(plan: &'p Plan, faces: &mut dyn Draw) -> Result<Outcome<'p>, Refused> {
    plan.roll(faces, &mut Budget::new(Limits::default()))
}

fn cause(refused: Refused) -> String {
    refused.problem().to_string()
}

fn refused(reader: Reader, input: &str, faces: Option<Vec<i64>>, kind: &Value) -> Result<(), String> {
    let outcome = Plan::read(input, Games::built_in(), reader).and_then(|plan| match &faces {
        Some(faces) => roll(&plan, &mut Dictated::new(faces)).map(|outcome| outcome.to_string()),
        None => roll(&plan, &mut Fair::from_seed(Seed([7; 32]))).map(|outcome| outcome.to_string()),
    });
    match outcome {
        Ok(outcome) => Err(format!("accepted, as {outcome}")),
        Err(refused) if kind == refused.problem().kind().name() => Ok(()),
        Err(refused) => {
            Err(format!("refused as {}, expected {kind}: {}", refused.problem().kind().name(), cause(refused)))
        }
    }
}

fn compare(case: &Value, comment: Option<&str>, outcome: &Outcome<'_>) -> Result<(), String> {
    if let Some(expected) = case["totals"].as_array() {
        let totals: Vec<_> = outcome.totals().map(|total| total.to_f64()).collect();
        let close = |(a, b): (&Value, &f64)| {
            (a.as_f64().unwrap() - b).abs() <= if b.fract() == 0.0 { 1e-9 } else { 1e-4 * b.abs() }
        };
        if expected.len() != totals.len() || !expected.iter().zip(&totals).all(close) {
            return Err(format!("totals {totals:?}, expected {}", case["totals"]));
        }
    }
    let words = |verdict: dicegate_engine::Verdict| if verdict.is_success() { "success" } else { "failure" };
    let verdicts: Vec<_> = outcome.verdicts().map(|verdict| verdict.map(words)).collect();
    for (key, seen) in [("text", json!(outcome.text())), ("comment", json!(comment)), ("verdicts", json!(verdicts))] {
        if case.get(key).is_some_and(|expected| *expected != seen) {
            return Err(format!("{key} {seen}, expected {}", case[key]));
        }
    }
    Ok(())
}

fn key(outcome: &Outcome<'_>) -> String {
    let totals = outcome.totals().map(|total| ((total.to_f64() * 1e4).round() / 1e4 + 0.0).to_string());
    outcome.text().map_or_else(|| totals.collect::<Vec<_>>().join(","), str::to_owned)
}

/// Two-sample chi-square, with rare outcomes in one bin, as a normal deviate.
fn distance(bins: Vec<[f64; 2]>) -> f64 {
    let add = |a: [f64; 2], b: &[f64; 2]| [a[0] + b[0], a[1] + b[1]];
    let [expected, seen] = bins.iter().fold([0.0; 2], add);
    let (mut common, rare): (Vec<_>, Vec<_>) = bins.into_iter().partition(|[a, b]| a + b >= 40.0);
    common.extend((!rare.is_empty()).then(|| rare.iter().fold([0.0; 2], add)));
    let weight = (seen / expected).sqrt();
    let chi_square = common.iter().map(|[a, b]| (a * weight - b / weight).powi(2) / (a + b)).sum();
    if common.len() < 2 { 0.0 } else { crate::deviate(chi_square, common.len() - 1) }
}
