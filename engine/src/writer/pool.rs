//! Pools: where their dice come from, and their text once a target has spelled each part.

use super::habits::{Reason, Spelled};
use super::set::{Die, Held, Modifier, Origin, Set};
use super::walk::Writer;
use super::written::{Sign, Written, common_denominator};
use crate::draw::Faces;
use crate::span::Span;
use crate::tree::{Choice, Dice, Expr, ExprKind, Operator, Pool, Pooled, Sides, Source, Step, Test, Total};

impl Writer<'_> {
    pub fn pool(&mut self, pool: &Pool) -> Written {
        if let (Source::Dice(dice), [], Total::Sum) = (&pool.source, &pool.steps[..], &pool.total)
            && let (Some(0), Sides::UpTo(sides)) = (dice.count.whole_literal(), &dice.sides)
            && sides.whole_literal() >= Some(0)
        {
            return Written::whole(0);
        }
        let mut set = self.origin(&pool.source, pool.span).unwrap_or_else(|reason| {
            self.decline(pool.span, reason);
            // The modifiers may have obstacles of their own.
            let dice = Origin::Dice { count: Written::declined(), sides: Die::UpTo(Written::declined()) };
            Set::new(dice, Held { faces: Some(Faces::D20), altered: true, ..Held::of(u32::MAX.into()) })
        });
        set.is_whole_instruction = self.current.lone_set == Some(pool.span);
        self.lower(&mut set, &pool.steps, &pool.total, pool.span);
        self.set(set, pool.span)
    }

    /// A group of one member, whose steps reach the dice inside.
    pub fn pooled(&mut self, group: &Pooled, span: Span) -> Written {
        let counts = &group.counts_with_arithmetic;
        if let Some((pool, bonus)) = set_and_bonus(&group.member) {
            let is_one_die = group.steps.is_empty() && !counts.is_empty() && keeps_one_die(pool);
            if is_one_die {
                let set = Set::new(Origin::Members(vec![self.operand(&group.member)]), Held::of(1));
                return self.with_steps(set, counts, span);
            }
            if (bonus == 0 || !counts.is_empty())
                && let Some(counts) = counts.iter().map(|step| less_bonus(step, bonus)).collect::<Option<Vec<_>>>()
            {
                let steps = [&pool.steps[..], &group.steps, &counts].concat();
                return self.pool(&Pool::new(pool.source.clone(), steps, span));
            }
        }
        let member = self.operand(&group.member);
        let only_selects = counts.is_empty() && matches!(group.steps[..], [Step::Select(_)]);
        if !only_selects || !member.rolls || !is_sum_of_plain_dice(&group.member) {
            return self.decline(span, Reason::Lacks("pooled"));
        }
        self.with_steps(Set::new(Origin::Pooled(member), Held::default()), &group.steps, span)
    }

    pub fn set(&mut self, mut set: Set, span: Span) -> Written {
        set.follows_manual = self.follows_manual();
        self.current.latest = Some(set.end());
        self.current.sets += 1;
        if !set.follows_manual
            && let Some(written) = self.paraphrase(&mut set, span)
        {
            return written;
        }
        let arranged = self.target.arrange(&mut set);
        let source = self.target.source(&set).map_err(|reason| self.decline(span, reason)).ok();
        let modifiers: Vec<_> = (0..set.modifiers.len()).map(|index| self.modifier(&set, index, span)).collect();
        let (Some(source), Some(modifiers)) = (source, modifiers.into_iter().collect()) else {
            return Written::declined();
        };
        for notice in self.target.notices(&set) {
            self.current.shows_sets |= notice == "shows-sets";
            self.notice(notice);
        }
        let assembled = arranged.and_then(|()| self.target.assemble(&set, source, modifiers));
        let (rolls, denominator) = match &set.origin {
            Origin::Members(members) => (members.iter().any(|member| member.rolls), common_denominator(members)),
            Origin::Pooled(sum) => (true, sum.denominator),
            _ => (true, Some(1)),
        };
        let denominator = if set.end().counted { Some(1) } else { denominator };
        let sign = sign_of(&set);
        self.or_decline(assembled.map(|(text, level)| Written { text, level, denominator, sign, rolls }), span)
    }

    fn with_steps(&mut self, mut set: Set, steps: &[Step], span: Span) -> Written {
        self.lower(&mut set, steps, &Total::Sum, span);
        self.set(set, span)
    }

    fn modifier(&mut self, set: &Set, index: usize, span: Span) -> Option<String> {
        let spelled = self.target.modifier_of(set, index).and_then(|text| match set.modifiers.get(index) {
            Some(Modifier::Select(selection))
                if selection.may_run_short(set.before(index))
                    && selection.is_strict != self.target.refuses_excess(set, selection.choice) =>
            {
                Err(Reason::Differs("excess"))
            }
            _ => Ok(text),
        });
        let reason = match spelled {
            Ok(text) => return Some(text),
            Err(reason) => reason,
        };
        // A step has no span, but tilttek's can be spelled again. Any other is named by its pool.
        let is_rolled_cap = matches!(set.modifiers.get(index), Some(Modifier::Explode(explosion))
            if explosion.cap.as_ref().is_some_and(|cap| cap.literal().is_none()));
        match self.roll.writer.modifier_of(set, index).ok().filter(|_| self.has_library() && !is_rolled_cap) {
            Some(construct) => self.decline_text(&construct, reason),
            None => drop(self.decline(span, reason)),
        }
        None
    }

    fn origin(&mut self, source: &Source, span: Span) -> Spelled<Set> {
        let (origin, dice) = match source {
            Source::Dice(dice) => return self.dice(dice),
            Source::Totals(members) => return self.members(members, span),
            Source::Members(_) => return Err(Reason::Lacks("pooled")),
            Source::Latest => (Origin::Latest, self.current.latest),
            Source::Copy(Expr { kind: ExprKind::Reference(reference), .. }) => self.dice_of(reference.instruction),
            Source::Earlier(gather) => match gather.instructions[..] {
                [only] if !gather.absorbs => self.dice_of(only),
                _ => (Origin::Latest, None),
            },
            Source::Copy(_) => (Origin::Latest, None),
        };
        let dice = dice.filter(|dice| !dice.parted && !dice.fractional).ok_or(origin.lacking())?;
        Ok(Set::new(origin, Held { is_exact: false, counted: false, ..dice }))
    }

    fn dice_of(&self, instruction: usize) -> (Origin, Option<Held>) {
        (Origin::Earlier(instruction), self.earlier.get(instruction).and_then(|earlier| earlier.dice))
    }

    fn dice(&mut self, dice: &Dice) -> Spelled<Set> {
        let count = self.amount(&dice.count);
        let sides = match &dice.sides {
            Sides::UpTo(sides) => Die::UpTo(self.amount(sides)),
            Sides::Fixed(faces) if faces.lowest() == 1 => Die::UpTo(Written::whole(faces.highest())),
            Sides::Fixed(faces) => Die::Other(*faces),
        };
        let start = match dice.count.whole_literal() {
            Some(count) => Held::of(u64::try_from(count).map_err(|_| Reason::Lacks("computed"))?),
            None if count.sign == Sign::Positive => Held { least: 1, ..Held::default() },
            None if dice.at_least_one == self.habits.needs_a_die => Held::default(),
            None if self.follows_manual() => return Err(Reason::Differs("manual")),
            None => return Err(Reason::Differs("no-dice")),
        };
        let mut set = Set::new(Origin::Dice { count, sides }, Held { faces: dice.sides.known(), ..start });
        set.modifiers.extend(dice.distinct.then_some(Modifier::Unique { when: None, once: false }));
        Ok(set)
    }

    fn members(&mut self, members: &[Expr], span: Span) -> Spelled<Set> {
        let mut written = Vec::new();
        for member in members {
            self.current.latest = None;
            written.push(self.operand(member));
        }
        // The manual writes listed values for its four targets, and none of tilttek's groups.
        if self.follows_manual() && span.of(self.roll.notation).starts_with('{') {
            return Err(Reason::Differs("manual"));
        }
        if members.is_empty() {
            return Err(Reason::Lacks("group"));
        }
        let fractional = !written.iter().all(Written::is_whole);
        Ok(Set::new(Origin::Members(written), Held { fractional, ..Held::of(members.len() as u64) }))
    }
}

