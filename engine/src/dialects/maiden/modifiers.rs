//! Dice Maiden's modifiers. They apply in four stages, and every number in them is a threshold.
//!
//! ```text
//! modifier = ("e" | "ie" | "i" | "b") [ integer ] | "c"
//!          | ("r" | "ir" | "rg" | "irg" | "k" | "kl" | "km" | "d" | "adv" | "dis" | "f") integer
//!          | ("t" | "tl") integer [ "ds" [ integer ] ]
//! ```

use crate::dialects::kit::modifiers::dice_left;
use crate::error::{Problem, Unlocated, Wanted};
use crate::span::Span;
use crate::text::token;
use crate::tree::{AddTo, Choice, Comparison, Deduction, End, Explode, Expr, Report, Reroll, Select, Step, Test};

/// Each may add 2 to what a die is worth, which then stays within a byte.
pub(super) const MOST_MODIFIERS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    /// `adv` or `dis`, by the end that it drops.
    Extra(End),
    Explode {
        once: bool,
    },
    Implode,
    Reroll {
        toward: End,
        once: bool,
    },
    Select(Choice),
    Middle,
    Target(End),
    Double,
    Failures,
    Cancel,
    Botches,
}

const NAMES: &[(&str, Name)] = &[
    ("irg", Name::Reroll { toward: End::Highest, once: false }),
    ("adv", Name::Extra(End::Lowest)),
    ("dis", Name::Extra(End::Highest)),
    ("ie", Name::Explode { once: false }),
    ("ir", Name::Reroll { toward: End::Lowest, once: false }),
    ("rg", Name::Reroll { toward: End::Highest, once: true }),
    ("kl", Name::Select(Choice::Keep(End::Lowest))),
    ("km", Name::Middle),
    ("tl", Name::Target(End::Lowest)),
    ("ds", Name::Double),
    ("e", Name::Explode { once: true }),
    ("i", Name::Implode),
    ("r", Name::Reroll { toward: End::Lowest, once: true }),
    ("k", Name::Select(Choice::Keep(End::Highest))),
    ("d", Name::Select(Choice::Drop(End::Lowest))),
    ("t", Name::Target(End::Highest)),
    ("f", Name::Failures),
    ("c", Name::Cancel),
    ("b", Name::Botches),
];

#[derive(Clone, Copy)]
pub(super) struct Modifier {
    pub name: Name,
    pub number: Option<i64>,
}

/// The modifiers that make up the whole word at the start of `text`, and its length. Letters alone are one
/// modifier at most, since `ice` is a word.
pub(super) fn run(text: &str) -> Option<(Vec<Modifier>, usize)> {
    let word = &text[..text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())];
    let mut modifiers = Vec::new();
    let mut rest = word;
    while !rest.is_empty() {
        let (after, name) = token::spelling(NAMES)(rest).ok()?;
        let digits = token::digits(after).map_or("", |(_, digits)| digits);
        let number = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
        modifiers.push(Modifier { name, number });
        rest = &after[digits.len()..];
    }
    let is_notation = modifiers.len() == 1 || modifiers.iter().any(|modifier| modifier.number.is_some());
    is_notation.then_some((modifiers, word.len()))
}

/// Whether a word after a roll is modifiers. A lone `i`, `b` or `c` is one only where no prose follows.
pub(super) fn start(mut text: &str) -> bool {
    loop {
        let Some((modifiers, length)) = run(text) else { return false };
        let after = &text[length..];
        let is_ended = after.chars().next().is_none_or(|next| next.is_whitespace() || "+-*/;".contains(next));
        let is_complete = modifiers
            .iter()
            .all(|modifier| modifier.number.is_some() != modifier.needs_none() || modifier.may_be_bare());
        let is_a_letter = length == 1 && modifiers[0].name != Name::Explode { once: true };
        if !is_ended || !is_complete || !is_a_letter {
            return is_ended && is_complete;
        }
        if text.starts_with(char::is_uppercase) {
            return false;
        }
        text = after.trim_start();
        if !text.starts_with(char::is_alphabetic) {
            return text.is_empty() || text.starts_with(['+', '-', '*', '/', ';', '!', '#']);
        }
    }
}

impl Modifier {
    fn needs_none(self) -> bool {
        self.name == Name::Cancel
    }

    fn may_be_bare(self) -> bool {
        matches!(self.name, Name::Explode { .. } | Name::Implode | Name::Botches | Name::Double)
    }

    pub fn counts(self) -> bool {
        matches!(self.name, Name::Target(_) | Name::Failures)
    }

    /// Refuses it if its number does not suit it, or the modifier before it.
    pub fn check(self, before: Option<Self>, quoted: &str) -> Unlocated<()> {
        let may_be_zero = matches!(self.name, Name::Failures | Name::Botches | Name::Extra(_));
        match (self.name, self.number, before) {
            (_, Some(_), _) if self.needs_none() => Err(Problem::Unexpected(quoted.to_owned())),
            (_, None, _) if !self.needs_none() && !self.may_be_bare() => Err(Problem::Expected(Wanted::Number)),
            (_, Some(0), _) if !may_be_zero => Err(Problem::TooSmall { least: 1, found: 0 }),
            (Name::Double, Some(found), Some(Self { name: Name::Target(end), number: Some(target) })) => match end {
                End::Highest if found < target => Err(Problem::TooSmall { least: target, found }),
                End::Lowest if found > target => {
                    Err(Problem::NotEnough { wanted: found.unsigned_abs(), most: target.unsigned_abs() })
                }
                _ => Ok(()),
            },
            (Name::Double, _, Some(Self { name: Name::Target(_), .. })) => Ok(()),
            (Name::Double, ..) => Err(Problem::NotApplicable(quoted.to_owned())),
            _ => Ok(()),
        }
    }

