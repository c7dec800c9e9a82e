//! Rolls from the two sample files, each of which was checked against Dicelette.

use dicegate_engine::sheets::{Character, SheetCommand, SheetRoll, Subject, choose};
use dicegate_engine::words::Phrase;
use dicegate_engine::{Dictated, Limits};

use super::{assert_says, rows, template};

fn build(user: &str, typed: &str) -> Result<SheetRoll, Phrase> {
    let (word, options) = typed.split_once(' ').unwrap_or((typed, ""));
    let request = SheetCommand::parse(if word == "dbd" { Subject::SavedDie } else { Subject::Statistic }, options)?;
    let sheets: Vec<_> = rows().into_iter().filter(|row| row.user == user).map(|row| row.sheet).collect();
    let sheet = choose(&sheets, request.character.as_deref())?.map(|index| &sheets[index]);
    Character::new(&template(), sheet, Limits::default()).build(&request)
}

/// The player, the command, the text that is rolled, the faces and the reply.
#[rustfmt::skip]
const EXAMPLES: &[(&str, &str, &str, &[i64], &str)] = &[
    ("1001", "dbroll Force", "1d20+8>=15", &[7], "1d20 [7] + 8 = 15 >= 15: success"),
    ("1001", "dbroll ELOQUENCE personnage:tancrede # Plaidoyer", "1d20+10>=15", &[4], "1d20 [4] + 10 = 14 >= 15: failure"),
    ("1002", "dbroll agi +2 >=20", "1d20+9+2>=20", &[8], "1d20 [8] + 9 + 2 = 19 >= 20: failure"),
    ("1003", "dbroll défense +Éloquence/3 seuil_reussite:18", "1d20+6+3>=18", &[9], "1d20 [9] + 6 + 3 = 18 >= 18: success"),
    ("1001", "dbroll force -1d4 opposition:>1d12+8", "1d20+8-1d4>=15", &[12, 2, 10],
        "1d20 [12] + 8 - 1d4 [2] = 18 >= 15 > 1d12 [10] + 8 (18): failure"),
    ("1003", "dbroll force >=30", "1d20+2>=30", &[20], "1d20 [20★] + 2 = 22 >= 30: critical success"),
    ("1002", "dbroll agilité", "1d20+9>=15", &[16], "1d20 [16] + 9 = 25 >= 15: Exploit"),
    ("1002", "dbroll agilité >=10", "1d20+9>=10", &[2], "1d20 [2] + 9 = 11 >= 10: Maladresse"),
    ("1001", "dbd epee longue +2", "1d8+8+2", &[5], "1d8 [5] + 8 + 2 = 15"),
    ("1001", "dbd Bousculade (Force)", "1d20+8>=12", &[1], "1d20 [1☠] + 8 = 9 >= 12: failure"),
    ("1001", "dbd dague personnage:Tancrède", "1d4+2", &[3], "1d4 [3] + 2 = 5"),
    ("1002", "dbd initiative", "2d10kh1+9", &[3, 8], "2d10kh1 [~3~, 8] + 9 = 17"),
    ("1003", "dbd initiative", "1d10+7", &[3], "1d10 [3] + 7 = 10"),
    ("1002", "dbd arc", "1d20+9>=14", &[19], "1d20 [19] + 9 = 28 >= 14{*cs:==19}: critical success"),
    ("1002", "dbd arc", "1d20+9>=14", &[18], "1d20 [18] + 9 = 27 >= 14{*cs:==19}: success"),
    ("1002", "dbd flèche de feu", "2d6;&+9;floor(&/2)", &[3, 4],
        "2d6 [3, 4] = 7\n& (7) + 9[cible] = 16\nfloor(& (7) / 2)[voisins] = 3"),
    ("nobody", "dbd chute expression:3", "3d6", &[2, 6, 1], "3d6 [2, 6, 1] = 9"),
    ("nobody", "dbd chute", "2d6", &[2, 6], "2d6 [2, 6] = 8"),
];

#[test]
fn the_worked_examples() {
    for (user, typed, text, faces, reply) in EXAMPLES {
        let built = build(user, typed).unwrap();
        let outcome = built.roll.roll(&mut Dictated::new(faces)).unwrap();
        assert_eq!((built.text.as_str(), outcome.to_string().as_str()), (*text, *reply), "{typed}");
        assert_eq!(built.notices, []);
    }
}

#[test]
fn a_reply_has_the_saved_name_and_the_comment() {
    let built = build("1001", "dbroll ELOQUENCE personnage:tancrede # Plaidoyer").unwrap();
    assert_eq!((built.name.as_deref(), built.roll.comment()), (Some("Éloquence"), Some("Plaidoyer")));

    assert_eq!(build("1001", "dbd epee").unwrap().name.as_deref(), Some("Épée longue"));
}

#[test]
fn the_refusals() {
    assert_says(&build("1001", "dbroll pv").unwrap_err(), "`PV` is excluded");
    assert_says(&build("1001", "dbroll").unwrap_err(), "`Force`, `Agilité`, `Endurance`, `Éloquence`, `Défense`");
    assert_says(&build("nobody", "dbd initiative").unwrap_err(), "`Agilité` needs a character sheet");
    assert_says(&build("1001", "dbd dague").unwrap_err(), "there is no saved die `dague`");
}
