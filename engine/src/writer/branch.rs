//! `if` and `switch`. tilttek judges a value and DiceParser each die, so the two agree only in part.

use super::clause::{Clause, Condition};
use super::habits::{Branch, Reason, Spelled};
use super::set::Held;
use super::walk::Writer;
use super::written::{Level, Written, common_denominator};
use crate::span::Span;
use crate::tree::{Case, Expr, ExprKind, If, Judged, Scope, Switch, Test};

const JUDGES_OTHERWISE: Reason = Reason::Differs("judges");

/// What a branch's subject is known to be.
#[derive(Clone, Copy)]
struct Subject {
    /// Its dice, if it has just one set.
    dice: Option<Held>,
    /// Its value is the sum of those dice.
    is_their_sum: bool,
    each_die: bool,
}

impl Subject {
    fn only_die(self) -> Option<Held> {
        self.dice.filter(|dice| self.is_their_sum && dice.is_plain() && dice.exactly() == Some(1))
    }

    fn condition(self, test: &Test) -> Spelled<Condition> {
        let Condition { scope, clause } = Condition::of(test, Held::default())?;
        let scope = match scope {
            _ if self.each_die && self.only_die().is_none() => return Err(JUDGES_OTHERWISE),
            None | Some(Scope::Subject) => None,
            Some(Scope::Sum) if self.is_their_sum => None,
            Some(Scope::All | Scope::Any) if self.dice.is_some_and(Held::is_plain) => scope,
            Some(_) => return Err(JUDGES_OTHERWISE),
        };
        Ok(Condition { scope, clause })
    }
}

impl Writer<'_> {
    pub fn branch(&mut self, branch: &If, span: Span) -> Written {
        let cases = std::slice::from_ref(&branch.case);
        self.cases(&branch.judged, cases, branch.otherwise.as_ref(), None, span)
    }

    pub fn switch(&mut self, switch: &Switch, span: Span) -> Written {
        // DiceParser's switch gives a text, even of numbers, so nothing can compute with it.
        self.notice_layout();
        self.current.has_text = true;
        let letter = if switch.first_only { "S^" } else { "S" };
        let written = self.cases(&switch.judged, &switch.cases, switch.otherwise.as_ref(), Some(letter), span);
        Written { level: if written.literal().is_some() { written.level } else { Level::Branch }, ..written }
    }

    fn cases(
        &mut self,
        judged: &Judged,
        cases: &[Case],
        otherwise: Option<&Expr>,
        switch: Option<&'static str>,
        span: Span,
    ) -> Written {
        let sets = self.current.sets;
        let value = self.operand(&judged.subject);
        let dice = self.current.latest.filter(|_| self.current.sets == sets + 1);
        let is_their_sum = matches!(judged.subject.kind, ExprKind::Pool(_)) && dice.is_some_and(|dice| !dice.counted);
        let subject = Subject { dice, is_their_sum, each_die: judged.each_die || switch.is_some() };

        let blocks: Vec<_> = cases.iter().map(|case| self.block(&case.then)).collect();
        let otherwise = otherwise.map(|block| self.block(block));
        let denominator = common_denominator(blocks.iter().chain(&otherwise).chain([&value]));
        self.current.latest = None;

        let cases = cases.iter().zip(blocks).map(|(case, block)| Ok((subject.condition(&case.test)?, block.text)));
        let otherwise = otherwise.map(|block| block.text);
        let mut branch = Branch { subject: value.at(Level::Atom), cases: Vec::new(), otherwise, switch };
        // A target that has no branches at all says so first.
        let spelled = self.target.branch(&branch).and(cases.collect()).and_then(|cases| {
            branch.cases = cases;
            if is_settled(&branch, subject) { self.target.branch(&branch) } else { Err(JUDGES_OTHERWISE) }
        });
        let written = spelled.map(|(text, level)| Written { level, denominator, rolls: true, ..Written::atom(text) });
        self.or_decline(written, span)
    }

    fn block(&mut self, block: &Expr) -> Written {
        // An earlier block may not have been rolled, so its dice are not the latest.
        self.current.latest = None;
        let outside = std::mem::replace(&mut self.current.in_branch, true);
        let written = self.expression(block);
        self.current.in_branch = outside;
        written
    }
}

/// When no case of a switch holds, tilttek gives the value and DiceParser an error.
fn is_settled(branch: &Branch, subject: Subject) -> bool {
    let conditions = branch.cases.iter().map(|(condition, _)| condition);
    let is_covered = |die| Clause::cover(conditions.clone().map(|condition| &condition.clause), die);
    branch.switch.is_none()
        || conditions.clone().all(|condition| condition.scope.is_none())
            && (branch.otherwise.is_some() || subject.only_die().is_some_and(is_covered))
}
