//! The better of a trait die and a wild die, both of which ace.

use super::kit::*;

const DICE: [i64; 5] = [4, 6, 8, 10, 12];
const RAISE: i64 = 4;

#[derive(Debug)]
pub(super) struct Savage {
    sides: i64,
    /// The sides of the wild die. An extra has none.
    wild: Option<i64>,
    vs: i64,
}

impl Rules for Savage {
    const NAME: &str = "swade";
    const TITLE: &str = "Savage Worlds";
    const USAGE: &str = "swade DIE[MOD] [vs N] [wild N|extra]";
    const OPTIONS: &[Offer] = &[VS, Offer::number("wild", 4, 12), Offer::flag("extra").instead_of("wild")];
    /// The better sum. It is 1 only if every first face was.
    type Fall = i64;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let start = arguments.next();
        let sides = arguments.sides()?.filter(|sides| DICE.contains(sides));
        let sides = sides.ok_or_else(|| arguments.fault(start, phrase!("game-trait-die")))?;
        arguments.read_signed_modifier();
        let options = Given::read(arguments)?;
        let wild = options.number("wild").unwrap_or(6);
        if !DICE.contains(&wild) {
            return Err(options.fault("wild", phrase!("game-wild-die")));
        }
        Ok(Self { sides, wild: (!options.has("extra")).then_some(wild), vs: options.number("vs").unwrap_or(4) })
    }

    fn throw(&self, thrower: &mut Thrower<'_, '_>) -> Unlocated<i64> {
        let first = thrower.die(self.sides)?;
        let wild_first = self.wild.map(|sides| thrower.die(sides)).transpose()?;
        let mut own = thrower.chain(first, self.sides, self.sides)?;
        let mut wild = match self.wild.zip(wild_first) {
            Some((sides, first)) => thrower.chain(first, sides, sides)?,
            None => Vec::new(),
        };
        let (own_sum, wild_sum): (i64, i64) = (kept(&own).sum(), kept(&wild).sum());
        let best = own_sum.max(wild_sum);
        let mark = if self.fails_critically(best) { Mark::Low } else { Mark::Plain };
        if mark == Mark::Plain {
            let worse = if wild_sum > own_sum { &mut own } else { &mut wild };
            worse.iter_mut().for_each(|die| die.kept = false);
        }
        thrower.lay(Group::new(own).playing("trait").marked(|_| mark));
        thrower.lay(Group::new(wild).playing("wild").marked(|_| mark));
        Ok(best)
    }

    fn judge(&self, best: i64, modifier: i64) -> (i64, Judgement) {
        let total = best + modifier;
        let raises = (total - self.vs) / RAISE;
        let verdict = match self.fails_critically(best) {
            true => CRITICAL_FAILURE.alone(),
            false => against(Some(self.vs), total).and(Part::new(1, "raises").counting(raises).when(raises > 0)),
        };
        (total, verdict)
    }

    fn falls(&self, _: &mut Budget) -> Unlocated<Weights<i64>> {
        let acing = |sides| Weights::chain(sides, sides, |face| face);
        Ok(acing(self.sides).with(&self.wild.map_or_else(|| Weights::certain(0), acing), i64::max))
    }
}

impl Savage {
    fn fails_critically(&self, best: i64) -> bool {
        best == 1 && self.wild.is_some()
    }
}
