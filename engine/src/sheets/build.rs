//! From a request to the roll that it asks for.

use super::addressing::after_the_name;
use super::criticals::Criticals;
use super::draft::Draft;
use super::mentions::Mode;
use super::names::{self, Kind};
use super::template::{named, names_of};
use super::{Character, Result, SavedDie, SheetCommand, SheetRoll, Statistic, Subject, notation, write_number};
use crate::dialects::dicelette;
use crate::dialects::kit::cursor::append_comment;
use crate::span::Span;
use crate::text::{Advantage, plain_text, with_or_without_full_stop, without_full_stop};
use crate::tree::End;
use crate::words::{Phrase, phrase};

/// What a request rolls, before its options.
struct Picked<'a> {
    text: &'a str,
    name: Option<&'a str>,
    /// What `$` stands for.
    chosen: Option<&'a Statistic>,
    criticals: Criticals,
}

/// What a text asks for that starts with a name on the sheet.
#[derive(Debug, PartialEq)]
pub enum Called {
    /// A statistic or a saved die.
    Roll(SheetCommand),
    /// A counter, by its whole name, and what follows that.
    Counter(String, String),
}

impl<'a> Character<'a> {
    /// What a text such as `stealth +2 adv` asks for, if anything. Where it may be `short`, a name's first letters will do.
    pub fn called(&self, text: &str, short: bool) -> Result<Option<Called>> {
        let dice = self.saved_dice();
        let statistics = names_of(&self.template.statistics);
        let names: Vec<_> = dice.iter().map(|die| die.name.as_str()).chain(statistics).collect();
        // As in `san -1d6`, which is no other bot's command.
        let has_an_amount = text.split_once(['+', '-', '−']).is_some_and(|(_, amount)| {
            amount.trim_start().trim_start_matches(['d', '=']).starts_with(|c: char| c.is_ascii_digit())
        });
        let Some((length, index)) = names::at_start(text, &names, short || has_an_amount)? else { return Ok(None) };
        let (name, rest) = (names[index], without_full_stop(&text[length..]));
        if plain_text(rest).starts_with(|c: char| !c.is_whitespace() && !"+-=<>#".contains(c)) {
            return Ok(None);
        }
        let is_a_die = index < dice.len();
        if !is_a_die && self.sheet.and_then(|sheet| sheet.level(name)?.max).is_some() {
            return Ok(Some(Called::Counter(name.to_owned(), rest.trim().to_owned())));
        }
        // It is the label of other dice, or no command of ours.
        if rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        let mut request = SheetCommand::parse(if is_a_die { Subject::SavedDie } else { Subject::Statistic }, rest)?;
        request.name = Some(format!("{name} {}", request.name.unwrap_or_default()));
        Ok(Some(Called::Roll(request)))
    }

    /// The text to type and its name, if what a request rolls is a game.
    pub(crate) fn game_of(&self, request: &SheetCommand) -> Result<Option<(String, Option<&'a str>)>> {
        let (picked, more) = self.picked(request)?;
        let game = self.template.game_in(picked.text);
        Ok(game.map(|game| (self.game_roll(game, picked.chosen, request, &more), picked.name)))
    }

    /// What a request rolls, and the words that it has after the names of that and of the sheet.
    fn picked(&self, request: &SheetCommand) -> Result<(Picked<'a>, String)> {
        let dice = self.saved_dice();
        let names = match request.subject {
            Subject::Statistic => names_of(&self.template.statistics),
            Subject::SavedDie => dice.iter().map(|die| die.name.as_str()).collect(),
        };
        let (mut name, mut more) = (given(&request.name), "");
        if let Some(typed) = name.filter(|typed| names::find(typed, &names).is_err()) {
            match names::at_start(typed, &names, true).unwrap_or_default() {
                Some((length, index)) if typed[length..].starts_with(' ') => {
                    (name, more) = (Some(names[index]), &typed[length..])
                }
                _ if advantage_of(typed).is_some() => (name, more) = (None, typed),
                _ => {}
            }
        }
        let picked = match request.subject {
            Subject::Statistic => self.standard_roll(name)?,
            Subject::SavedDie => self.saved_die(name)?,
        };
        let address = given(&request.character).and_then(|words| words.strip_prefix('@'));
        let after = address.map_or("", |words| after_the_name(words, self.name()));
        Ok((picked, [more.trim(), after].join(" ").trim().to_owned()))
    }

