//! Operators, functions and the last rounding of a total. No rewrite repeats an operand that rolls.

use super::clause::Clause;
use super::habits::{Reason, Spelled};
use super::set::{Held, Modifier, Origin, Set};
use super::walk::Writer;
use super::written::{Level, Sign, Written, common_denominator, joined};
use crate::number::{Number, Rounding, SignOf};
use crate::span::Span;
use crate::tree::{Comparison, Expr, ExprKind, Finish, Function, Link, Operator};

impl Writer<'_> {
    /// A total that comes out of the target's last rounding as it comes out of the roll's.
    pub fn finished(&mut self, expr: &Expr, finish: Finish) -> Written {
        let theirs = self.habits.finish;
        if finish == theirs {
            return self.expression(expr);
        }
        if finish == Finish::TowardZero {
            return self.rounded(expr, Rounding::TowardZero, false);
        }
        let total = self.expression(expr);
        let fits_hundredths = total.denominator.is_some_and(|parts| 100 % parts == 0);
        let total = match theirs {
            _ if total.is_whole() => Ok(total),
            Finish::TowardZero => Err(Reason::Differs("cuts")),
            _ if fits_hundredths => Ok(total),
            Finish::Hundredths => Err(Reason::Differs("hundredths")),
            Finish::Exact => self.in_hundredths(total).ok_or(Reason::Differs("exact")),
        };
        self.or_decline(total, expr.span)
    }

    pub fn number(&mut self, number: Number, span: Span) -> Written {
        let written = Written::number(number);
        let written = match written.denominator.and_then(|parts| i64::try_from(parts).ok()) {
            _ if self.habits.decimals || written.is_whole() => Ok(written),
            Some(parts) if self.habits.fractions => {
                let numerator = (number.to_f64() * parts as f64).round() as i64;
                self.infix(Written::whole(numerator), Operator::Divide(None), Written::whole(parts))
            }
            _ => Err(Reason::Lacks("fraction")),
        };
        self.or_decline(written, span)
    }

    /// A count of something, which must be whole.
    pub fn amount(&mut self, expr: &Expr) -> Written {
        let amount = match &expr.kind {
            // A reader rounds a count by itself, with a call that has no text.
            ExprKind::Call(Function::Round(rounding), arguments) => match &arguments[..] {
                [inner] if inner.span == expr.span => self.rounded(inner, *rounding, false),
                _ => self.operand(expr),
            },
            _ => self.operand(expr),
        };
        match amount.level {
            Level::Branch => self.decline(expr.span, Reason::Lacks("inner-branch")),
            _ if amount.is_whole() => amount,
            _ => self.decline(expr.span, Reason::Lacks("computed")),
        }
    }

    /// `last` is how the chain rounds, if it ends with an exact division.
    pub fn chain(&mut self, first: &Expr, links: &[Link], last: Option<Rounding>) -> Written {
        let mut left = self.operand(first);
        for (index, link) in links.iter().enumerate() {
            let right = self.operand(&link.operand);
            let span = first.span.to(link.operand.span);
            let written = match link.operator {
                Operator::Divide(None) => self.divide(left, right, last.filter(|_| index + 1 == links.len())),
                Operator::Divide(Some(rounding)) => {
                    let rounding = self.as_written(rounding, span);
                    self.divide(left, right, Some(rounding))
                }
                Operator::Remainder(sign) => self.remainder(left, right, sign),
                Operator::Power(Some(rounding)) if !right.is_never_negative() => {
                    let rounding = if self.habits.fractions { rounding } else { self.as_written(rounding, span) };
                    self.rounded_power(&left, &right, rounding)
                }
                Operator::Power(_) => self.power(&left, &right),
                Operator::Compare(comparison) => self.compare(left, comparison, right, span),
                operator => self.infix(left, operator, right),
            };
            left = self.or_decline(written, span);
        }
        left
    }

    pub fn call(&mut self, function: Function, arguments: &[Expr], span: Span) -> Written {
        if let (Function::Round(rounding), [inner]) = (function, arguments) {
            let outside = std::mem::replace(&mut self.current.in_rounding, true);
            let written = self.rounded(inner, rounding, true);
            self.current.in_rounding = outside;
            return written;
        }
        let arguments: Vec<_> = arguments.iter().map(|argument| self.operand(argument)).collect();
        let written = match (function, &arguments[..]) {
            (Function::Negate, [value]) => self.negate(value),
            (Function::Pow, [base, exponent]) => self.power(base, exponent),
            (Function::Min | Function::Max, [only]) => Ok(only.clone()),
            (Function::Min | Function::Max, [first, rest @ ..]) if arguments.len() > self.habits.most_arguments => {
                rest.iter().try_fold(first.clone(), |left, right| self.apply(function, &[left, right.clone()]))
            }
            (Function::Min | Function::Max, _) | (_, [_]) => self.apply(function, &arguments),
            _ => Err(Reason::Lacks("function")),
        };
        self.or_decline(written, span)
    }

    pub fn infix(&self, left: Written, operator: Operator, right: Written) -> Spelled<Written> {
        let sign = self.target.sign(operator).ok_or(Reason::Lacks("operator"))?;
        let (level, tighter) = match operator {
            Operator::Add | Operator::Subtract => (Level::Sum, Level::Product),
            Operator::Compare(_) => (Level::Comparison, Level::Sum),
            _ => (Level::Product, Level::Signed),
        };
        let misread = match right.text.chars().next() {
            Some('-') => self.habits.signs_only_numbers && right.literal().is_none(),
            // `%{` calls an ability in Roll20.
            Some('{') => sign == "%",
            _ => false,
        };
        let operand = if misread { format!("({})", right.text) } else { right.at(tighter) };
        let denominator = denominator(&left, operator, &right);
        let value_sign = sign_of(&left, operator, &right);
        let text = match self.target.infix(&left, sign, &right) {
            Some(own) => own?,
            None => (if left.level >= level { left.text } else { left.at(level) }) + sign + &operand,
        };
        Ok(Written { text, level, denominator, sign: value_sign, rolls: left.rolls || right.rolls })
    }

    /// With `as_typed`, a rounding that changes nothing is still written, if the target has it.
    fn rounded(&mut self, expr: &Expr, rounding: Rounding, as_typed: bool) -> Written {
        if let ExprKind::Chain(first, links) = &expr.kind
            && let Some(Operator::Divide(own)) = links.last().map(|link| link.operator)
            && own.is_none_or(|own| own == rounding)
        {
            return self.chain(first, links, Some(rounding));
        }
        let value = if as_typed { self.operand(expr) } else { self.expression(expr) };
        if value.is_whole() {
            let mut named = alike(rounding, true).filter(|_| as_typed);
            let call =
                named.find_map(|rounding| self.apply(Function::Round(rounding), std::slice::from_ref(&value)).ok());
            return call.unwrap_or(value);
        }
        let written = self.round(&value, rounding);
        self.or_decline(written, expr.span)
    }

    fn round(&self, value: &Written, rounding: Rounding) -> Spelled<Written> {
        let written = alike(rounding, value.is_never_negative()).find_map(|rounding| {
            let by_one = || self.infix(value.clone(), Operator::Divide(Some(rounding)), Written::whole(1));
            self.apply(Function::Round(rounding), std::slice::from_ref(value)).or_else(|_| by_one()).ok()
        });
        let for_some_values = alike(rounding, true).any(|other| self.target.function(Function::Round(other)).is_some());
        written.ok_or(if for_some_values { Reason::Differs("negatives") } else { Reason::Lacks("rounding") })
    }

    /// tilttek's manual writes a division rounded down whatever the roll's default, and says so.
    fn as_written(&mut self, rounding: Rounding, span: Span) -> Rounding {
        let name = match rounding {
            _ if self.current.in_rounding || !self.follows_manual() => return rounding,
            Rounding::Down => return rounding,
            Rounding::Up => "PositiveInfinity",
            Rounding::TowardZero => "TowardsZero",
            Rounding::Nearest => "HalfAwayFromZero",
            Rounding::NearestHalfUp => "HalfTowardsPositiveInfinity",
        };
        self.notice_about("rounded-down", span.of(self.roll.notation), |notice| notice.with("rounding", name));
        Rounding::Down
    }

    fn divide(&self, left: Written, right: Written, rounding: Option<Rounding>) -> Spelled<Written> {
        let exact = Operator::Divide(None);
        match rounding {
            None if self.habits.fractions => self.infix(left, exact, right),
            None => Err(Reason::Lacks("fraction")),
            Some(rounding) => {
                let is_sayable = |rounding: &Rounding| {
                    self.target.sign(Operator::Divide(Some(*rounding))).is_some()
                        || self.target.function(Function::Round(*rounding)).is_some()
                };
                let never_negative = left.is_never_negative() && right.is_never_negative();
                // The manual declines this for all its targets, though DiceParser takes halves as tilttek does.
                if self.follows_manual() && rounding == Rounding::Nearest && !never_negative && is_sayable(&rounding) {
                    return Err(Reason::Differs("manual"));
                }
                let operator = Operator::Divide(alike(rounding, never_negative).find(is_sayable).or(Some(rounding)));
                match self.target.sign(operator) {
                    Some(_) => self.infix(left, operator, right),
                    None => self.round(&self.infix(left, exact, right)?, rounding),
                }
            }
        }
    }

    fn remainder(&self, left: Written, right: Written, sign: SignOf) -> Spelled<Written> {
        let other = Operator::Remainder(if sign == SignOf::Divisor { SignOf::Dividend } else { SignOf::Divisor });
        if self.target.sign(other).is_none() {
            return self.infix(left, Operator::Remainder(sign), right);
        }
        if left.is_never_negative() && right.is_never_negative() {
            return self.infix(left, other, right);
        }
        if sign == SignOf::Dividend || right.literal() < Some(1) {
            return Err(Reason::Differs("remainder"));
        }
        let rest = self.infix(left, other, right.clone())?;
        self.infix(self.infix(rest, Operator::Add, right.clone())?, other, right)
    }

    fn power(&self, base: &Written, exponent: &Written) -> Spelled<Written> {
        let power = self.bare_power(base, exponent)?;
        if power.is_whole() || self.habits.fractions { Ok(power) } else { Err(Reason::Lacks("fraction")) }
    }

    /// A power whose exponent may be negative, and which is then rounded.
    fn rounded_power(&self, base: &Written, exponent: &Written, rounding: Rounding) -> Spelled<Written> {
        let power = self.bare_power(base, exponent)?;
        if self.habits.refuses_negative_powers { Err(Reason::Differs("power")) } else { self.round(&power, rounding) }
    }

    fn bare_power(&self, base: &Written, exponent: &Written) -> Spelled<Written> {
        let sign = self.target.sign(Operator::Power(None)).ok_or(Reason::Lacks("operator"))?;
        let text = format!("{}{sign}{}", base.at(Level::Atom), exponent.at(Level::Atom));
        let (text, level) =
            if self.habits.encloses_powers { (format!("({text})"), Level::Atom) } else { (text, Level::Power) };
        let is_whole = base.is_whole() && exponent.is_whole() && exponent.is_never_negative();
        let sign = base.sign.min(exponent.sign).min(Sign::NeverNegative);
        Ok(Written { text, level, denominator: is_whole.then_some(1), sign, rolls: base.rolls || exponent.rolls })
    }

    /// A target with no such sign counts the successes of a group of one.
    fn compare(&mut self, left: Written, comparison: Comparison, right: Written, span: Span) -> Spelled<Written> {
        if self.target.sign(Operator::Compare(comparison)).is_some() {
            return self.infix(left, Operator::Compare(comparison), right);
        }
        if comparison == Comparison::NotEqual {
            let equal = self.compare(left, Comparison::Equal, right, span)?;
            if equal.level == Level::Branch {
                return Err(Reason::Lacks("inner-branch"));
            }
            let not_equal = self.infix(Written::whole(1), Operator::Subtract, equal)?;
            return Ok(Written { sign: Sign::NeverNegative, ..not_equal });
        }
        let (member, threshold) = match right.literal() {
            Some(threshold) => (left, threshold),
            None => (self.infix(left, Operator::Subtract, right)?, 0),
        };
        let mut set = Set::new(Origin::Members(vec![member]), Held::of(1));
        set.modifiers.push(Modifier::Successes(Clause::Compare(comparison, threshold)));
        Ok(self.set(set, span))
    }

    fn negate(&self, value: &Written) -> Spelled<Written> {
        let minus = self.target.sign(Operator::Subtract).ok_or(Reason::Lacks("operator"))?;
        let text = format!("{minus}{}", value.at(Level::Power));
        Ok(Written { text, level: Level::Signed, sign: Sign::Any, ..*value })
    }

    fn apply(&self, function: Function, arguments: &[Written]) -> Spelled<Written> {
        let name = self.target.function(function).ok_or(Reason::Lacks("function"))?;
        let weakest = arguments.iter().map(|argument| argument.sign).min().unwrap_or(Sign::Any);
        let (denominator, sign) = match function {
            Function::Round(_) | Function::Sign => (Some(1), weakest.min(Sign::NeverNegative)),
            Function::Abs => (common_denominator(arguments), weakest.max(Sign::NeverNegative)),
            Function::Min | Function::Max => (common_denominator(arguments), weakest),
            Function::Sqrt | Function::Exp => (None, Sign::NeverNegative),
            _ => (None, Sign::Any),
        };
        let text = format!("{name}({})", joined(arguments, self.habits.comma));
        Ok(Written { denominator, sign, rolls: arguments.iter().any(|argument| argument.rolls), ..Written::atom(text) })
    }

    /// `round(x*100)/100`, unless `x` can lie on a half that doubles do not hold exactly.
    fn in_hundredths(&self, total: Written) -> Option<Written> {
        let parts = total.denominator?;
        let scaled = self.infix(total, Operator::Multiply, Written::whole(100)).ok()?;
        let rounded = match self.round(&scaled, Rounding::Nearest) {
            rounded if parts % 8 != 0 => rounded.or_else(|_| self.round(&scaled, Rounding::NearestHalfUp)).ok()?,
            rounded => rounded.ok().filter(|_| parts.is_power_of_two())?,
        };
        self.infix(rounded, Operator::Divide(None), Written::whole(100)).ok()
    }
}

