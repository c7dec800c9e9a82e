use dicegate_engine::sheets::{SavedDie, Sheet, Template, read_number};
use dicegate_engine::words::Language;
use dicegate_formats::sheets::{Row, read_characters, read_template, write_characters};

use super::{CHARACTERS, assert_says, rows, said, template};

fn small() -> Template {
    read_template(br#"{"charName": true, "statistics": {"Force": {"min": 1, "max": 10}}}"#).unwrap()
}

fn sheets(rows: Vec<Row>) -> Vec<(String, Sheet)> {
    rows.into_iter().map(|row| (row.user, row.sheet)).collect()
}

#[test]
fn the_sample_is_written_as_it_was_read() {
    let rows = rows();
    assert_eq!(rows.iter().map(|row| row.number).collect::<Vec<_>>(), [2, 3, 4, 5]);
    assert_eq!(rows[2].sheet.dice[0], SavedDie::new("Arc", "1d20+Agilité>=14{*cs:==19}"));
    let written = |language| write_characters(&template(), rows.iter().map(|row| (&row.user, &row.sheet)), language);
    assert_eq!(written(Language::French), CHARACTERS);
    assert_eq!(written(Language::English), CHARACTERS.replace(" : ", ": "));
}

#[test]
fn a_spreadsheet_saves_the_same_sheets() {
    let plain = CHARACTERS.trim_start_matches('\u{feff}');
    let separated =
        |by: &str| plain.replace(';', by).replace(&format!("{by}&"), ";&").replace(&format!("{by}floor"), ";floor");
    let (header, body) = plain.split_once("\r\n").unwrap();
    let texts = [
        separated(","),
        separated("\t"),
        separated(" ; "),
        format!("sep=|\r\n{}", separated("|")),
        plain.replace("\r\n", "\n").replace('\n', "\r\n"),
        plain.replace("\r\n", "\r"),
        plain.replace("\r\n", "\r\n\r\n;;;\r\n"),
        plain.replace('\'', ""),
        plain.replace(";8;5;", ";8,0;5.00;").replace(";31;", ";3,10E+01;"),
        plain.replace("charName", "Char Name"),
        format!("Our party, by user;;\r\n\r\n{plain}\r\n"),
        format!("{}\r\n{body}", header.to_uppercase().replace('É', "E")),
    ];
    let utf16 = |bytes: fn(u16) -> [u8; 2]| CHARACTERS.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), plain.chars().map(|c| c as u8).collect()];
    for file in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let read = read_characters(&file, &template()).map(sheets);
        assert_eq!(read, Ok(sheets(rows())), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn columns_come_in_any_order_and_numbers_are_trusted() {
    let file = "notes;force;isPrivate;charName;user\nx;0;VRAI;A;@mira:example.org\n;−99,5;;A;irc:libera/mira";
    let rows = read_characters(file.as_bytes(), &small()).unwrap();
    let found: Vec<_> =
        rows.iter().map(|row| (row.user.as_str(), row.sheet.value("Force"), row.sheet.private)).collect();
    assert_eq!(found, [("@mira:example.org", Some(0.into()), true), ("irc:libera/mira", read_number("-99.5"), false)]);
}

#[test]
fn every_bad_row_is_listed_by_its_number() {
    let bad = [
        ("1;B;", "`Force` is blank"),
        ("1;;3", "must have a name"),
        ("1;ÉLOI;3", "`ÉLOI` in row 4 already"),
        ("1.23E+17;C;3", "rounded the id in `user` to `1.23E+17`"),
        ("123456789012345000;C;3", "rounded the id"),
        (";C;3", "`user` must be"),
        ("1;D;huit", "`Force` is `huit`"),
        ("1;D;1.2E+03", "`Force` is `1.2E+03`"),
        ("1;E;1,250", "write `1250` or `1.250`"),
        ("1;F;3;maybe", "`isPrivate` is `maybe`"),
        ("1;G;3;;#NAME?", "turned `dice` into `#NAME?`"),
        ("1;H;3;;- a: 1d6;&+1", "`&+1` stands beyond the last column"),
        ("1;I;3;;\"- a: 1d6\n- A: 1d8\"", "`A` stands twice"),
        ("1;\"J\nK\";3", "must be one line"),
    ];
    let body = bad.map(|(row, _)| row).join("\n");
    let file = format!("Title\nuser;charName;Force;isPrivate;dice\n\n1;Éloi;3;;\"- a: 1d6\n- b: 1d8\"\n{body}");
    let faults = read_characters(file.as_bytes(), &small()).unwrap_err();
    assert_eq!(faults.len(), bad.len(), "{faults:?}");
    for ((fault, (_, part)), row) in faults.iter().zip(bad).zip(5..) {
        assert!(said(fault).starts_with(&format!("row {row}: ")), "{fault}");
        assert_says(fault, part);
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let many = format!("user;charName;Force{}", "\n1;A;".repeat(100));
    for (file, count, part) in [
        ("a;b\n1;2", 1, "no row names the columns"),
        ("user;Agilité\n1;2", 1, "row 1: the columns `Force`, `charName` are missing"),
        ("user;charName;Force;FORCE", 1, "the column `force` stands twice"),
        ("user;charName;Force\n1;A;1\n1;\"B;2\n1;C;3", 1, "row 3: a quote"),
        (&many, 31, "and 70 more bad rows"),
    ] {
        let faults = read_characters(file.as_bytes(), &small()).unwrap_err();
        assert_eq!(faults.len(), count);
        assert_says(faults.last().unwrap(), part);
    }
    let nameless = read_characters(b"user;charName\n1;\n2;\n1;", &Template::default()).unwrap_err();
    assert_says(&nameless[0], "row 4: this player has a character with no name in row 2");
}

#[test]
fn what_dicelette_cannot_say_is_written_so_that_it_reads_back() {
    let mut sheet = Sheet::new(&small(), Some("=cmd()"), &[]).unwrap();
    sheet.statistics.push(("Luck".into(), (-2).into()));
    sheet.dice.push(SavedDie::new("Spell: fire", "2d6"));
    let file = write_characters(&small(), [("@mira:example.org", &sheet)], Language::English);
    let expected = "\u{feff}user;charName;avatar;channel;Force;dice;otherStatistics\r\n\
        '@mira:example.org;'=cmd();;;?;'- Spell\\: fire: 2d6;'- Luck: -2";
    assert_eq!(file, expected);
    assert_eq!(read_characters(file.as_bytes(), &small()).unwrap()[0].sheet, sheet);
}
