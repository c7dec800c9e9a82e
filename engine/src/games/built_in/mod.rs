//! One file a game, and the list of them.

mod blades;
mod coc;
mod cofd;
mod cpr;
mod daggerheart;
mod dnd;
mod fate;
mod genesys;
mod ironsworn;
mod pbta;
mod pf2e;
mod shadowrun;
mod swade;
mod vtm;
mod wod;
mod yze;

use super::Game;
use super::rules::game;

pub(super) fn all() -> Vec<Game> {
    vec![
        game::<dnd::Dnd>(),
        game::<pf2e::Pathfinder>(),
        game::<coc::Cthulhu>(),
        game::<vtm::Vampire>(),
        game::<wod::Darkness>(),
        game::<cofd::Chronicles>(),
        game::<swade::Savage>(),
        game::<shadowrun::Shadowrun>(),
        game::<blades::Blades>(),
        game::<pbta::Apocalypse>(),
        game::<fate::Fate>(),
        game::<ironsworn::Ironsworn>(),
        game::<yze::YearZero>(),
        game::<cpr::Cyberpunk>(),
        game::<daggerheart::Daggerheart>(),
        game::<genesys::Genesys>(),
    ]
}

/// What a game's file is written with.
mod kit {
    pub(super) use crate::budget::Budget;
    pub(super) use crate::error::{Result, Unlocated};
    pub(super) use crate::games::arguments::Arguments;
    pub(super) use crate::games::dice::Mark;
    pub(super) use crate::games::judgement::{
        CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, Judgement, NATURAL_1, NOTHING, Part, SUCCESS, against,
    };
    pub(super) use crate::games::options::{ADV, DIS, Given, Keep, Offer, RerollFaces, VS};
    pub(super) use crate::games::reroll::PoolDie;
    pub(super) use crate::games::rules::Rules;
    pub(super) use crate::games::thrower::{Thrower, kept};
    pub(super) use crate::games::weights::{Counter, Weights};
    pub(super) use crate::roll::outcome::{Die, Group};
    pub(super) use crate::words::{Phrase, phrase};
}
