//! What is written must have the odds of what was read, over every sequence of faces.

use std::collections::{BTreeMap, BinaryHeap};

use dicegate_engine::translate::Targets;
use dicegate_engine::{Dialect, Draw, Faces, Problem, Roll};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// The most sequences that one roll is tried on. The likeliest come first.
const SEQUENCES: usize = 1_500;

/// A dialect's notation, as choices between spaces. `~` is a space, and these stand for a choice:
/// `E` an expression, `T` a term, `D` dice, `M` a modifier, `G` one of a group, `N` a small number.
/// `S` is a sign. Each is marked by a backtick before it.
struct Grammar {
    dialect: &'static str,
    rolls: &'static str,
    signs: &'static str,
    terms: &'static str,
    modifiers: &'static str,
    group_modifiers: &'static str,
}

const KRAKEN_MODIFIERS: &str = "min`N max`N ! !! !p !!p !>=3 !=1 r ro r=1 ro<3 r<>2 u uo kh`N kl`N dl1 dh1 >=`N <`N =`N \
    >2f=1 >=2f<=2 cs cf=1 sa sd";
const KRAKEN_TERMS: &str = "2dF`M 1dF.1 (1+1)d3`M 2d(2+1)`M {`E,`E}`G {`D}`G {2d2+1d3+1}`G {`E}`G floor(`E) ceil(`E) \
    round(`E) round(`T/2) abs(`E) min(`E,`T) max(`T,2) sqrt(`D) 1.5 0.25";

