//! `dicegate batch`: one JSON request a line, and one answer a line.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use dicegate_engine::{Dialect, Dictated, Error, Fair, Limits, Prefix, Reader, Roll};
use serde::Deserialize;
use serde_json::{Value, json};

use super::json;

/// Room for a million dictated faces.
const LONGEST_LINE: u64 = 20_000_000;
const MOST_TIMES: u32 = 1_000_000;

#[derive(Deserialize)]
struct Request {
    input: String,
    dialect: Option<String>,
    prefix: Option<String>,
    faces: Option<Vec<i64>>,
    times: Option<u32>,
    to: Option<Value>,
    #[serde(default)]
    odds: bool,
}

pub fn run(limits: Limits) -> io::Result<()> {
    let (mut input, mut output, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        let answer = if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(format!("the line is longer than {LONGEST_LINE} bytes"))
        } else {
            answer(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line), limits)
        };
        writeln!(output, "{}", answer.unwrap_or_else(|message| json::fault("request", &message, [0, 0])))?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

/// The answer to a line, or what is wrong with it as a request.
fn answer(line: &[u8], limits: Limits) -> Result<Value, String> {
    let request: Request =
        serde_json::from_slice(line).map_err(|cause| format!("the line is not a JSON request: {cause}"))?;
    let reader = request.reader()?.limits(limits);
    let rolled = reader.read(&request.input).and_then(|roll| match (&request.faces, request.times) {
        (Some(faces), _) => Ok(json::outcome(&roll.roll(&mut Dictated::new(faces))?)),
        (None, Some(times)) => histogram(&roll, times),
        (None, None) => Ok(json::outcome(&roll.roll(&mut Fair::from_system())?)),
    });
    Ok(rolled.unwrap_or_else(|error| json::refusal(&request.input, &error)))
}

impl Request {
    fn reader(&self) -> Result<Reader, String> {
        if self.to.is_some() || self.odds {
            return Err("this version answers neither `to` nor `odds`".into());
        }
        if self.times.is_some_and(|times| self.faces.is_some() || !(1..=MOST_TIMES).contains(&times)) {
            return Err(format!("`times` must be from 1 to {MOST_TIMES}, and cannot go with `faces`"));
        }
        let names = || Dialect::all().map(Dialect::name).collect::<Vec<_>>().join(", ");
        let named = self.dialect.as_deref().filter(|name| !name.eq_ignore_ascii_case("auto"));
        let dialect = named
            .map(|name| Dialect::named(name).ok_or_else(|| format!("`dialect` must be auto or one of {}", names())));
        let prefix = match self.prefix.as_deref() {
            Some("!") => Prefix::Bang,
            Some("!r" | "!roll") | None => Prefix::BangR,
            Some("/r" | "/roll") => Prefix::SlashR,
            Some(_) => return Err("`prefix` must be !, !r or /r".into()),
        };
        Ok(Reader::default().dialect(dialect.transpose()?).prefix(prefix))
    }
}

fn histogram(roll: &Roll, times: u32) -> Result<Value, Error> {
    let (mut dice, mut counts) = (Fair::from_system(), BTreeMap::new());
    for _ in 0..times {
        let outcome = roll.roll(&mut dice)?;
        *counts.entry((outcome.totals().collect::<Vec<_>>(), outcome.text().map(str::to_owned))).or_insert(0) += 1;
    }
    let outcomes = counts.into_iter().map(|((totals, text), count)| {
        json!({ "totals": totals.into_iter().map(json::number).collect::<Value>(), "text": text, "count": count })
    });
    Ok(json!({ "outcomes": outcomes.collect::<Value>() }))
}
