//! Whole characters and a whole fight, with players who have no rights.

use std::fmt::Write;

use super::{on_discord, on_irc, on_matrix};
use crate::support::Seat;
use crate::support::discord::{CHANNEL, DiscordStandIn, GUESTS, MIRA, Person, TAM};
use crate::support::matrix::MatrixPlayer;
use crate::support::scene::{expect, fits};

const SKILLS: &str = "Acrobatics 2, Animal Handling 1, Arcana -1, Athletics 5, Deception 0, History -1, Insight 3, \
    Intimidation 2, Investigation -1, Medicine 1, Nature -1, Perception 3, Performance 0, Persuasion 0, Religion -1, \
    Sleight of Hand 2, Stealth 4, Survival 3";

struct Party(DiscordStandIn);

impl Party {
    /// Gives the seat, at which what was sent in private can still be read.
    async fn says(&self, who: &'static Person, text: &str, expected: &str) -> DiscordStandIn {
        let mut seat = self.0.seat(who, CHANNEL);
        let reply = seat.answer(text).await;
        println!("<{}> {text}\n{reply}", who.nick);
        assert!(fits(expected, &reply), "{text} gave {reply:?}, not {expected:?}");
        seat
    }
}

#[tokio::test]
async fn four_characters_fight_six_monsters_for_three_rounds() {
    let (table, _daemon) = on_discord().await;
    let party = Party(table.mira);
    let heroes = [(&TAM, "Brokk"), (&GUESTS[0], "Sela"), (&GUESTS[1], "Orin"), (&GUESTS[2], "Wren")];
    for ((player, name), bonus) in heroes.into_iter().zip([400, 300, 200, 100]) {
        party.says(player, &format!("!set {SKILLS}, HP 20/20"), "saved on a new sheet, §").await;
        party.says(player, "!dnd +arcana adv", "Arcana: dnd §] - 1 = §").await;
        party.says(player, &format!("!char rename {name}"), &format!("saved for {name}: §")).await;
        party.says(player, &format!("!init +{bonus}"), &format!("{name}: 1d20 [§] + {bonus} = §")).await;
    }
    party.says(&TAM, "!template roll dnd +$", "only §").await;
    party.says(&MIRA, "!template roll dnd +$", "saved in the template: the roll `dnd +$`.").await;
    party.says(&TAM, "!stealth adv", "Brokk, Stealth: dnd +4 adv → [§] + 4 = §").await;
    party.says(&MIRA, "!dnd +perc @Sela vs 12", "Sela, Perception: dnd +3 vs 12 → §").await;
    party.says(&TAM, "!char die Axe = dnd +Athletics dmg 1d12+3", "saved for Brokk: §").await;
    party
        .says(&MIRA, "!i add Goblin x4 +50 hp 8d1, Ogre 20 hp 30, Wolf 10 hp 11", "§Goblin1: §Goblin4: §Ogre: §Wolf: §")
        .await;
    party.says(&MIRA, "!init hide Wolf", "that fighter is hidden§").await;

    party.says(&TAM, "!init begin", "round 1: Brokk's turn (HP 20/20), then Sela.").await;
    party.says(&TAM, "!axe ac 13", "Brokk, Axe: dnd §").await;
    party.says(&TAM, "!hp Goblin2 -5", "Goblin2 takes 5, and is bloodied.").await;
    party.says(&TAM, "!init note Ogre prone 2 rounds", "Ogre: prone for 2 rounds.").await;
    party.says(&TAM, "!hp Wolf -5", "nothing is named `Wolf`; §`Ogre`.").await;
    let mut master = party.says(&MIRA, "!hp Goblin2", "Goblin2 is bloodied.").await;
    assert!(master.hear_private().await.contains("Goblin2 3/8"));
    party.says(&MIRA, "!hp Sela -7", "saved for Sela: HP 20 → 13/20.").await;
    party.says(&GUESTS[0], "!hp +20d1+3", "saved for Sela: HP 13 → 20/20 (§= 23).").await;
    party.says(&GUESTS[0], "!undo", "undid your `!hp`: §`13/20`§").await;
    party.says(&GUESTS[0], "!hp Brokk -7", "only game masters and moderators §").await;
    party.says(&TAM, "!hp", "Brokk: HP 20/20.").await;
    party.says(&TAM, "!next", "round 1: Sela's turn (HP 13/20), then Orin.").await;
    party.says(&TAM, "!init back", "round 1: Brokk's turn§").await;

    let mut turns = String::new();
    let mut presser = party.0.seat(&GUESTS[1], CHANNEL);
    presser.say("!init next").await;
    for _ in 1..30 {
        let turn = presser.post().await;
        writeln!(turns, "{}", turn.text()).unwrap();
        presser.press(&turn);
    }
    assert!(presser.hear().await.contains("round 4: Brokk's turn"));
    println!("{turns}");
    let ogre = "§round 1: Ogre's turn (unhurt, prone§round 2: Ogre's turn (unhurt, prone§round 3: Ogre's turn (unhurt, no longer prone)§";
    assert!(fits(ogre, &turns) && !turns.contains("Wolf"), "{turns}");
    assert_eq!(turns.matches("the game master's turn").count(), 3);

    party.says(&TAM, "!hp Goblin2 -5", "Goblin2 takes 5, and is down.").await;
    let mut master =
        party.says(&MIRA, "!init", "round 4: ▶ Brokk (§, HP 20/20), Sela (§, HP 13/20), §Ogre (20, unhurt).").await;
    assert!(master.hear_private().await.contains("Wolf (10, HP 11/11, hidden)"));
    assert_eq!(party.0.companion().suggestions("hp", &[("name", "o")]).await[..2], ["Orin", "Ogre"]);
    party.says(&MIRA, "!init end", "the turn order is cleared.").await;
    party.says(&GUESTS[0], "!char", "Sela: Acrobatics 2, §Survival 3, HP 13/20.").await;
}