const GRAMMARS: &[Grammar] = &[
    Grammar {
        dialect: "kraken",
        rolls: "`E `E `E `E 2#`E",
        signs: "+ - * / % ^",
        terms: KRAKEN_TERMS,
        modifiers: KRAKEN_MODIFIERS,
        group_modifiers: "kh1 kl1 dl1 >=`N >2f=1 kh1>2 kh2dh1 sd",
    },
    Grammar {
        dialect: "dicelette",
        rolls: "`E `E {`D} {`D}+`T 2#`E `E>=`N `E<`T `E!=2 2#`E>`D `E;&+`T `E;`E>2 {{1d3+1}}+`T 2#{{1d3}}+1d2",
        signs: "+ - * / % ^",
        terms: KRAKEN_TERMS,
        modifiers: KRAKEN_MODIFIERS,
        group_modifiers: "kh1 kl1 dl1 >=`N >2f=1 >2kh1",
    },
    Grammar {
        dialect: "avrae",
        rolls: "`E `E `E `E>=`N `E==`T `E!=2 `E<`E (`E>2)*`T",
        signs: "+ - * / // %",
        terms: "(`E,`E)`G (`D)`G (`E,)`G 1.5 1d% 0d3",
        modifiers: "kh`N kl`N ph1 pl1 k>1 k2 p1 p<2 rr1 rr1rr2 ro<3 ro1 rol1 ra1 e3 e>2 e1 mi`N ma`N",
        group_modifiers: "kh1 kl1 pl1 k>`N p2 p<2",
    },
    Grammar {
        dialect: "roll20",
        rolls: "`E `E `E `D+1>`N 1d4-1<`N",
        signs: "+ - * / % **",
        terms: "2dF`M (1d2)d3`M (1d2-1)d3 1d(1d3+1)`M (1d3/2)d2 {`E,`E}`G {`D}`G {`D+1}`G {2d2+1d3}`G {[[`E]]}`G [[`E]] \
            floor(`E) ceil(`T/2) round(`E) round(`T/2) abs(`E) 0.5",
        modifiers: "! !! !p !>3 !1 r r1 ro<2 r1r2 kh`N kl`N dl1 dh1 >`N <`N =`N >3f1 >2f<2 cs3 mt mt2>2 sa sd",
        group_modifiers: "kh1 kl1 dl1 >`N <`N >3f1 >2f2 kh1>3",
    },
    Grammar {
        dialect: "foundry",
        rolls: "`E",
        signs: "+ - * / % **",
        terms: "2dFkh1 2dc (1d2)d3`M (1d2-1)d3 1d(1d3+1)`M {`E,`E}`G {`E}`G floor(`E) trunc(`T/2) trunc(`E) round(`T/2) \
            ceil(`E) abs(`E) sign(`E) min(`T,`T,2) pow(`T,2) 0.5",
        modifiers: "r rr r<3 rr=1 r1=1 x xo x>=3 xo1 x1=2 kh`N kl`N dl dh min`N max`N cs cs>=`N cf cs>2df=1 cs>=2df<=2 \
            df sf even odd ms2",
        group_modifiers: "kh kl dl cs>`N cs<=`N cs<`N cs=2 khcs>2 cs>2kh",
    },
    Grammar {
        dialect: "diceparser",
        rolls: "`D `D `T `T`S`N `E `E `E `E;$1+`T `D;$1`M `D;`D;[$1,$2]`G repeat(`E,2) `Di:[>`N]{`T}{`T} `Di[>`N]{5} `Di*[>1]{`T}{0} \
            (`E)i.[2]{\"a\"}{\"b~$1\"} `E;\"x~$1\" 1d3S[1]{\"a\"}{\"b\"} 1L[a,b[2]]",
        signs: "+ - * / | **",
        terms: "2d[-1..1]`M 2d[0..2]`M 2du3`M (1d2)d3`M [1,2,3]`G `D+@`M floor(`E) ceil(`T/2) round(`T/2) round(`E) 2d[2..4]",
        modifiers: "k`N kl1 k-1 K1 s sl c[>=`N] c[?>2] c[1|3] c[*>1] c[.2] c[:>3] c[2..3] c[%2=0] c[1|2&>1] f[>1] f[?>2] \
            f[*>1] r1 R1 r[<3] a3 e3 e2y e[?<4] e(1)[>1] t y u T[1]{3} g3 p[1:red]",
        group_modifiers: "k1 kl1 c[>1] f[>1]",
    },
    Grammar {
        dialect: "tilttek",
        rolls: "`D `D `T `T`S`N `E `E `E `E,$1+`T `D,@1`M `E,@1`M repeat(`E,2) (`E)i[>`N]{`T}{`T} `Di[all:>1]{`T} (`D+1)i[any:2|3]{5}{0} \
            (`E)i[total:>2]{1}{0} `E,\"x~$1\" 1d3S[1]{\"a\"}[>1]{\"b\"} 2Lun[a,b[2],c]",
        signs: "+ - * / % ^",
        terms: "2dF`M 1dF.1 2d[0..2]`M (1d2)d3`M (1d2-1)d3 1d(1d3+1)`M [1,2,-3]`G {`E,`E}`G {`E}`G `D-@`M floor(`E) ceil(`E) \
            round(`T/2) ceil(`T/2+1) abs(`E) min(`T,`T,2)",
        modifiers: "r1 ro<3 r[1|2] u uo ! !! !p !!p !(1) !1(2) a3 t min`N max`N t[1:3,>2:-1] f[>1] f[all:>1] f[any:1|3] \
            f[total:>3] kh`N kl1 dl1 dh1 >=`N =2 >2f1 >=2f2 c[all:>1&<4] c[any:>1&<3] c[1|2&>1] c[die:1] c[!=2] o g3 cs sd",
        group_modifiers: "kh1 kl1 dl1 >=`N <2 >1f1 min2 f[>1] sd",
    },
    Grammar {
        dialect: "maiden",
        rolls: "`D `D `D `D`S`N `D`S`N `N`S`D `D`S`D `D`S`N`S`N `N`S`N`S1d4 2~`D `D;`D +d3+`N -d4 2df 2d3+`N~t3 2+2d3~t4 \
            2d3~t2+`N 2d3~t2+1d4~tl2 2d3*2~t4-1 2yz dd23 3~+d2",
        signs: "+ - * /",
        terms: "`D",
        modifiers: "~e ~e2 ~ie ~ie3 ~i ~r1 ~ir1 ~rg2 ~irg3 ~k`N ~k`N ~kl`N ~km`N ~d1 ~adv1 ~dis1 ~t`N ~tl`N ~t2~f1 ~t2~f2 \
            ~t2ds3 ~f1 ~b k1 r2 e3",
        group_modifiers: "~k1",
    },
    Grammar {
        dialect: "rollem",
        rolls: "`D `D `T `T`S`N `E `E 2#`D `D>>`N `D<<`N `E>>2 `D>=`N `E<`T `D>>2>=1 2#1d3>1d2 `D++1 `D--1>>2",
        signs: "+ - * / + - ++ --",
        terms: "2dF B2 G2! 0d3 -2 (`D+1)",
        modifiers: "! !3 k`N k`N kl1 d1 dh1 c2 aro ns !k1",
        group_modifiers: "k1",
    },
];