    /// Builds the roll of a request. [`choose`](super::choose) finds the sheet of its `character`.
    pub fn build(&self, request: &SheetCommand) -> Result<SheetRoll> {
        let (subject, more) = self.picked(request)?;
        let mut request = request.clone();
        let mut more = Some(more);
        let texts = [&mut more, &mut request.expression, &mut request.threshold, &mut request.opposition];
        let advantage: Vec<_> = texts.into_iter().flatten().flat_map(take_advantage).collect();
        let filled = self.filled(subject.text, Mode::Dice, subject.chosen)?;
        let expression = given(&request.expression)
            .map(|text| with_or_without_full_stop(text, |text| self.expression(text, subject.chosen)))
            .transpose()?;
        let (mut draft, bonus) = self.with_expression(&filled.notation, expression.as_deref())?;
        let mut notices = Vec::new();
        if let Some(typed) = given(&request.threshold) {
            match with_or_without_full_stop(typed, |typed| self.threshold(typed, &draft, subject.chosen))? {
                Some(test) => draft = draft.with_test(&test)?,
                None => notices.push(phrase!("sheet-threshold-ignored", text = names::quoted(typed))),
            }
        }
        if let Some(bonus) = bonus {
            draft = draft.with_bonus(&format!("+{bonus}"))?;
        }
        // Together they cancel.
        if let Some(&is_better) = advantage.first().filter(|first| advantage.iter().all(|each| each == *first)) {
            draft = draft.with_advantage(is_better)?;
        }
        let text = notation::bare(draft.text(), &self.limits)?;
        if let Some(typed) = given(&request.opposition) {
            match with_or_without_full_stop(typed, |typed| self.threshold(typed, &draft, subject.chosen))?
                .filter(|_| draft.sign().is_some())
            {
                Some(opposition) => draft = draft.with_opposition(&opposition)?,
                None => notices.push(phrase!("sheet-opposition-ignored", text = names::quoted(typed))),
            }
        }
        let mut roll = draft.roll;
        append_comment(&mut roll.comment, notation::comment_words(&filled.comment));
        append_comment(&mut roll.comment, given(&more).unwrap_or_default());
        append_comment(&mut roll.comment, given(&request.comment).unwrap_or_default());
        let built = SheetRoll { text, name: subject.name.map(str::to_owned), notices, ..SheetRoll::from(roll) };
        self.with_criticals(built, subject.criticals, subject.chosen, |_| true)
    }

