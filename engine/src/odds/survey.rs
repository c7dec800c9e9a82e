//! What a program looks at, which decides the short cuts that its odds may take.

use super::solver::is_yes_or_no;
use crate::span::Span;
use crate::tree::{
    AddTo, Aspect, Case, Explode, Expr, ExprKind, Instruction, Judged, Part, Placeholder, Program, Scope, Sides,
    Source, Step, Takes, Test, Total,
};

#[derive(Default)]
pub(super) struct Survey {
    /// One instruction uses another.
    pub has_references: bool,
    pub has_formula: bool,
    /// Something looks at dice that were rolled elsewhere, so no total can stand in for its dice.
    pub reaches_for_dice: bool,
    has_repeat: bool,
    reads_in_order: bool,
    /// Of two equal dice the earlier is preferred, and equal dice may differ in other ways.
    breaks_ties: bool,
    has_history: bool,
}

impl Survey {
    pub fn of(program: &Program) -> Self {
        let mut survey = Self::default();
        for instruction in &program.instructions {
            roots(instruction).for_each(|root| visit(root, &mut |expr| survey.note(expr)));
            if instruction.has_natural_critical() {
                survey.has_history = true;
                survey.reaches_for_dice |= !is_closed(&instruction.value);
            }
        }
        // All the runs of a repeat share a formula, which only the roller keeps track of.
        survey.reaches_for_dice |= survey.has_formula && survey.has_repeat;
        survey
    }

    /// Whether the order in which the dice of a set fall can bear on the odds.
    pub fn order_matters(&self) -> bool {
        self.reads_in_order || self.breaks_ties && self.has_history
    }

    fn note(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Reference(reference) => {
                self.has_references = true;
                self.note_listing(matches!(reference.takes, Takes::Item(_)));
            }
            ExprKind::Formula(_) => self.has_formula = true,
            ExprKind::Repeat(_) => self.has_repeat = true,
            ExprKind::Sentence(parts) => {
                self.has_references |= parts.iter().any(|part| matches!(part, Part::EarlierResults | Part::Later(..)));
                self.note_listing(parts.iter().any(|part| {
                    matches!(part, Part::DiceOf(_) | Part::Later(Placeholder::Dice(_) | Placeholder::AllDice, _))
                }));
            }
            ExprKind::Pool(pool) => {
                self.has_references |= matches!(pool.source, Source::Earlier(_));
                self.reaches_for_dice |= !matches!(pool.source, Source::Dice(_) | Source::Totals(_));
            }
            _ => {}
        }
        if let Some(judged) = judges_dice(expr) {
            self.reads_in_order |= judged.each_die;
            self.reaches_for_dice |= !is_closed(&judged.subject) || judged.subject.sets().is_empty();
        }
        let mut is_scored = false;
        for step in steps_of(expr) {
            // A die that is scored and then changed may equal another of a different score.
            self.has_history |= is_scored && !matches!(step, Step::Deduct(..) | Step::Mark(..) | Step::Sort(_));
            is_scored |= matches!(step, Step::Count(_) | Step::Deduct(..) | Step::MarkSets(_));
            self.note_step(step);
        }
        for test in tests_in(expr) {
            self.breaks_ties |= test.contains(|test| matches!(test, Test::Rank(..)));
            self.has_history |= test.contains(|test| matches!(test, Test::Of(Aspect::AsFallen, _)));
        }
    }

    fn note_listing(&mut self, lists_dice: bool) {
        self.reaches_for_dice |= lists_dice;
        self.reads_in_order |= lists_dice;
    }

    fn note_step(&mut self, step: &Step) {
        match step {
            Step::Reroll(reroll) => self.reads_in_order |= reroll.cap.is_some(),
            Step::Unique { .. } => self.reads_in_order = true,
            Step::Doubles(adds_to) => self.has_history |= *adds_to == AddTo::SameDie,
            Step::Select(_) | Step::KeepMiddle(_) | Step::Deduplicate => self.breaks_ties = true,
            Step::Join(_) => (self.has_references, self.reaches_for_dice) = (true, true),
            _ => {}
        }
        if let Some(explode) = explosion(step) {
            self.reads_in_order |= explode.cap.is_some();
            self.has_history |= explode.adds_to == AddTo::SameDie;
        }
    }
}