    /// The dice that reach its number, toward that end.
    fn test(self, toward: End, span: Span) -> Test {
        let comparison = if toward == End::Highest { Comparison::AtLeast } else { Comparison::AtMost };
        self.number.map_or(Test::Face(toward), |number| Test::Compare(comparison, Expr::number(number, span)))
    }
}

/// The first three stages: how many dice are rolled in place of `count`, and what becomes of them.
pub(super) fn before_counting(count: i64, modifiers: &[Modifier], span: Span) -> Unlocated<(i64, Vec<Step>)> {
    let select = |choice, count: i64| Step::Select(Select::new(choice, Expr::number(count, span)));
    let extra = modifiers.iter().try_fold(0_i64, |extra, modifier| match modifier.name {
        Name::Extra(End::Lowest) => extra.checked_add(modifier.number?),
        Name::Extra(End::Highest) => extra.checked_sub(modifier.number?),
        _ => Some(extra),
    });
    let extra = extra.ok_or(Problem::TooLarge)?;
    let rolled = extra.checked_abs().and_then(|extra| count.checked_add(extra)).ok_or(Problem::TooLarge)?;
    let dropped = if extra > 0 { End::Lowest } else { End::Highest };
    let mut steps = Vec::from_iter((extra != 0).then(|| select(Choice::Drop(dropped), rolled - count)));

    let subtracts = !modifiers.iter().any(|modifier| modifier.counts());
    steps.extend(modifiers.iter().filter_map(|modifier| match modifier.name {
        Name::Explode { once } => {
            let explode = Explode::new(modifier.test(End::Highest, span), AddTo::Pool);
            Some(Step::Explode(if once { explode.once_each(span) } else { explode }))
        }
        Name::Implode => Some(Step::Implode { test: modifier.test(End::Lowest, span), subtracts }),
        Name::Reroll { toward, once } => Some(Step::Reroll(Reroll::new(modifier.test(toward, span), once))),
        _ => None,
    }));

    for modifier in modifiers {
        let number = modifier.number.unwrap_or_default();
        match modifier.name {
            Name::Select(choice) => steps.push(select(choice, number)),
            // As two drops it has exact odds at any size, and can be translated.
            Name::Middle if let Some(left) = dice_left(rolled, &steps) => {
                let spare = (left - number).max(0);
                let drops = [(End::Lowest, spare / 2), (End::Highest, spare - spare / 2)];
                let drops = drops.into_iter().filter(|(_, count)| *count > 0);
                steps.extend(drops.map(|(end, count)| select(Choice::Drop(end), count)));
            }
            Name::Middle => steps.push(Step::KeepMiddle(number.try_into().unwrap_or(usize::MAX))),
            _ => {}
        }
    }
    Ok((rolled, steps))
}

/// The last stage. A first count and its failures take the form that other dialects have.
pub(super) fn counting(modifiers: &[Modifier], span: Span) -> Vec<Step> {
    let mut successes = Vec::new();
    for (index, modifier) in modifiers.iter().enumerate() {
        let Name::Target(end) = modifier.name else { continue };
        let double = modifiers.get(index + 1).filter(|next| next.name == Name::Double);
        successes.push(modifier.test(end, span));
        successes.extend(double.map(|double| if double.number.is_some() { double } else { modifier }.test(end, span)));
    }
    let mut successes = successes.into_iter();
    let mut steps = Vec::from_iter(successes.next().map(Step::Count));
    steps.extend(successes.map(|test| Step::Score(test, 1)));

    for modifier in modifiers.iter().filter(|modifier| modifier.name == Name::Failures) {
        let test = modifier.test(End::Lowest, span);
        steps.push(if let [Step::Count(_)] = steps[..] {
            Step::Deduct(test, Deduction::OneLess)
        } else {
            Step::Score(test, -1)
        });
    }
    steps.extend(cancels(modifiers).then_some(Step::Spare { by: 10, spared: 1 }));
    let botches = modifiers.iter().filter(|modifier| modifier.name == Name::Botches);
    let report = |test| Step::Report(Box::new(Report { test, least: 0, message: "tally-botches" }));
    steps.extend(botches.map(|modifier| report(modifier.test(End::Lowest, span))));
    steps
}

/// Whether a `c` follows an `f` that takes 1s away.
pub(super) fn cancels(modifiers: &[Modifier]) -> bool {
    let takes_ones = |modifier: &&Modifier| modifier.name == Name::Failures && modifier.number > Some(0);
    modifiers.iter().skip_while(|modifier| !takes_ones(modifier)).any(|modifier| modifier.name == Name::Cancel)
}
