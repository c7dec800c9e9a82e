//! Macro files: DiceParser's, Rolisteam's, and our own, which DiceParser reads too.
//!
//! Each is a JSON array in order of application. DiceParser's entries have `pattern`, `cmd`,
//! `regexp` and `comment`. Ours add `dialect` and, for a macro with arguments, its own spelling
//! under `arguments`. Rolisteam's have `command` for `cmd`, `replace` for a plain macro, and `enable`.
//! Rolisteam 1.9 puts them under `aliases`, with `command` for the pattern and `value` for the replacement.

use dicegate_engine::macros::{Allowance, Kind, Macro, Reading};
use dicegate_engine::words::Phrase;
use dicegate_engine::{Dialect, Reader};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::phrase;

/// What a file holds.
#[derive(Debug)]
pub struct MacroFile {
    /// Its macros, in order. Their patterns are not yet checked.
    pub macros: Vec<Macro>,
    /// How many more it has that are switched off.
    pub switched_off: usize,
}

/// Reads a file of at most `most` macros. One that names no dialect is taken to be DiceParser's.
pub fn read(bytes: &[u8], most: usize) -> Result<MacroFile, Phrase> {
    let file: Value = serde_json::from_str(&crate::text(bytes))
        .map_err(|error| phrase!("macros-not-json", line = error.line(), column = error.column()))?;
    let list = Entry::new(&file).ok().and_then(|file| file.get("macros").or(file.get("aliases")));
    let entries = list.unwrap_or(&file).as_array().ok_or_else(|| phrase!("macros-not-a-list"))?;
    let mut macros = Vec::new();
    let mut allowance = Some(Allowance::default());
    for (entry, number) in entries.iter().zip(1_usize..) {
        macros.extend(read_entry(entry, &mut allowance).map_err(|cause| phrase!("macros-entry", number, cause))?);
        if macros.len() > most {
            return Err(phrase!("macros-too-many", most));
        }
    }
    Ok(MacroFile { switched_off: entries.len() - macros.len(), macros })
}

/// Writes a file that [`read`] gives back unchanged.
pub fn write(macros: &[Macro]) -> String {
    #[derive(Serialize)]
    struct Spelling<'a> {
        pattern: &'a str,
        cmd: &'a str,
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        pattern: String,
        cmd: String,
        regexp: bool,
        comment: String,
        dialect: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        arguments: Option<Spelling<'a>>,
    }
    let lines = macros.iter().map(|own| {
        let Macro { pattern, replacement: cmd, kind, comment, dialect, .. } = own.without_arguments();
        let arguments =
            (own.kind == Kind::Arguments).then(|| Spelling { pattern: &own.pattern, cmd: &own.replacement });
        let entry = Entry {
            pattern,
            cmd,
            regexp: kind != Kind::Plain,
            comment,
            dialect: dialect.map(Reading::name),
            arguments,
        };
        serde_json::to_string(&entry).unwrap_or_default()
    });
    format!("[{}]\n", lines.collect::<Vec<_>>().join(",\n "))
}

/// Finding a dialect takes compiling, which stops with the first macro that whoever saves them will refuse.
fn read_entry(value: &Value, allowance: &mut Option<Allowance>) -> Result<Option<Macro>, Phrase> {
    let entry = Entry::new(value)?;
    if entry.flag("enable")? == Some(false) {
        return Ok(None);
    }
    let is_regex = entry.flag("regexp")?.or(entry.flag("replace")?.map(|plain| !plain)).unwrap_or(false);
    let mut read = match entry.get("arguments") {
        Some(own) => Entry::new(own)?.spelling(Kind::Arguments)?,
        None => entry.spelling(if is_regex { Kind::Regex } else { Kind::Plain })?,
    };
    read.comment = entry.text("comment")?.unwrap_or_default().to_owned();
    read.dialect = match entry.text("dialect")? {
        Some(name) => Some(Reading::named(name).ok_or_else(|| phrase!("macros-dialect", name))?),
        None if entry.0.contains_key("dialect") => None,
        None => {
            allowance.take_if(|allowance| allowance.admit(&read).is_err());
            let reader = Reader::default().dialect(Dialect::named("diceparser"));
            allowance.as_ref().and_then(|_| read.dialect_by(&reader))
        }
    };
    Ok(Some(read))
}