/// The places of the lines whose total is 1 for yes and 0 for no.
pub(super) fn comparisons(program: &Program) -> Vec<Span> {
    fn compares(expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Chain(_, links) => links.last().is_some_and(|link| is_yes_or_no(link.operator)),
            ExprKind::Inline(inner) | ExprKind::Formula(inner) => compares(inner),
            ExprKind::Pool(pool) => matches!(pool.total, Total::Holds(_)),
            _ => false,
        }
    }
    let lines = program.instructions.iter().flat_map(|instruction| match &instruction.value.kind {
        ExprKind::Repeat(repeat) => &repeat.body[..],
        _ => std::slice::from_ref(&instruction.value),
    });
    lines.filter(|line| compares(line)).map(|line| line.span).collect()
}

/// An instruction's value, and then the operands of its challenge.
pub(super) fn roots(instruction: &Instruction) -> impl Iterator<Item = &Expr> {
    let operands = instruction.challenge.iter().flat_map(|challenge| {
        let thresholds = challenge.thresholds.iter().map(|threshold| &threshold.value);
        thresholds.chain(challenge.criticals.iter().map(|rule| &rule.value))
    });
    std::iter::once(&instruction.value).chain(operands)
}

/// What a branch judges, if it looks at the dice and not just at their total.
pub(super) fn judges_dice(expr: &Expr) -> Option<&Judged> {
    let judged = match &expr.kind {
        ExprKind::If(branch) => &branch.judged,
        ExprKind::Switch(switch) => &switch.judged,
        _ => return None,
    };
    let is_of_dice =
        |test: &Test| matches!(test, Test::Rank(..) | Test::Whole(Scope::All | Scope::Any | Scope::Sum, _));
    (judged.each_die || tests_in(expr).iter().any(|test| test.contains(is_of_dice))).then_some(judged)
}

/// The expressions right inside this one.
pub(super) fn children(expr: &Expr) -> Vec<&Expr> {
    let mut found: Vec<_> = expr.operands().collect();
    match &expr.kind {
        ExprKind::Pool(pool) => {
            match &pool.source {
                Source::Dice(dice) => {
                    found.push(&dice.count);
                    if let Sides::UpTo(sides) = &dice.sides {
                        found.push(sides);
                    }
                }
                Source::Totals(members) => found.extend(members),
                Source::Members(inner) | Source::Copy(inner) => found.push(inner),
                Source::Latest | Source::Earlier(_) => {}
            }
            match &pool.total {
                Total::Sets(alike) | Total::SetsText(alike) => found.push(&alike.least),
                Total::Groups { target, .. } => found.push(target),
                Total::Sum | Total::Rolls(_) | Total::Dice(_) | Total::Holds(_) => {}
            }
        }
        ExprKind::Pooled(group) => found.push(&group.member),
        ExprKind::Inline(inner) | ExprKind::Formula(inner) => found.push(inner),
        ExprKind::Picks(picks) => found.push(&picks.count),
        ExprKind::Sentence(parts) => found.extend(parts.iter().filter_map(|part| match part {
            Part::Value(inner) | Part::DiceOf(inner) => Some(inner),
            Part::Text(_) | Part::EarlierResults | Part::Later(..) => None,
        })),
        ExprKind::If(branch) => {
            found.extend([&branch.judged.subject, &branch.case.then].into_iter().chain(&branch.otherwise))
        }
        ExprKind::Switch(switch) => {
            found.push(&switch.judged.subject);
            found.extend(blocks(&switch.cases, &switch.otherwise));
        }
        ExprKind::Repeat(repeat) => found.extend(repeat.body.iter().chain([&repeat.times])),
        ExprKind::Number(_) | ExprKind::Chain(..) | ExprKind::Call(..) | ExprKind::Reference(_) | ExprKind::Subject => {
        }
    }
    steps_of(expr).for_each(|step| add_arguments(step, &mut found));
    tests_in(expr).into_iter().for_each(|test| add_operands(test, &mut found));
    found
}

