//! Writes past rolls as CSV.

use crate::sheets::{guarded, written};

/// A file of these rolls, each as its time, its player and its text. No cell of it is a formula to a spreadsheet,
/// whether that parts cells at commas or at semicolons.
pub fn write(rolls: impl IntoIterator<Item = [String; 3]>) -> String {
    let header = ["time", "player", "roll"].map(str::to_owned);
    let rows: Vec<_> =
        [header].into_iter().chain(rolls).map(|row| row.iter().map(|text| cell(text)).collect()).collect();
    format!("\u{feff}{}", written(&rows, b','))
}

fn cell(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.trim().split(';').map(guarded).collect::<Vec<_>>().join(";")
}

#[test]
fn no_cell_is_a_formula() {
    let row = ["2026-01-02 03:04:05", " =1+1", "-1d6 [2] = -2;@SUM(1)\n+1, \"a\""].map(str::to_owned);
    let expected =
        "\u{feff}time,player,roll\r\n2026-01-02 03:04:05,'=1+1,\"'-1d6 [2] = -2;'@SUM(1) +1, \"\"a\"\"\"\r\n";
    assert_eq!(write([row]), expected);
}
