//! Forms the most groups of values that each reach a target (bin covering).
//!
//! The exact search is exponential, so it has an allowance; past that, the greedy answer stands.

use std::collections::{BTreeMap, HashMap};

/// The steps that one search may take. Twelve dice need far fewer, however they fall.
const ALLOWANCE: usize = 2_000_000;
/// The search recurses once for each value in a group; this keeps it shallow.
const MOST_VALUES: usize = 100;

pub(super) struct Grouping {
    /// Each in falling order, and the greatest first.
    pub groups: Vec<Vec<i64>>,
    pub left_over: Vec<i64>,
    /// No other grouping has more groups.
    pub is_best: bool,
    pub work: usize,
}

/// With `least_total`, the best grouping is also the one that uses up the least. The search stops as soon
/// as its work passes `work_left`, for which the roll is then refused.
pub(super) fn form(values: Vec<i64>, target: u64, least_total: bool, work_left: usize) -> Grouping {
    let target = i128::from(target);
    let mut groups = Vec::new();
    let mut left_over = Vec::new();
    let mut stock = Stock::new();
    for value in values {
        match value {
            _ if i128::from(value) >= target => groups.push(vec![value]),
            ..=0 => left_over.push(value),
            _ => *stock.entry(value).or_insert(0) += 1,
        }
    }
    let sum: i128 = stock.iter().map(|(value, count)| i128::from(*value) * *count as i128).sum();
    let size: usize = stock.values().sum();

    let mut formed = greedy(stock.clone(), target);
    let mut is_best = formed.len() as i128 == (sum / target).min(size as i128 / 2);
    let mut search = Search::new(&stock, target, ALLOWANCE.min(work_left));
    if (least_total || !is_best)
        && size <= MOST_VALUES
        && let Some(best) = search.best()
    {
        formed = best.groups;
        is_best = true;
    }

    formed.iter().flatten().for_each(|value| take(&mut stock, *value));
    left_over.extend(stock.iter().flat_map(|(value, count)| std::iter::repeat_n(*value, *count)));
    left_over.sort_unstable_by(|a, b| b.cmp(a));
    groups.extend(formed);
    groups.iter_mut().for_each(|group| group.sort_unstable_by(|a, b| b.cmp(a)));
    groups.sort_unstable_by(|a, b| b.cmp(a));
    Grouping { groups, left_over, is_best, work: search.work }
}

/// How many there are of each value.
type Stock = BTreeMap<i64, usize>;

fn take(stock: &mut Stock, value: i64) {
    match stock.get_mut(&value) {
        Some(count @ 2..) => *count -= 1,
        _ => drop(stock.remove(&value)),
    }
}

/// Fills each group with the least value that completes it, or else with the greatest.
fn greedy(mut stock: Stock, target: i128) -> Vec<Vec<i64>> {
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut short = target;
    loop {
        let completing = i64::try_from(short).ok().and_then(|short| stock.range(short..).next());
        let Some((&value, _)) = completing.or(stock.last_key_value()) else { return groups };
        take(&mut stock, value);
        group.push(value);
        short -= i128::from(value);
        if short <= 0 {
            groups.push(std::mem::take(&mut group));
            short = target;
        }
    }
}

#[derive(Clone, Default)]
struct Plan {
    groups: Vec<Vec<i64>>,
    used: i128,
}

impl Plan {
    fn beats(&self, other: &Self) -> bool {
        (self.groups.len(), other.used) > (other.groups.len(), self.used)
    }
}

struct Search {
    /// The different values, falling, and how many of each are still free.
    values: Vec<i64>,
    free: Vec<usize>,
    target: i128,
    known: HashMap<Vec<usize>, Plan>,
    work: usize,
    allowance: usize,
}

impl Search {
    fn new(stock: &Stock, target: i128, allowance: usize) -> Self {
        let (values, free) = stock.iter().rev().unzip();
        Self { values, free, target, known: HashMap::new(), work: 0, allowance }
    }

    /// The best plan for the free values, or `None` once the allowance is spent.
    fn best(&mut self) -> Option<Plan> {
        self.spend(self.free.len())?;
        let Some(first) = self.free.iter().position(|count| *count > 0) else { return Some(Plan::default()) };
        if let Some(plan) = self.known.get(&self.free) {
            return Some(plan.clone());
        }
        // The greatest free value either stays out, or starts a group.
        self.free[first] -= 1;
        let mut best = self.best()?;
        self.complete(&mut vec![self.values[first]], first, &mut best)?;
        self.free[first] += 1;
        self.known.insert(self.free.clone(), best.clone());
        Some(best)
    }

    /// Tries every way to finish `group` with the values from `from` on.
    fn complete(&mut self, group: &mut Vec<i64>, from: usize, best: &mut Plan) -> Option<()> {
        self.spend(group.len())?;
        let sum: i128 = group.iter().copied().map(i128::from).sum();
        if sum >= self.target {
            let mut plan = self.best()?;
            plan.groups.push(group.clone());
            plan.used += sum;
            if !best.beats(&plan) {
                *best = plan;
            }
            return Some(());
        }
        for index in from..self.values.len() {
            if self.free[index] > 0 {
                self.free[index] -= 1;
                group.push(self.values[index]);
                self.complete(group, index, best)?;
                group.pop();
                self.free[index] += 1;
            }
        }
        Some(())
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.work += steps;
        (self.work <= self.allowance).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_stops_when_the_budget_is_spent() {
        let work = |work_left| form((1..=8).cycle().take(43).collect(), 10, true, work_left).work;
        assert!((1_001..1_100).contains(&work(1_000)));
        assert!(work(usize::MAX) > 100_000);
    }
}