fn sign_of(set: &Set) -> Sign {
    let may_go_below_zero = |modifier: &Modifier| {
        matches!(
            modifier,
            Modifier::Failures(_) | Modifier::Transform(_) | Modifier::AtLeast(..0) | Modifier::AtMost(..0)
        )
    };
    let dice = set.end();
    let is_plain = matches!(set.origin, Origin::Dice { sides: Die::UpTo(_), .. });
    match &set.origin {
        _ if set.modifiers.iter().any(may_go_below_zero) => Sign::Any,
        _ if is_plain && dice.least > 0 && !dice.altered && !dice.counted => Sign::Positive,
        _ if is_plain => Sign::NeverNegative,
        _ if set.follows_manual => Sign::Any,
        _ if dice.counted || dice.faces.is_some_and(|faces| faces.lowest() >= 0 && !dice.altered) => {
            Sign::NeverNegative
        }
        Origin::Members(members) if members.iter().all(Written::is_never_negative) => Sign::NeverNegative,
        _ => Sign::Any,
    }
}

/// The set and the whole number that `expr` adds up, if it is no more than that.
fn set_and_bonus(expr: &Expr) -> Option<(&Pool, i64)> {
    match &expr.kind {
        ExprKind::Pool(pool) if matches!((&pool.source, &pool.total), (Source::Dice(_), Total::Sum)) => Some((pool, 0)),
        ExprKind::Chain(first, links) => links.iter().try_fold(set_and_bonus(first)?, |(pool, bonus), link| {
            let number = link.operand.whole_literal()?;
            match link.operator {
                Operator::Add => Some((pool, bonus.checked_add(number)?)),
                Operator::Subtract => Some((pool, bonus.checked_sub(number)?)),
                _ => None,
            }
        }),
        _ => None,
    }
}