/// A rounding, and then the one that does the same to a value that is never negative.
fn alike(rounding: Rounding, never_negative: bool) -> impl Iterator<Item = Rounding> {
    let other = match rounding {
        Rounding::TowardZero => Some(Rounding::Down),
        Rounding::Down => Some(Rounding::TowardZero),
        Rounding::Nearest => Some(Rounding::NearestHalfUp),
        Rounding::NearestHalfUp => Some(Rounding::Nearest),
        Rounding::Up => None,
    };
    std::iter::once(rounding).chain(other.filter(|_| never_negative))
}

fn denominator(left: &Written, operator: Operator, right: &Written) -> Option<u64> {
    match operator {
        Operator::Multiply => left.denominator?.checked_mul(right.denominator?),
        Operator::Divide(None) => left.denominator?.checked_mul(right.literal()?.unsigned_abs().max(1)),
        Operator::Divide(Some(_)) | Operator::Compare(_) => Some(1),
        _ => common_denominator([left, right]),
    }
}

fn sign_of(left: &Written, operator: Operator, right: &Written) -> Sign {
    let weaker = left.sign.min(right.sign);
    match operator {
        Operator::Compare(_) => Sign::NeverNegative,
        Operator::Subtract => Sign::Any,
        Operator::Add if weaker > Sign::Any => left.sign.max(right.sign),
        Operator::Multiply => weaker,
        _ => weaker.min(Sign::NeverNegative),
    }
}
