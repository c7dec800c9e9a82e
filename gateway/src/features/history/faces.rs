//! `!stats faces` and `!stats d20`: how often each face came.

use dicegate_adapters::{Line, PlayerId, Span, Style};
use dicegate_engine::plain_text;
use dicegate_engine::words::{Argument, Phrase};

use crate::command::argument::{Misread, argument};
use crate::command::{Answer, Context};
use crate::reply::{Voice, decimal, list, plain};
use crate::store::faces::{SIDES, width};
use crate::words::phrase;

const MOST_DICE: usize = 4;
/// With fewer than so many rolls for each face, a chi-square says little.
const ENOUGH: f64 = 5.0;

argument! {
    /// The sides of one die or, for `faces`, of none.
    Die: Option<u64>, Word, |text, _| {
        let word = plain_text(text).to_lowercase();
        let sides = word.trim_start_matches('1').strip_prefix(['d', 'w']).ok_or(Misread::Usage);
        match if word == "faces" { return Ok(None) } else { sides?.replace('%', "100").parse() } {
            Ok(sides) if SIDES.contains(&sides) => Ok(Some(sides)),
            Ok(_) => Err(phrase!("stats-other-die", dice = SIDES.map(|sides| format!("d{sides}")).join(", ")).into()),
            Err(_) => Err(Misread::Usage),
        }
    }
}

/// Those of one die, or of the dice that were rolled most.
pub async fn show(context: &Context, sides: Option<u64>, player: Option<(PlayerId, String)>) -> Answer {
    let counts = context.store().faces(&context.message.place, player.as_ref().map(|(id, _)| id)).await?;
    let mut dice: Vec<_> = counts.each().filter(|(each, _)| sides.is_none_or(|sides| sides == *each)).collect();
    if dice.is_empty() {
        return context.say(if context.keeps_history() { phrase!("stats-no-faces") } else { super::nothing(context) });
    }
    dice.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.iter().sum::<u64>()));
    let voice = context.voice();
    let heading = player.map_or_else(|| phrase!("stats-faces"), |(_, name)| phrase!("stats-faces-of", name));
    let lines = dice.into_iter().take(MOST_DICE).map(|(sides, counts)| line(sides, counts, voice));
    Ok(voice.reply(voice.sentence(&heading), lines.collect()))
}

fn line(sides: u64, counts: &[u64], voice: Voice<'_>) -> Line {
    let dice: u64 = counts.iter().sum();
    let fair = decimal(dice as f64 / counts.len() as f64, 1);
    let face = |(count, index): (&u64, u64)| {
        let highest = index * width(sides);
        let name =
            if width(sides) == 1 { index.to_string() } else { format!("{}–{highest}", highest + 1 - width(sides)) };
        vec![Span::new(name, Style::Strong), Span::plain(format!(" ×{count}"))]
    };
    let heading = voice.words(&phrase!("stats-die", sides, dice, fair, verdict = evenness(counts)));
    [heading, vec![voice.colon(), list(counts.iter().zip(1..).map(face)), plain(".")]].concat()
}

/// How often fair dice are as uneven, by a chi-square, which the cube root of Wilson and Hilferty makes normal.
fn evenness(counts: &[u64]) -> Phrase {
    let fair = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    let chi_square: f64 = counts.iter().map(|count| (*count as f64 - fair).powi(2) / fair).sum();
    let freedom = (counts.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let chance = super::share_below((1.0 - variance - (chi_square / freedom).cbrt()) / variance.sqrt());
    match chance {
        _ if fair < ENOUGH => phrase!("stats-faces-few"),
        0.05.. => phrase!("stats-even"),
        _ => phrase!("stats-uneven", once_in = Argument::grouped((1.0 / chance.max(1e-6)).round() as u64)),
    }
}

#[test]
fn unevenness_is_told_by_how_often_fair_dice_match_it() {
    assert_eq!(evenness(&[98, 103, 95, 110, 97, 97]).to_string(), "as even as fair dice are");
    // A chi-square of 12 with five degrees of freedom is passed 3.5 times in 100.
    assert!(evenness(&[120, 80, 110, 90, 110, 90]).to_string().contains("1 time in 29"));
    assert_eq!(evenness(&[9, 0, 0, 0, 0, 0]).to_string(), "too few to judge");
}