fn keeps_one_die(pool: &Pool) -> bool {
    let Source::Dice(dice) = &pool.source else { return false };
    match (dice.count.whole_literal(), &pool.steps[..]) {
        (Some(1), [] | [Step::Reroll(_)]) => true,
        (Some(1..), [Step::Select(select)] | [Step::Reroll(_) | Step::Explode(_), Step::Select(select)]) => {
            matches!(select.choice, Choice::Keep(_)) && select.count.whole_literal() == Some(1)
        }
        _ => false,
    }
}

/// The count that does to bare dice what `step` does to dice with a bonus.
fn less_bonus(step: &Step, bonus: i64) -> Option<Step> {
    let lowered = |test: &Test| match test {
        _ if bonus == 0 => Some(test.clone()),
        Test::Compare(comparison, value) => {
            Some(Test::Compare(*comparison, Expr::number(value.whole_literal()?.checked_sub(bonus)?, value.span)))
        }
        _ => None,
    };
    match step {
        Step::Count(test) => lowered(test).map(Step::Count),
        Step::Deduct(test, deduction) => lowered(test).map(|test| Step::Deduct(test, *deduction)),
        _ => None,
    }
}

/// In such a sum, it makes no difference which of two equal dice is kept.
fn is_sum_of_plain_dice(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) => true,
        ExprKind::Pool(pool) => {
            matches!((&pool.source, &pool.steps[..], &pool.total), (Source::Dice(dice), [], Total::Sum)
                if dice.count.whole_literal() > Some(0) && dice.sides.known().is_some())
        }
        ExprKind::Chain(first, links) => {
            is_sum_of_plain_dice(first)
                && links.iter().all(|link| match link.operator {
                    Operator::Add => is_sum_of_plain_dice(&link.operand),
                    operator => operator == Operator::Subtract && link.operand.literal().is_some(),
                })
        }
        _ => false,
    }
}
