//! The numbers of a sheet, as text.

use crate::number::Number;
use crate::text::plain_text;

/// A number as a player or a spreadsheet writes it: `8`, `+2`, `−1`, `1.5` or `1,5`. A fraction
/// keeps 9 decimals and 15 digits, which pass unchanged through any spreadsheet or JSON reader.
pub fn read_number(text: &str) -> Option<Number> {
    let text = plain_text(text).trim().replace(',', ".");
    let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
    let digits = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    if !digits.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if !digits.is_empty() && decimals.bytes().all(|byte| byte == b'0') {
        return whole.parse::<i64>().ok().map(Number::from);
    }
    let value: f64 = text.parse().ok()?;
    let decimals = 15usize.saturating_sub(digits.trim_start_matches('0').len()).min(9);
    Number::from_f64(format!("{value:.decimals$}").parse().ok()?).ok()
}

/// A number with all of its digits, where its display has only those worth reading.
pub fn write_number(number: Number) -> String {
    number.whole().map_or_else(|| number.to_f64().to_string(), |whole| whole.to_string())
}