/// An object whose keys may be in any letter case.
struct Entry<'a>(&'a Map<String, Value>);

impl<'a> Entry<'a> {
    fn new(value: &'a Value) -> Result<Self, Phrase> {
        value.as_object().map(Self).ok_or_else(|| phrase!("macros-not-an-object"))
    }

    fn spelling(&self, kind: Kind) -> Result<Macro, Phrase> {
        if let (None, Some(pattern), Some(replacement)) =
            (self.get("pattern"), self.text("command")?, self.text("value")?)
        {
            return Ok(Macro::new(pattern, replacement, kind));
        }
        let pattern = self.text("pattern")?.ok_or_else(|| phrase!("macros-missing", key = "pattern"))?;
        let replacement = self.text("cmd")?.or(self.text("command")?);
        Ok(Macro::new(pattern, replacement.ok_or_else(|| phrase!("macros-missing", key = "cmd"))?, kind))
    }

    fn get(&self, key: &str) -> Option<&'a Value> {
        let found = self.0.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        found.map(|(_, value)| value).filter(|value| !value.is_null())
    }

    fn text(&self, key: &str) -> Result<Option<&'a str>, Phrase> {
        self.get(key).map(|value| value.as_str().ok_or_else(|| phrase!("macros-not-text", key))).transpose()
    }

    fn flag(&self, key: &str) -> Result<Option<bool>, Phrase> {
        let read = |value: &Value| match value.to_string().trim_matches('"').to_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(phrase!("macros-not-a-flag", key)),
        };
        self.get(key).map(read).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(file: &str) -> String {
        match read(file.as_bytes(), 2) {
            Ok(file) => {
                let each = |m: &Macro| format!("{} {} {:?} {:?};", m.pattern, m.replacement, m.kind, m.dialect);
                format!("{}{}", file.macros.iter().map(each).collect::<String>(), file.switched_off)
            }
            Err(refusal) => refusal.to_string(),
        }
    }

    #[test]
    fn both_peers_files_are_read_and_faults_are_named() {
        for (file, expected) in [
            (
                r#"[{"pattern": "(\\d+)w", "cmd": "\\1d10k2", "regexp": true}, {"Pattern": "str", "cmd": "3"}]"#,
                r"(\d+)w \1d10k2 Regex Some(In(diceparser));str 3 Plain None;0",
            ),
            (
                "\u{feff}[{\"pattern\": \"a\", \"command\": \"b\", \"replace\": false, \"enable\": true},\r\n{\"enable\": false}]",
                "a b Regex None;1",
            ),
            (r#"[{"pattern": "a", "cmd": "b"}, {"pattern": "c"}]"#, "entry 2: `cmd` is missing"),
            (
                r#"{"aliases": [{"command": "axe", "value": "1d8+3", "replace": true, "enable": true, "comment": ""},
                    {"command": "(.*)w", "value": "\\1d10", "replace": false}], "states": []}"#,
                r"axe 1d8+3 Plain None;(.*)w \1d10 Regex None;0",
            ),
            (r#"[{"pattern": "a", "cmd": 3}]"#, "entry 1: `cmd` must be text, in quotes"),
            (r#"[{"pattern": "a", "cmd": "b", "regexp": "perhaps"}]"#, "entry 1: `regexp` must be true or false"),
            (r#"[{"pattern": "a", "cmd": "b", "dialect": "elvish"}]"#, "entry 1: there is no dialect `elvish`"),
            ("[\n{]", "the file is not JSON at line 2, column 2; look there for a missing quote, comma or bracket"),
            ("{}", "a file of macros is a JSON list, in `[` and `]`"),
        ] {
            assert_eq!(summary(file), expected);
        }
        assert_eq!(summary(&write(&vec![Macro::plain("a", "b"); 3])), "the file has more than the limit of 2 macros");
    }

    #[test]
    fn what_is_written_reads_back_unchanged() {
        let mut macros = vec![
            Macro::plain("é\"\n", "1d6"),
            Macro::typed("hit {n=0}", "1d20+{n}"),
            Macro::new("a+", "\\1", Kind::Regex),
        ];
        macros[1].dialect = Reading::named("avrae");
        macros[1].comment = "to hit".into();
        assert_eq!(read(write(&macros).as_bytes(), 3).unwrap().macros, macros);
    }
}