impl Grammar {
    fn generate(&self, choices: &str, depth: u32, random: &mut StdRng) -> String {
        let choices: Vec<_> = choices.split_whitespace().collect();
        let mut pieces = choices[random.random_range(0..choices.len())].split('`');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (choices, deeper) = match &piece[..1] {
                "E" if depth > 1 => ("`T", 0),
                "E" => ("`T `T `T `T`S`T `T`S`N -`T `T`S`N`S`T", 1),
                "T" if depth > 2 => ("`N 1d2 1d3", 0),
                "T" if random.random_bool(0.4) => (self.terms, 1),
                "T" => ("`D `D `D `D `N (`E) (1d3-2)", 0),
                "D" => ("1d4 2d3`M 2d3`M 1d4`M 3d3`M`M 2d3`M`M 2d4`M`M 3d2`M`M`M", 0),
                "M" => (self.modifiers, 0),
                "G" => (self.group_modifiers, 0),
                "S" => (self.signs, 0),
                _ => ("1 2 2 3", 0),
            };
            text += &(self.generate(choices, depth + deeper, random) + &piece[1..]);
        }
        text.replace('~', " ")
    }
}

/// So many rolls of each dialect, the same ones each time.
pub fn generated(rolls: u64) -> Vec<(&'static str, String)> {
    let mut random = StdRng::seed_from_u64(rolls);
    let grammars = GRAMMARS.iter().flat_map(|grammar| (0..rolls).map(move |_| grammar));
    grammars.map(|grammar| (grammar.dialect, grammar.generate(grammar.rolls, 0, &mut random))).collect()
}

/// Whether a roll gives some result more of a chance than the one that was `meant` does. A refusal is no result.
pub fn differ(read: &Roll, meant: &Roll) -> bool {
    let [mut read, meant] = [read, meant].map(|roll| odds(std::slice::from_ref(roll), false));
    read.remove("error");
    !meant.contains_key("error") && exceeds(&read, &meant)
}

/// Dice that show the sides of a sequence, and then tell how many sides the next die has.
struct Sequence<'a> {
    sides: std::slice::Iter<'a, u64>,
    wanted: Option<u64>,
}

impl Draw for Sequence<'_> {
    fn draw(&mut self, faces: Faces) -> Result<i64, Problem> {
        let side = self.sides.next();
        self.wanted = side.is_none().then_some(faces.sides());
        side.map(|side| faces.on_side(*side)).ok_or(Problem::TooFewFaces)
    }
}

/// The probability of each result. Whatever is missing from 1 was cut off.
type Odds = BTreeMap<String, f64>;

fn odds(rolls: &[Roll], with_text: bool) -> Odds {
    let (mut odds, mut open) = (Odds::new(), BinaryHeap::from([(1f64.to_bits(), Vec::new())]));
    for _ in 0..SEQUENCES {
        let Some((chance, sides)) = open.pop() else { break };
        let (chance, mut dice) = (f64::from_bits(chance), Sequence { sides: sides.iter(), wanted: None });
        let result: Result<String, _> = rolls.iter().map(|roll| result(roll, &mut dice, with_text)).collect();
        match dice.wanted {
            Some(count @ ..=100) => {
                open.extend((0..count).map(|side| ((chance / count as f64).to_bits(), [&sides[..], &[side]].concat())))
            }
            Some(_) => {}
            None => *odds.entry(result.unwrap_or("error".to_owned())).or_default() += chance,
        }
    }
    odds
}

