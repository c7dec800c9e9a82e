//! Lays out a game system's roll: its dice by role, the total and the verdict.

use dicegate_adapters::{Line, Part, Span, Style};
use dicegate_engine::Critical;
use dicegate_engine::systems::{Played, Preset, ShownDie};

use super::outcome::{GREEN, MOST_DICE, RED};
use super::{Shown, Voice, plain, quoted};
use crate::words::phrase;

impl Shown {
    /// `dnd +3 adv → [~4~, 17] + 3 = 20: Success`
    pub fn of_preset(preset: &Preset, played: &Played, voice: Voice<'_>) -> Self {
        // The faces of the first roll are in the text of a reroll, and among its dice too.
        let notation = preset.notation().split(" from ").next().unwrap_or_default();
        let mut line: Line = vec![quoted(notation), plain(" → ")];
        for group in played.groups() {
            line.extend(group.sign().map(|sign| plain(format!("{sign} "))));
            line.extend(group.role().map(|role| plain(format!("{} ", voice.say(role)))));
            let (shown, omitted) = group.dice().split_at(group.dice().len().min(MOST_DICE));
            let items = shown.iter().map(|each| vec![die(each, voice)]).collect();
            line.extend([plain("["), Part::List { items, omitted: omitted.len() }, plain("] ")]);
        }
        if played.modifier() != 0 {
            line.push(plain(format!(
                "{} {} ",
                if played.modifier() < 0 { '-' } else { '+' },
                played.modifier().unsigned_abs()
            )));
        }
        let total = Part::Whole(Span::new(played.total().to_string(), Style::Strong));
        line.extend([plain("= "), total.clone()]);
        let mut shown = Self {
            comment: preset.comment().map(str::to_owned),
            lines: vec![line],
            results: vec![total],
            remarks: played.is_reroll().then(|| phrase!("reply-reroll")).into_iter().collect(),
            totals: vec![played.total().into()],
            bonus: played.modifier() as f64,
            source: "system",
            follow_up: played.follow_up().map(str::to_owned),
            ..Self::default()
        };
        if let Some(verdict) = played.verdict() {
            shown.conclude(&voice.say(&verdict), voice);
        }
        shown
    }

    /// Ends it with a verdict.
    pub fn conclude(&mut self, verdict: &str, voice: Voice<'_>) {
        for line in self.lines.last_mut().into_iter().chain([&mut self.results]) {
            line.extend([voice.colon(), Part::Text(Span::new(verdict, Style::Strong))]);
        }
    }
}

fn die(die: &ShownDie, voice: Voice<'_>) -> Span {
    let marks = [
        (die.exploded(), "!"),
        (die.is_success(), "✓"),
        (die.is_failure(), "✗"),
        (die.critical() == Some(Critical::Success), "★"),
        (die.critical() == Some(Critical::Failure), "☠"),
    ];
    let mut text = voice.say(&die.text());
    text.extend(marks.iter().filter(|(is_marked, _)| *is_marked).map(|(_, mark)| *mark));
    let style = match die.critical() {
        _ if !die.is_kept() => Style::Struck,
        Some(Critical::Success) => GREEN,
        Some(Critical::Failure) => RED,
        None => Style::Plain,
    };
    Span::new(text, style)
}
