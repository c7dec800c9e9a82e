//! The odds of small rolls must be those from running the roller on every sequence of faces.

use std::collections::BTreeMap;

use dicegate_engine::odds::{Method, Odds};
use dicegate_engine::{Draw, Faces, Problem, Roll};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Endless sequences are followed until they are this unlikely.
const LEAST: f64 = 2e-5;
const MOST_SEQUENCES: usize = 20_000;

/// For each dialect: its modifiers, and rolls in which `A` and `B` stand for pools.
const DIALECTS: &[(&str, &str, &str)] = &[
    (
        "kraken",
        "kh2 kl1 dl1 dh1 kh1 ! !! !p !!p !>2 r<2 ro>2 u uo min2 max2 sd cs>2 >2 >=2f=1",
        "A A A A+B A-2*B A/B max(A,B,3) floor(A/2) abs(A-B) A%B {A,B}kh1 {A,B,2}dl1 {A,B}>3 {A+B}kh2 2#A 6/(A-2)",
    ),
    (
        "avrae",
        "kh2 kl1 pl1 ph1 k>1 p3 e1 e3 eh1 ra2 rr1 ro<3 rol1 mi2 ma2",
        "A A A A+B A*B (A-4)//B A>=B A==3 -A (A,B)kh1 (A,B,3)p>3 (A+1)/2",
    ),
    (
        "roll20",
        "k2 kl1 dh1 d1 ! !! !p !>3 !!1 r1 ro<2 sd m mt >2 >3f1 cs3",
        "A A A A-B {A+B}k2 {A+1}>3 {A+B-1}kl2>2 {A,B}k1 {A,B}>3f2 {A*2}k1 round(A/B) [[A]]d2",
    ),
    (
        "foundry",
        "kh2 kl dl dh x xo x1 x2=3 r1 rr1 r<3 min2 max2 cs>1 cf=1 df=1 sf<2 even",
        "A A A A+B min(A,B) {A,B}kh {A,B}cs>3 (A)d2 floor(A/B)",
    ),
    (
        "diceparser",
        "k1 kl1 k2 K1 e3 e[>2] e(1)3 a1 r1 R1 y u f[>1] T[1]{9} T[2]{1d2} sl t c[>1] c[?>3] c[*>1] g3 o",
        r#"A A A A A+B A|2 A-@c[=1] A+@c[?>2]-@c[=1] A+@k1 A;$1+$1 A;B;$1*$2 A;B;[$1,$2]k1 A;$1c[>1] A;$1k1;$1-$2 A;Bm
        Ai[>2]{"x"}{"y"} Ai:[>3]{B}{0} Ai.[=1]{"x"}{+1} Ai[=1]{+B} AS[=1]{"x"}[>1]{"y"} A;"$1:@1" A;B;"$1:$2" repeat(A,2)
        repeat(A,2+) repeat(A;$1+1,2) A+2L[1,2,2] 2L[1,5,6]k1+A A;1L[x,y] A+2du3 A+1i:[>3]{"x"}{"y"} A+1i.[=1]{"x"}{"y"}"#,
    ),
    (
        "dicelette",
        "kh2 kl1 dl1 ! !! r1 ro1 min2",
        "A A+B>=5 A>B A/3 A;&+B A;&*&>4 (A);&+1;&-B 2#A>3 2#A>B A>2{cs:>=5} A+B>3{*cf:==1} 2#6/(A-2) {A>2} A+{{1d2*2}} 2#A+{{2/(1d2-1)}}",
    ),
    (
        "tilttek",
        "kh1 kl2 dl1 r1 ro1 u uo !3 !!3 !!p3 !p3 a1 t min2 max2 t[1:7] f[>1] c[>2] c[>2]f1 sd",
        "A A A A+B A/2 A*B A;B max(A,B) (A)d2",
    ),
];

/// Shows every sequence of faces in turn, like an odometer.
#[derive(Default)]
struct EverySequence {
    sides: Vec<(u64, u64)>,
    drawn: usize,
    chance: f64,
}

impl Draw for EverySequence {
    fn draw(&mut self, faces: Faces) -> Result<i64, Problem> {
        if self.chance < LEAST {
            return Err(Problem::TooFewFaces);
        }
        if self.drawn == self.sides.len() {
            self.sides.push((0, faces.sides()));
        }
        self.drawn += 1;
        self.chance /= faces.sides() as f64;
        Ok(faces.on_side(self.sides[self.drawn - 1].0))
    }
}

/// The chance of each thing that can happen, by a name for it.
type Events = BTreeMap<String, f64>;

