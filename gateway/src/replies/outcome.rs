//! The reply to a roll: the player, the comment, every die, and the total or the sentence.

use dicegate_adapters::{Line, Part, Reply, Span, Style};
use dicegate_engine::{Critical, Die, Outcome, Piece, Tally, Verdict};

use super::{cut, name, plain, words};

/// No platform shows more than these, so no more is prepared.
const MOST_DICE: usize = 10_000;
const MOST_PIECES: usize = 20_000;
const MOST_SENTENCE_CHARACTERS: usize = 20_000;
const MOST_REROLLS: usize = 10;

const GREEN: [u8; 3] = [0, 150, 60];
const RED: [u8; 3] = [220, 40, 40];

pub fn outcome(player: Option<&str>, outcome: &Outcome<'_>) -> Reply {
    let sentence = outcome.text().map(|text| cut(text, MOST_SENTENCE_CHARACTERS));
    let mut first = heading(player, outcome);
    let brief = [first.clone(), brief(outcome, sentence.as_deref())].concat();
    let Some(mut lines) = workings(outcome) else { return Reply::new(vec![brief], None) };

    let mut sentences =
        sentence.iter().flat_map(|text| text.lines()).map(|text| Part::Text(Span::new(text, Style::Strong))).peekable();
    let in_one_line = sentence.as_ref().is_some_and(|text| !text.contains('\n'));
    if let ([only], true) = (&mut lines[..], in_one_line && sentences.peek().is_some()) {
        only.extend([plain(" → ")].into_iter().chain(sentences.next()));
    }
    lines.extend(sentences.map(|text| vec![text]));

    if lines.len() == 1 {
        first.append(&mut lines.remove(0));
    }
    for notice in outcome.roll().notices() {
        first.extend([vec![plain(" (")], words(&notice.to_string()), vec![plain(")")]].concat());
    }
    lines.splice(..0, (!first.is_empty()).then_some(first));
    Reply::new(lines, Some(brief))
}

/// `mira, attack: `
fn heading(player: Option<&str>, outcome: &Outcome<'_>) -> Line {
    let comment = outcome.roll().comment().map(|comment| Part::Text(Span::new(comment, Style::Aside)));
    match (player.map(name), comment) {
        (Some(name), Some(comment)) => vec![name, plain(", "), comment, plain(": ")],
        (Some(only), None) | (None, Some(only)) => vec![only, plain(": ")],
        (None, None) => Vec::new(),
    }
}

/// The results alone.
fn brief(outcome: &Outcome<'_>, sentence: Option<&str>) -> Line {
    let result = match sentence {
        Some(text) => Part::Text(Span::new(text.replace('\n', " / "), Style::Strong)),
        None => {
            let item = |(total, verdict): (_, Option<Verdict>)| {
                let verdict = verdict.map(|verdict| Span::plain(format!(" {verdict}")));
                [Span::new(format!("{total}"), Style::Strong)].into_iter().chain(verdict).collect()
            };
            Part::List { items: outcome.totals().zip(outcome.verdicts()).map(item).collect(), omitted: 0 }
        }
    };
    vec![plain("(too many dice to show) "), result]
}

/// A line for each roll, unless they are too long for any platform.
fn workings(outcome: &Outcome<'_>) -> Option<Vec<Line>> {
    let mut pieces = 0;
    let lines = outcome.lines().map(|line| {
        pieces += line.len();
        (pieces <= MOST_PIECES).then_some(line)
    });
    let lines: Vec<_> = lines.collect::<Option<_>>()?;
    let pools = lines.iter().flatten().filter(|piece| matches!(piece, Piece::Dice(_))).count();
    let room = MOST_DICE.div_ceil(pools.max(1));
    Some(lines.iter().map(|line| line.iter().flat_map(|piece| parts(piece, room, outcome)).collect()).collect())
}

fn parts(piece: &Piece<'_>, room: usize, outcome: &Outcome<'_>) -> Vec<Part> {
    match piece {
        Piece::Dice(dice) => {
            let (shown, omitted) = dice.split_at(dice.len().min(room));
            vec![plain("["), Part::List { items: shown.iter().map(die).collect(), omitted: omitted.len() }, plain("]")]
        }
        Piece::Tallies(tallies) => vec![plain("("), Part::Text(Span::plain(counted(tallies, outcome))), plain(")")],
        Piece::Total(_) | Piece::Verdict(_) => vec![Part::Whole(Span::new(piece.to_string(), Style::Strong))],
        _ => vec![Part::Text(Span::plain(piece.to_string()))],
    }
}

/// What was counted and, where the player did not choose the dialect, by whose rule.
fn counted(tallies: &[Tally], outcome: &Outcome<'_>) -> String {
    let roll = outcome.roll();
    let rule = roll.dialect_was_guessed().then(|| format!("as in {}", roll.dialect().title()));
    tallies.iter().map(Tally::to_string).chain(rule).collect::<Vec<_>>().join(", ")
}

fn die(die: &Die) -> Vec<Span> {
    let (early, late) = die.rerolled().split_at(die.rerolled().len().saturating_sub(MOST_REROLLS));
    let skipped = (!early.is_empty()).then(|| format!("{} rerolls…", early.len()));
    let thrown_away = skipped.into_iter().chain(late.iter().map(ToString::to_string));
    let mut spans: Vec<_> = thrown_away.flat_map(|text| [Span::new(text, Style::Struck), Span::plain(" ")]).collect();
    let paint = die.paint().and_then(|paint| csscolorparser::parse(paint).ok()).map(|colour| colour.to_rgba8());
    let style = match (paint, die.critical()) {
        _ if !die.is_kept() => Style::Struck,
        (Some([red, green, blue, _]), _) => Style::Coloured([red, green, blue]),
        (None, Some(Critical::Success)) => Style::Coloured(GREEN),
        (None, Some(Critical::Failure)) => Style::Coloured(RED),
        (None, None) => Style::Plain,
    };
    spans.push(Span::new(cut(&die.to_string(), 120), style));
    spans
}