#[tokio::test]
async fn two_changes_at_once_both_count() {
    let (table, _daemon) = on_discord().await;
    let party = Party(table.mira);
    party.says(&TAM, "!hp 50/50", "§HP 50/50§").await;
    let (mut here, mut there) = (party.0.companion(), party.0.seat_in(crate::support::discord::OTHER_CHANNEL));
    for _ in 0..10 {
        tokio::join!(here.ask("!hp -1"), there.ask("!hp Tam -2"));
    }
    party.says(&TAM, "!hp", "Tam: HP 20/50.").await;
}

#[tokio::test]
#[ignore = "needs ngircd: run scripts/test"]
async fn an_investigator_with_sixty_skills_loses_sanity_on_irc() {
    let (mut table, _daemon) = on_irc().await;
    table.play(include_str!("../../scenes/investigator.txt")).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_crew_fills_a_clock_on_matrix() {
    on_matrix(MatrixPlayer::new().await).await.0.play(include_str!("../../scenes/blades.txt")).await;
}

#[tokio::test]
async fn bad_input_changes_no_number() {
    let exchanges = [
        ("!set Dex 3, HP 9/12", "§Dex 3, HP 9/12§"),
        ("!set Dex +3", "§write `Dex=+3` to set it, or `Dex+=3` to change it."),
        ("!set HP -2, Dex", "§I cannot read `Dex`§"),
        ("!set HP -2, Dex -1", "§write `Dex=-1`§"),
        ("!set HP 5/0", "§must be above 0."),
        ("!hp -1d0", "§side§"),
        ("!hp -", "§after the sign§"),
        ("!template stat Listen", "§saved§"),
        ("!set Lisen 40", "§did you mean `Listen`?§"),
        ("!char create Ada Lisen=40", "§did you mean `Listen`?§"),
        ("!char", "§Dex 3, HP 9/12.§"),
        ("!set Dex=-2", "§Dex 3 → -2."),
        ("!r 1d1-$dex", "§ = 3"),
        ("!r 1d1+$dex @Nobody", "§Nobody§"),
        ("!template roll 1d1+49<=$", "§saved§"),
        ("!set Listen 45", "§Listen 45§"),
        ("!listen +10", "§: success"),
        ("!template formula Half = Listen/2", "§saved§"),
        ("!template formula Quarter = Half/2", "§saved§"),
        ("!template formula Half = Quarter*2", "§circle§"),
        ("!calc Quarter", "§11"),
        ("!systems add luck 1d1 | <={level}: Lucky | else: Not", "§saved§"),
        ("!template roll luck $", "§saved§"),
        ("!listen", "§Listen: luck 45 → §Lucky"),
        ("!r I swing 2d1", "§I swing: 2d1 [1, 1] = 2"),
        ("!macro add clock 3d1", "§saved§"),
        ("!clock", "§= 3"),
    ];
    expect("", &exchanges).await;
}
