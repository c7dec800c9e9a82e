//! The games that come with the engine, in the order in which they are listed.

use std::sync::LazyLock;

use super::Game;

macro_rules! files {
    ($($name:ident)*) => { [$((stringify!($name), include_str!(concat!("../../games/", stringify!($name), ".toml")))),*] };
}

pub(super) fn all() -> &'static [Game] {
    static ALL: LazyLock<Vec<Game>> = LazyLock::new(|| {
        let files = files!(
            dnd pf2e coc vtm wod cofd swade shadowrun blades pbta fate ironsworn yze cpr daggerheart genesys
            arsmagica bladerunner burningwheel cairn cof cosmere cypher darkheresy deltagreen demonlord dragonbane
            drawsteel dsa earthdawn exalted fabula fage fallout fbl gurps heartrpg htr l5r lancerrpg mnm morkborg
            mothership mythras onering opend6 pendragon runequest soulbound splittermond startrek t2k traveller wfrp
            wfrp2 wildsea witcher wng wta
        );
        files.into_iter().map(|(name, source)| Game::unread(name, source)).collect()
    });
    &ALL
}