    /// The dice that the player can roll: the sheet's, then those of the template that it does not replace.
    pub fn saved_dice(&self) -> Vec<&'a SavedDie> {
        let own = self.sheet.map_or(&[][..], |sheet| &sheet.dice);
        let shared = &self.template.dice;
        let is_left_blank = |die: &SavedDie| die.text.is_empty() && named(shared, &die.name).is_some();
        let mut dice: Vec<_> = own.iter().filter(|die| !is_left_blank(die)).collect();
        let replaced: Vec<_> = dice.iter().map(|die| names::fold(&die.name)).collect();
        dice.extend(shared.iter().filter(|die| !replaced.contains(&names::fold(&die.name))));
        dice
    }

    fn standard_roll(&self, typed: Option<&str>) -> Result<Picked<'a>> {
        let chosen = typed.map(|typed| self.chosen(typed)).transpose();
        let text = self.template.roll.as_deref().ok_or_else(|| match &chosen {
            Ok(Some(chosen)) => phrase!("sheet-no-roll-for", name = names::quoted(&chosen.name)),
            _ => phrase!("sheet-no-roll"),
        })?;
        let chosen = chosen?;
        if chosen.is_none() && self.needs_chosen(text, Mode::Dice) {
            let names = names::listed(self.choices().map(|statistic| &statistic.name));
            return Err(phrase!("sheet-which-statistic", names));
        }
        Ok(Picked { text, name: chosen.map(|statistic| statistic.name.as_str()), chosen, criticals: Criticals::All })
    }

    fn choices(&self) -> impl Iterator<Item = &'a Statistic> + use<'a> {
        self.template.statistics.iter().filter(|statistic| !statistic.excluded)
    }

    /// An excluded statistic is refused by name, but does not stand in the way of another's beginning.
    fn chosen(&self, typed: &str) -> Result<&'a Statistic> {
        let (choices, all): (Vec<_>, _) = (self.choices().collect(), &self.template.statistics);
        let names: Vec<_> = choices.iter().map(|statistic| statistic.name.as_str()).collect();
        let statistic = match (named(all, typed), names::find_as(Kind::Statistic, typed, &names)) {
            (Some(equal), _) => equal,
            (None, Ok(index)) => choices[index],
            (None, Err(refusal)) => &all[names::find_as(Kind::Statistic, typed, &names_of(all)).or(Err(refusal))?],
        };
        if statistic.excluded { Err(phrase!("sheet-excluded", name = &statistic.name)) } else { Ok(statistic) }
    }

    fn saved_die(&self, typed: Option<&str>) -> Result<Picked<'a>> {
        let dice = self.saved_dice();
        let names: Vec<_> = dice.iter().map(|die| die.name.as_str()).collect();
        let die = match typed {
            Some(typed) => dice[names::find_as(Kind::Die, typed, &names)?],
            None if dice.is_empty() => return Err(phrase!("sheet-no-dice")),
            None => return Err(phrase!("sheet-which-die", names = names::listed(names))),
        };
        if die.text.is_empty() {
            return Err(phrase!("sheet-die-blank", name = &die.name));
        }
        let chosen = self.statistic_of(die)?;
        Ok(Picked { text: &die.text, name: Some(&die.name), chosen, criticals: Criticals::OfSavedDice })
    }

    /// The statistic in parentheses in a die's name, which must be there if the die has a `$`.
    pub(super) fn statistic_of(&self, die: &SavedDie) -> Result<Option<&'a Statistic>> {
        let after = |sign: char| die.name.match_indices(sign).map(|(at, _)| at);
        let mut enclosed = after('(').flat_map(|open| after(')').map(move |close| Span::new(open + 1, close)));
        let folded: Vec<_> = self.template.statistics.iter().map(|statistic| names::fold(&statistic.name)).collect();
        let found = enclosed.find_map(|span| {
            let wanted = names::fold(span.of(&die.name));
            self.template.statistics.iter().zip(&folded).find(|(_, name)| **name == wanted)
        });
        match found {
            None if self.needs_chosen(&die.text, Mode::Dice) => {
                Err(phrase!("sheet-die-no-statistic", name = &die.name))
            }
            found => Ok(found.map(|(statistic, _)| statistic)),
        }
    }

    /// An option with its statistics and formulas replaced.
    pub(super) fn option(&self, text: &str, chosen: Option<&Statistic>) -> Result<String> {
        notation::work_out_formulas(&self.filled(text, Mode::Value, chosen)?.whole(), &self.limits)
    }

    /// The expression as one number or, if it has dice, as it is; either way with no leading `+`.
    fn expression(&self, typed: &str, chosen: Option<&Statistic>) -> Result<String> {
        let in_option = |problem: Phrase| phrase!("sheet-in-expression", problem);
        let text = self.option(typed, chosen).map_err(in_option)?;
        let read = notation::read_any(&text, &[dicelette::SUM, dicelette::FORMULA], &self.limits).map_err(in_option)?;
        Ok(match notation::constant(&read).map_err(in_option)? {
            Some(number) => write_number(number),
            None => {
                notation::read(&text, dicelette::SUM, &self.limits).map_err(in_option)?;
                notation::tidy(&text).trim_start_matches('+').to_owned()
            }
        })
    }

    /// It gives the expression back if the roll has no slot for it.
    fn with_expression<'e>(&self, text: &str, expression: Option<&'e str>) -> Result<(Draft<'_>, Option<&'e str>)> {
        let mut slots = notation::braced(text, dicelette::is_exp);
        // The reader refuses `1d20{exp}`, where replacement would change the die's sides.
        slots.retain(|slot| !notation::touches_digit(text, *slot));
        let default = |slot: Span| text[slot.start..slot.end - 1].split_once("||").map_or("1", |(_, value)| value);
        let filled = |slot: Span| as_one_value(expression.unwrap_or(default(slot).trim()), text, slot);
        let edits: Vec<_> = slots.iter().map(|slot| (*slot, filled(*slot))).collect();
        let text = notation::work_out_formulas(&notation::splice(text, &edits, &self.limits)?, &self.limits)?;
        Ok((Draft::read(&text, &self.limits)?, expression.filter(|expression| slots.is_empty() && *expression != "0")))
    }

    /// A threshold or an opposition with its own sign, else with that of the roll's test, else nothing.
    fn threshold(&self, typed: &str, draft: &Draft<'_>, chosen: Option<&Statistic>) -> Result<Option<String>> {
        let in_option = |problem: Phrase| phrase!("sheet-in-threshold", typed = names::quoted(typed), problem);
        let plain = plain_text(typed);
        let (sign, value) = notation::split_sign(plain.trim());
        let Some(sign) = Some(sign).filter(|sign| !sign.is_empty()).or(draft.sign()) else { return Ok(None) };
        let value = self.option(value, chosen).map_err(in_option)?;
        notation::read(&value, dicelette::SUM, &self.limits).map_err(in_option)?;
        Ok(Some(format!("{sign}{value}")))
    }
}

/// An expression for a slot, in parentheses where the arithmetic around that would part it.
fn as_one_value(expression: &str, text: &str, slot: Span) -> String {
    let (before, after) = (text[..slot.start].trim_end(), text[slot.end..].trim_start());
    let is_negative = expression.starts_with('-');
    let is_compound = expression.get(1..).is_some_and(|rest| rest.contains(['+', '-', '*', '/', '%', '^']));
    let is_a_count = after.starts_with(['d', 'D']) || before.ends_with(['d', 'D']);
    let binds = is_a_count || before.ends_with(['-', '*', '/', '%', '^']) || after.starts_with(['*', '/', '%', '^']);
    let is_parted = (is_compound && binds) || (is_negative && notation::parts_from_minus(text, slot));
    if is_parted { format!("({expression})") } else { expression.to_owned() }
}

/// Whether a word asks for the better of two dice, or for the worse.
fn advantage_of(word: &str) -> Option<bool> {
    let word = without_full_stop(word);
    Advantage::kept_by(word).or_else(|| Advantage::kept_by_long_word(word)).map(|keeps| keeps == End::Highest)
}

/// Takes those words out of a text.
fn take_advantage(text: &mut String) -> Vec<bool> {
    let found: Vec<_> = text.split(' ').filter_map(advantage_of).collect();
    *text = text.split(' ').filter(|word| advantage_of(word).is_none()).collect::<Vec<_>>().join(" ");
    found
}

/// An option's text, unless it is blank.
fn given(option: &Option<String>) -> Option<&str> {
    option.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
