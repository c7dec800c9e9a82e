//! The one walk over a tree, which writes what it can and lists all that it cannot.

use std::collections::HashSet;

use super::Target;
use super::habits::{Habits, Reason, Spelled};
use super::set::Held;
use super::written::{Level, Sign, Written};
use super::{Declined, Obstacle, Translation};

use crate::span::Span;
use crate::tree::{Challenge, Expr, ExprKind, Instruction, Program, Reference, Repeat, Takes};
use crate::words::{Phrase, phrase};

/// The most characters of notation that a message quotes.
const EXCERPT: usize = 80;

/// The roll to write.
#[derive(Clone, Copy)]
pub(crate) struct Original<'a> {
    pub program: &'a Program,
    pub notation: &'a str,
    pub has_comment: bool,
    /// That of its own dialect.
    pub writer: &'a dyn Target,
    /// Its dialect is the target.
    pub is_in_target: bool,
}

pub(crate) fn write(roll: Original<'_>, target: &dyn Target) -> Result<Translation, Declined> {
    let instructions = &roll.program.instructions;
    let habits = target.habits();
    let repeats = instructions.iter().any(|instruction| matches!(instruction.value.kind, ExprKind::Repeat(_)));
    let separator = habits.separator.filter(|_| !(repeats && habits.repeats_alone));
    let mut writer = Writer {
        roll,
        target,
        habits,
        is_one_command: separator.is_some(),
        earlier: Vec::new(),
        current: Current::default(),
        obstacles: Vec::new(),
        notices: Vec::new(),
        said: HashSet::new(),
    };
    if roll.has_comment {
        writer.notice("left-out");
    }
    let texts: Vec<_> = instructions.iter().map(|instruction| writer.instruction(instruction)).collect();
    writer.check_texts();
    if !writer.obstacles.is_empty() {
        return Err(Declined(writer.obstacles));
    }
    let expressions = separator.map_or_else(|| texts.clone(), |separator| vec![texts.join(separator)]);
    Ok(Translation::new(target, expressions, writer.notices))
}

pub(crate) fn excerpt(notation: &str) -> String {
    let notation = notation.trim();
    notation
        .char_indices()
        .nth(EXCERPT)
        .map_or_else(|| notation.to_owned(), |(end, _)| format!("{}…", &notation[..end]))
}

pub(crate) struct Writer<'a> {
    pub roll: Original<'a>,
    pub target: &'a dyn Target,
    pub habits: Habits,
    is_one_command: bool,
    pub earlier: Vec<Earlier>,
    pub current: Current,
    obstacles: Vec<Obstacle>,
    notices: Vec<Phrase>,
    /// What is listed already, with the notation that it is about.
    said: HashSet<(Reason, String)>,
}

/// An instruction that has been written.
pub(crate) struct Earlier {
    denominator: Option<u64>,
    /// Its dice, if it is one set and their sum.
    pub dice: Option<Held>,
    pub has_text: bool,
    shows_sets: bool,
}

/// What is known at one place in an instruction.
#[derive(Default)]
pub(crate) struct Current {
    /// The set that is the whole instruction, if one is.
    pub lone_set: Option<Span>,
    /// The dice that `@` takes, where all targets agree on which they are.
    pub latest: Option<Held>,
    /// How many sets and references have been written.
    pub sets: usize,
    pub in_rounding: bool,
    pub in_branch: bool,
    in_repeat: bool,
    pub has_text: bool,
    /// The target gives sets of equal dice as a text, and not their number.
    pub shows_sets: bool,
}

