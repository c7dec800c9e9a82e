//! The work that is timed: from the text of a roll to the line that its player gets on IRC. A job that is
//! refused stops the benchmark, since its time would mean nothing.

use std::hint::black_box;

use dicegate_adapters::render::irc;
use dicegate_engine::games::Games;
use dicegate_engine::macros::{Kind, Macro, Macros};
use dicegate_engine::sheets::Template;
use dicegate_engine::{
    Budget, Dialect, Limits, Planned, Prefix, Request, Rounding, Setup, SheetState, TypedRoll, plan,
};
use tyche::dice::roller::FastRand;
use tyche::expr::Describe;

use crate::table::Job;

/// The bytes that a line has in a usual channel.
const ROOM: usize = 400;
const DEEDS: [&str; 25] = [
    "attack", "damage", "save", "heal", "sneak", "smite", "init", "parry", "dodge", "cast", "shoot", "stab", "hide",
    "spot", "climb", "swim", "ride", "lore", "bluff", "track", "crit", "luck", "rage", "ward", "hex",
];
const DOERS: [&str; 20] = [
    "", "2", "3", "ana", "bo", "cid", "dara", "eli", "fay", "gus", "hal", "ivy", "jon", "kim", "lou", "max", "ned",
    "oz", "pia", "rex",
];

/// What a job's channel has set.
#[derive(Clone, Copy, Default)]
pub struct Channel {
    pub dialect: Option<Dialect>,
    pub limits: Limits,
}

pub fn named(dialect: &str) -> Channel {
    Channel { dialect: Some(Dialect::named(dialect).expect("the dialect exists")), ..Channel::default() }
}

pub fn ours(channel: Channel, text: &str) -> Job {
    with_macros(channel, text, &[])
}

pub fn with_macros(channel: Channel, text: &str, macros: &[Macro]) -> Job {
    let text = text.to_owned();
    let macros = Macros::compile(macros).expect("the macros compile");
    let template = Template::default();
    Box::new(move || {
        let setup = Setup {
            macros: &[&macros],
            games: Games::built_in(),
            template: &template,
            sheet: SheetState::Found(None),
            dialect: channel.dialect,
            rounding: Rounding::default(),
        };
        let request = Request::Typed(TypedRoll::new(black_box(&text), Prefix::Bang));
        let mut budget = Budget::new(channel.limits);
        let Ok(Planned::Ready(plan)) = plan(&request, &setup, &mut budget) else { panic!("{text} is refused") };
        let reply = dicegate::roll_for("mira", &plan, &mut budget).expect("the engine rolls it");
        black_box(irc::render(&reply, ROOM, true).expect("the reply fits"));
    })
}

pub fn tyche(text: &'static str) -> Job {
    let mut dice = FastRand::default();
    Box::new(move || {
        let expression: tyche::Expr = black_box(text).parse().expect("tyche reads it");
        let rolled = expression.eval(&mut dice).expect("tyche rolls it");
        black_box(format!("{} = {}", rolled.describe(None), rolled.calc().expect("tyche adds it up")));
    })
}

pub fn caith(text: &'static str) -> Job {
    Box::new(move || {
        let rolled = caith::Roller::new(black_box(text)).and_then(|roller| roller.roll());
        black_box(rolled.expect("caith rolls it").to_string());
    })
}

/// Up to 500 plain macros, each of which stands for `replacement`.
pub fn plain_macros(count: usize, replacement: &str) -> Vec<Macro> {
    let names = DOERS.iter().rev().flat_map(|doer| DEEDS.map(|deed| format!("{deed}{doer}")));
    names.skip(500 - count).map(|name| Macro::plain(name, replacement)).collect()
}

/// The same, but a fifth take an argument and a fifth are regular expressions. Two more of those
/// name no word, so that they have to be run on every roll of dice.
pub fn mixed_macros(count: usize, replacement: &str) -> Vec<Macro> {
    let vary = |(index, plain): (usize, Macro)| match index % 5 {
        _ if index == 0 => Macro::new(r"^(\d+)d$", r"\1d6", Kind::Regex),
        _ if index == 1 => Macro::new(r"(\d+)[wW](\d+)", r"\1d\2", Kind::Regex),
        2 => Macro::typed(&format!("{} {{bonus=0}}", plain.pattern), "1d20+{bonus}"),
        3 => Macro::new(format!(r"\b([0-9]+){}\b", plain.pattern), r"\1d10", Kind::Regex),
        _ => plain,
    };
    plain_macros(count, replacement).into_iter().enumerate().map(vary).collect()
}