fn result(roll: &Roll, dice: &mut Sequence<'_>, with_text: bool) -> Result<String, dicegate_engine::Error> {
    let outcome = roll.roll(dice)?;
    let totals = outcome.totals().zip(outcome.verdicts());
    let totals: String = totals.map(|(total, verdict)| format!("{:.7} {verdict:?};", total.to_f64() + 1e-11)).collect();
    Ok(totals + outcome.text().filter(|_| with_text).unwrap_or_default())
}

/// Whether `a` gives results more of a chance than `b` can, even with all that was cut off from it.
fn exceeds(a: &Odds, b: &Odds) -> bool {
    let excess: f64 = a.iter().map(|(result, chance)| (chance - b.get(result).unwrap_or(&0.0)).max(0.0)).sum();
    excess > 1.0 - b.values().sum::<f64>() + 1e-9
}

#[derive(Default)]
struct Survey {
    /// By source and target, the translations whose odds were followed for nine tenths or more.
    compared: BTreeMap<(&'static str, &'static str), usize>,
    faults: Vec<String>,
}

impl Survey {
    fn add(&mut self, dialect: &str, text: &str) {
        let mut limits = dicegate_engine::Limits::default();
        limits.work = 20_000;
        let Ok(roll) = crate::reader(dialect).limits(limits).read(text) else { return };
        let mut known = BTreeMap::new();
        for target in Dialect::all() {
            let translation = match Targets::default().translate(&roll, target.name()) {
                Ok(translation) => translation,
                Err(declined) => {
                    let said = declined.to_string();
                    if target.name() == dialect && roll.notices().is_empty() {
                        self.faults.push(format!("{dialect} {text} is declined for itself: {said}"));
                    }
                    continue;
                }
            };
            let noticed = |id| translation.notices().iter().any(|notice| notice.id() == Some(id));
            // These notices say that a number is shown as a text, or a text laid out otherwise.
            let with_text = !noticed("translate-layout");
            if noticed("translate-shows-sets") || !with_text && text.contains(['S', 's', 'L', 'l']) {
                continue;
            }
            let read = |text: &String| crate::reader(target.name()).limits(limits).read(text).unwrap();
            let ours = known.entry(with_text).or_insert_with(|| odds(std::slice::from_ref(&roll), with_text));
            // A roll that always fails has no odds to keep.
            if ours.keys().all(|result| result == "error") {
                continue;
            }
            let theirs = odds(&translation.expressions().iter().map(read).collect::<Vec<_>>(), with_text);
            if exceeds(ours, &theirs) || exceeds(&theirs, ours) {
                self.faults.push(format!("{dialect} {text} has other odds than {:?}", translation.commands()));
            }
            *self.compared.entry((roll.dialect().name(), target.name())).or_default() +=
                usize::from(theirs.values().sum::<f64>() > 0.9);
        }
    }

    fn check(self, least_for_each_pair: usize) {
        println!("{} translations compared", self.compared.values().sum::<usize>());
        assert!(self.faults.is_empty(), "{} faults:\n{}", self.faults.len(), self.faults.join("\n"));
        assert_eq!(self.compared.len(), Dialect::all().count().pow(2));
        assert!(self.compared.values().all(|count| *count >= least_for_each_pair), "{:?}", self.compared);
    }
}

/// `TRANSLATE_ROLLS` sets how many rolls of each dialect are generated, and with that the seed.
#[test]
fn generated_rolls_keep_their_odds() {
    let rolls = std::env::var("TRANSLATE_ROLLS").map_or(150, |rolls| rolls.parse().unwrap());
    let mut survey = Survey::default();
    for (dialect, roll) in generated(rolls) {
        survey.add(dialect, &roll);
    }
    survey.check(5);
}
