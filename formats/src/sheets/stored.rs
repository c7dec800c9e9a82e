//! One sheet as JSON, for the store. Later releases must keep reading it: fields may be added, and
//! none may change.
//!
//! ```json
//! {"name":"Ysaure","statistics":{"Force":2},"dice":{"Arc":"1d8"},"private":true,"avatar":"…","channel":"…"}
//! ```

use dicegate_engine::sheets::Sheet;

use super::json::{Field, Json};
use super::{Result, template};

/// Reads what [`write_sheet`] wrote. It applies no limit, so that a stored sheet is never lost to one.
pub fn read_sheet(text: &str) -> Result<Sheet> {
    let json = Json::read(text)?;
    let root = Field::root(&json);
    let mut sheet = Sheet::default();
    sheet.name = root.get("name", Field::text)?;
    sheet.statistics = root.list("statistics", |name, value| Ok((name.to_owned(), value.number()?)))?;
    sheet.dice = root.list("dice", template::read_die)?;
    sheet.private = root.flag("private")?;
    sheet.avatar = root.get("avatar", Field::text)?;
    sheet.channel = root.get("channel", Field::text)?;
    Ok(sheet)
}

/// All of a sheet, on one line.
pub fn write_sheet(sheet: &Sheet) -> String {
    let json = Json::of([
        ("name", Json::text(sheet.name.as_ref())),
        ("statistics", Json::entries(sheet.statistics.iter().map(|(name, value)| (name, Json::Number(*value))))),
        ("dice", template::dice(&sheet.dice)),
        ("private", sheet.private.then_some(Json::Flag(true))),
        ("avatar", Json::text(sheet.avatar.as_ref())),
        ("channel", Json::text(sheet.channel.as_ref())),
    ]);
    // Writing to a string fails only for keys that are not text.
    serde_json::to_string(&json).unwrap_or_default()
}