/// The events, and the chance of the sequences that were left unfinished.
fn by_force(roll: &Roll) -> Option<(Events, f64)> {
    let (mut dice, mut events, mut unfinished) = (EverySequence::default(), Events::new(), 0.0);
    for _ in 0..MOST_SEQUENCES {
        (dice.drawn, dice.chance) = (0, 1.0);
        let outcome = roll.roll(&mut dice);
        let mut happens = |event| *events.entry(event).or_default() += dice.chance;
        match outcome {
            Ok(outcome) => {
                for (index, (total, verdict)) in outcome.totals().zip(outcome.verdicts()).enumerate() {
                    happens(format!("{index}: {:?}", total.to_f64()));
                    verdict.into_iter().for_each(|verdict| happens(format!("{index}: {verdict:?}")));
                }
                outcome.text().into_iter().for_each(|text| happens(format!("text {text}")));
            }
            Err(error) if *error.problem() == Problem::TooFewFaces => unfinished += dice.chance,
            Err(_) => happens("fails".into()),
        }
        while dice.sides.pop_if(|(side, sides)| *side + 1 == *sides).is_some() {}
        let Some((side, _)) = dice.sides.last_mut() else { return Some((events, unfinished)) };
        *side += 1;
    }
    None
}

fn events_of(odds: &Odds) -> Events {
    let mut events = Events::new();
    for (index, total) in odds.totals().iter().enumerate() {
        events
            .extend(total.chances().iter().map(|(total, chance)| (format!("{index}: {:?}", total.to_f64()), *chance)));
        events.extend(total.verdicts().iter().map(|(verdict, chance)| (format!("{index}: {verdict:?}"), *chance)));
    }
    events.extend(odds.texts().iter().map(|(text, chance)| (format!("text {text}"), *chance)));
    events.extend(odds.failure().map(|(chance, _)| ("fails".into(), chance)));
    events
}

/// The odds of a roll if they are exact, and whether they could be compared.
fn compare(dialect: &str, text: &str) -> bool {
    let Ok(roll) = crate::reader(dialect).read(text) else { return false };
    let found = match crate::odds::within(20_000_000, dialect, text) {
        Ok(odds) if matches!(odds.method(), Method::Simulated { .. }) => return false,
        Ok(odds) => events_of(&odds),
        Err(error) if matches!(error.problem(), Problem::Limit { .. }) => return false,
        Err(_) => Events::from([("fails".into(), 1.0)]),
    };
    let Some((expected, unfinished)) = by_force(&roll) else { return false };
    for event in found.keys().chain(expected.keys()) {
        let [found, expected] = [&found, &expected].map(|events| events.get(event).copied().unwrap_or(0.0));
        let is_right = (-1e-11..unfinished + 1e-11).contains(&(found - expected));
        assert!(is_right, "{dialect} {text}: {event} has {found}, not {expected} and up to {unfinished} more");
    }
    true
}

#[test]
fn the_odds_of_small_rolls_are_those_of_every_sequence_of_faces() {
    let mut random = StdRng::seed_from_u64(6);
    for (dialect, modifiers, shapes) in DIALECTS {
        let [modifiers, shapes] = [modifiers, shapes].map(|list| list.split_whitespace().collect::<Vec<_>>());
        let (mut compared, mut scaled) = (0, 0);
        for _ in 0..ROUNDS {
            let mut pool = |most_dice, most_steps| {
                let steps: String =
                    (0..random.random_range(0..=most_steps)).map(|_| *modifiers.choose(&mut random).unwrap()).collect();
                (format!("{}d{}", random.random_range(1..=most_dice), random.random_range(3..=4)), steps)
            };
            let ((dice, steps), (other_dice, other_steps)) = (pool(3, 3), pool(2, 1));
            let shape = shapes.choose(&mut random).unwrap().replace('B', &(other_dice + &other_steps));
            if compare(dialect, &shape.replace('A', &(dice + &steps))) {
                compared += 1;
                // Far too many ways to enumerate: if this is exact, its shape has a fast method.
                let large = crate::odds::within(10_000_000, dialect, &shape.replace('A', &format!("12d12{steps}")));
                scaled += usize::from(large.is_ok_and(|odds| !matches!(odds.method(), Method::Simulated { .. })));
            }
        }
        eprintln!("{dialect} {compared} {scaled}");
        assert!(compared > ROUNDS / 2 && scaled > compared / 4, "{dialect}: {compared} compared, {scaled} fast");
    }
}

const ROUNDS: usize = 1500;