pub(super) fn tests_of(step: &Step) -> Vec<&Test> {
    match step {
        Step::Reroll(reroll) => vec![&reroll.test],
        Step::Explode(explode) => vec![&explode.test],
        Step::Cascade(cascade) => cascade
            .reroll
            .iter()
            .chain(&cascade.reroll_once)
            .chain(cascade.explode.iter().map(|explode| &explode.test))
            .collect(),
        Step::AddOne(test) | Step::Filter(test) | Step::Count(test) | Step::Deduct(test, _) | Step::Mark(_, test) => {
            vec![test]
        }
        Step::Implode { test, .. } | Step::Score(test, _) => vec![test],
        Step::Report(report) => vec![&report.test],
        Step::Rollover | Step::KeepMiddle(_) | Step::Spare { .. } => Vec::new(),
        Step::Unique { test, .. } => test.iter().collect(),
        Step::Sets(alike) | Step::MarkSets(alike) => alike.test.iter().collect(),
        Step::Transform(transform) => transform.cases.iter().map(|case| &case.test).collect(),
        Step::Doubles(_) | Step::AtLeast(_) | Step::AtMost(_) | Step::Select(_) | Step::Deduplicate => Vec::new(),
        Step::Split | Step::Join(_) | Step::Paint(_) | Step::Sort(_) => Vec::new(),
    }
}

fn visit(expr: &Expr, visitor: &mut dyn FnMut(&Expr)) {
    visitor(expr);
    children(expr).into_iter().for_each(|child| visit(child, visitor));
}

/// Whether all the dice behind an expression are rolled inside it.
fn is_closed(expr: &Expr) -> bool {
    let mut is_closed = true;
    visit(expr, &mut |expr| is_closed &= !matches!(expr.kind, ExprKind::Reference(_) | ExprKind::Subject));
    is_closed
}

fn steps_of(expr: &Expr) -> impl Iterator<Item = &Step> {
    let lists: [&[Step]; 2] = match &expr.kind {
        ExprKind::Pool(pool) => [&pool.steps, &[]],
        ExprKind::Pooled(group) => [&group.steps, &group.counts_with_arithmetic],
        _ => [&[], &[]],
    };
    lists.into_iter().flatten()
}

fn tests_in(expr: &Expr) -> Vec<&Test> {
    let mut tests: Vec<_> = steps_of(expr).flat_map(tests_of).collect();
    match &expr.kind {
        ExprKind::If(branch) => tests.push(&branch.case.test),
        ExprKind::Switch(switch) => tests.extend(switch.cases.iter().map(|case| &case.test)),
        ExprKind::Pool(pool) => match &pool.total {
            Total::Rolls(test) | Total::Dice(test) | Total::Holds(test) => tests.push(test),
            Total::Sets(alike) | Total::SetsText(alike) => tests.extend(&alike.test),
            Total::Sum | Total::Groups { .. } => {}
        },
        _ => {}
    }
    tests
}

fn explosion(step: &Step) -> Option<&Explode> {
    match step {
        Step::Explode(explode) => Some(explode),
        Step::Cascade(cascade) => cascade.explode.as_ref(),
        _ => None,
    }
}

fn blocks<'t>(cases: &'t [Case], otherwise: &'t Option<Expr>) -> impl Iterator<Item = &'t Expr> {
    cases.iter().map(|case| &case.then).chain(otherwise)
}

fn add_arguments<'t>(step: &'t Step, found: &mut Vec<&'t Expr>) {
    match step {
        Step::Reroll(reroll) => found.extend(&reroll.cap),
        Step::AtLeast(bound) | Step::AtMost(bound) => found.push(bound),
        Step::Transform(transform) => found.extend(blocks(&transform.cases, &transform.otherwise)),
        Step::Select(select) => found.push(&select.count),
        Step::Sets(alike) | Step::MarkSets(alike) => found.push(&alike.least),
        _ => found.extend(explosion(step).into_iter().flat_map(|explode| explode.cap_each.iter().chain(&explode.cap))),
    }
}

fn add_operands<'t>(test: &'t Test, found: &mut Vec<&'t Expr>) {
    match test {
        Test::Compare(_, value) => found.push(value),
        Test::Remainder { divisor, value, .. } => found.extend([&**divisor, value]),
        Test::Not(inner) | Test::Of(_, inner) | Test::Whole(_, inner) => add_operands(inner, found),
        Test::Joined(first, rest) => {
            add_operands(first, found);
            rest.iter().for_each(|(_, test)| add_operands(test, found));
        }
        Test::Between(..) | Test::Face(_) | Test::Rank(..) | Test::Success => {}
    }
}