impl Writer<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Written {
        if has_label(expr, self.roll.notation) {
            self.notice("left-out");
        }
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number(number) => self.number(*number, span),
            ExprKind::Pool(pool) => self.pool(pool),
            ExprKind::Pooled(group) => self.pooled(group, span),
            ExprKind::Chain(first, links) => self.chain(first, links, None),
            ExprKind::Call(function, arguments) => self.call(*function, arguments, span),
            ExprKind::Inline(inner) => self.expression(inner),
            ExprKind::Formula(inner) => match self.expression(inner) {
                written if written.rolls && self.current.in_repeat => self.decline(span, Reason::Lacks("shared-dice")),
                written => written,
            },
            ExprKind::Reference(reference) => self.reference(*reference, span),
            ExprKind::Subject => self.decline(span, Reason::Lacks("subject")),
            ExprKind::Picks(picks) => self.picks(picks, span),
            ExprKind::Sentence(parts) => self.sentence(parts, span),
            ExprKind::If(branch) => self.branch(branch, span),
            ExprKind::Switch(switch) => self.switch(switch, span),
            ExprKind::Repeat(_) => self.decline(span, Reason::Lacks("inner-repeat")),
        }
    }

    /// An expression that something else works on.
    pub fn operand(&mut self, expr: &Expr) -> Written {
        let written = self.expression(expr);
        if written.level == Level::Branch { self.decline(expr.span, Reason::Lacks("inner-branch")) } else { written }
    }

    /// Whether the roll is held to what its own library writes for this target.
    pub fn follows_manual(&self) -> bool {
        self.roll.writer.habits().translated_by_its_library.contains(&self.target.name())
    }

    /// Whether the roll's dialect has a library that translates, whose words and habits a translation keeps.
    pub fn has_library(&self) -> bool {
        !self.roll.writer.habits().translated_by_its_library.is_empty()
    }

    pub fn decline(&mut self, span: Span, reason: Reason) -> Written {
        // A part that the notation only implies has no text of its own.
        let notation = self.roll.notation;
        self.decline_text(if span.is_empty() { notation } else { span.of(notation) }, reason);
        Written::declined()
    }

    pub fn decline_text(&mut self, construct: &str, reason: Reason) {
        if self.said.insert((reason, excerpt(construct))) {
            self.obstacles.push(Obstacle::new(construct, reason.phrase(self.target.title())));
        }
    }

    pub fn or_decline(&mut self, written: Spelled<Written>, span: Span) -> Written {
        written.unwrap_or_else(|reason| self.decline(span, reason))
    }

    pub fn notice(&mut self, id: &'static str) {
        self.notice_about(id, "", |phrase| phrase);
    }

    pub fn notice_about(&mut self, id: &'static str, construct: &str, complete: impl FnOnce(Phrase) -> Phrase) {
        if self.said.insert((Reason::Differs(id), excerpt(construct))) {
            let target = self.target.title();
            let construct = excerpt(construct);
            self.notices.push(complete(phrase!(format!("translate-{id}"), target, construct)));
        }
    }

    fn instruction(&mut self, instruction: &Instruction) -> String {
        let value = &instruction.value;
        let finish = instruction.finish;
        let lone_set = if let ExprKind::Pool(pool) = &value.kind { Some(pool.span) } else { None };
        self.current = Current { lone_set, ..Current::default() };
        if instruction.hidden {
            self.decline(value.span, Reason::Lacks("hidden"));
        }
        let repeat = if let ExprKind::Repeat(repeat) = &value.kind { Some(repeat) } else { None };
        self.current.in_repeat = repeat.is_some();
        let mut written = Written::declined();
        for body in repeat.map_or(std::slice::from_ref(value), |repeat| &repeat.body) {
            written = self.finished(body, finish);
        }
        let dice = self.current.latest.filter(|dice| lone_set.is_some() && !dice.counted);
        self.current.in_repeat = false;
        if let Some(challenge) = &instruction.challenge {
            written = self.verdict(&written, challenge);
        }
        if let Some(repeat) = repeat {
            written = self.repeat(&written, repeat, value.span);
        }
        let Current { has_text, shows_sets, .. } = self.current;
        self.earlier.push(Earlier { denominator: written.denominator, dice, has_text, shows_sets });
        written.text
    }

    fn verdict(&mut self, value: &Written, challenge: &Challenge) -> Written {
        let thresholds = challenge.thresholds.iter();
        let thresholds: Vec<_> = thresholds.map(|test| (test.comparison, self.operand(&test.value))).collect();
        let text = match self.target.verdict(&value.text, &thresholds) {
            Ok(_) if !challenge.criticals.is_empty() => Err(Reason::Lacks("mark")),
            text => text,
        };
        self.or_decline(text.map(|text| Written { text, ..value.clone() }), challenge.span)
    }

    fn repeat(&mut self, body: &Written, repeat: &Repeat, span: Span) -> Written {
        let times = self.amount(&repeat.times);
        let text = match self.target.repeat(&body.text, &times) {
            Ok(_) if repeat.summed || repeat.body.len() != 1 => Err(Reason::Lacks("such-repeat")),
            text => text,
        };
        if self.current.has_text {
            self.notice_layout();
        }
        self.or_decline(text.map(Written::atom), span)
    }

    fn reference(&mut self, reference: Reference, span: Span) -> Written {
        // Targets disagree on whether a reference becomes the latest set.
        self.current.latest = None;
        self.current.sets += 1;
        let earlier = self.earlier.get(reference.instruction);
        self.current.has_text |= earlier.is_some_and(|earlier| earlier.has_text);
        let written = match (earlier, self.target.reference(reference.instruction)) {
            (_, Err(reason)) => Err(reason),
            _ if matches!(reference.takes, Takes::Item(_)) => Err(Reason::Lacks("item")),
            (Some(earlier), _) if earlier.shows_sets => Err(Reason::Differs("sets")),
            (Some(earlier), Ok(text)) if self.is_one_command => {
                Ok(Written { denominator: earlier.denominator, sign: Sign::Any, ..Written::atom(text) })
            }
            _ => Err(Reason::Lacks("reference")),
        };
        self.or_decline(written, span)
    }
}

/// The tree holds no labels, but an expression's span takes them in, around its own parts.
fn has_label(expr: &Expr, notation: &str) -> bool {
    let start = Span::new(expr.span.start, expr.span.start);
    let inner = match &expr.kind {
        ExprKind::Pool(pool) => pool.span,
        ExprKind::Inline(inner) => inner.span,
        ExprKind::Number(_) => start,
        ExprKind::Reference(reference) if reference.takes == Takes::Result => start,
        ExprKind::Chain(..) | ExprKind::Call(..) => {
            expr.operands().map(|operand| operand.span).reduce(Span::to).unwrap_or(start)
        }
        ExprKind::Pooled(_) | ExprKind::Formula(_) => {
            let text = expr.span.of(notation);
            return text.starts_with('[') && !text.starts_with("[[") || text.ends_with(']') && !text.ends_with("]]");
        }
        _ => return false,
    };
    let around = [Span::new(expr.span.start, inner.start), Span::new(inner.end, expr.span.end)];
    around.iter().any(|span| span.of(notation).replace("[[", "").contains('['))
}
