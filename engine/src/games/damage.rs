//! A roll that follows an attack: it is made on a hit, and doubled on a critical one.

use super::formula::{Formula, Scope, holds};
use super::modifier;
use crate::error::{Result, Unlocated};
use crate::reader::{Reader, Roll};
use crate::span::Span;
use crate::text::plain::PlainText;
use crate::tree::{Expr, ExprKind};

#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// When it is rolled.
    pub test: Option<Formula>,
    /// When it is doubled.
    pub critical: Option<Formula>,
    /// The dice are rolled twice; otherwise the total is doubled.
    pub doubles_dice: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Damage {
    pub rule: Rule,
    /// The usual roll, and the doubled one.
    pub rolls: [Roll; 2],
    /// The usual one as it was typed.
    pub text: String,
}

impl Damage {
    /// Reads the roll under `span`. An outcome shows the notation of one roll, so both of these are added to that of `modifier`.
    pub fn read(rule: &Rule, plain: &PlainText<'_>, span: Span, reader: Reader, modifier: &mut Roll) -> Result<Self> {
        let usual = modifier::read(plain, Some(span), reader)?;
        let doubled = match rule.doubles_dice {
            true => with_dice_doubled(&usual, span),
            false => format!("({})*2", span.of(usual.notation()).trim()),
        };
        let extended = format!("{} {doubled}", usual.notation());
        let extended = PlainText::new(&extended);
        let appendix = Span::new(usual.notation().len() + 1, extended.text.len());
        let reader = reader.dialect(Some(usual.dialect()));
        let critical = modifier::read(&extended, Some(appendix), reader).map_err(|error| error.moved_to(span))?;
        modifier.appendix = Some(usual.notation().len());
        modifier.notation += critical.notation().get(modifier.notation.len()..).unwrap_or_default();
        Ok(Self { rule: rule.clone(), rolls: [usual, critical], text: span.of(&plain.text).to_owned() })
    }

    /// Which of its rolls is made, if either is.
    pub fn choice(&self, scope: &Scope<'_>) -> Unlocated<Option<usize>> {
        let hits = self.rule.test.as_ref().map_or(Ok(true), |test| test.holds(scope))?;
        Ok(if hits { Some(holds(self.rule.critical.as_ref(), scope)?.into()) } else { None })
    }

    pub fn roll_for(&self, scope: &Scope<'_>) -> Unlocated<Option<&Roll>> {
        Ok(self.choice(scope)?.map(|index| &self.rolls[index]))
    }
}

/// `2d8+3` for `1d8+3`. Dice with modifiers of their own are written twice, as twice as many might mean something else.
fn with_dice_doubled(roll: &Roll, span: Span) -> String {
    let mut pools = Vec::new();
    roll.program().instructions.iter().for_each(|instruction| find_pools(&instruction.value, &mut pools));
    let mut text = String::new();
    let mut at = span.start;
    for pool in pools {
        let dice = pool.of(roll.notation());
        text += Span::new(at, pool.start.max(at)).of(roll.notation());
        text += &twice_as_many(dice.trim()).unwrap_or_else(|| format!("({dice}+{dice})"));
        at = pool.end;
    }
    text + Span::new(at, span.end.max(at)).of(roll.notation())
}

fn find_pools(expr: &Expr, pools: &mut Vec<Span>) {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Chain(..) | ExprKind::Call(..) => {
            expr.operands().for_each(|operand| find_pools(operand, pools));
        }
        ExprKind::Inline(inner) | ExprKind::Formula(inner) => find_pools(inner, pools),
        _ => pools.push(expr.span),
    }
}

fn twice_as_many(dice: &str) -> Option<String> {
    let (count, sides) = dice.split_once(['d', 'D'])?;
    let count = if count.is_empty() { 1 } else { count.parse::<u32>().ok()? };
    Some(format!("{}d{}", u64::from(count) * 2, sides.parse::<u64>().ok()?))
}
