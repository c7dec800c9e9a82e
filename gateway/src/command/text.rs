//! Words of a command.

use dicegate_engine::text::{QUOTES, narrow, plain_text, without_full_stop};

/// A text's first word, in plain lower-case letters, and what follows it.
pub fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = split_word(text);
    // No word of ours is this long, and a long text need not be copied.
    (plain_text(&word[..word.floor_char_boundary(80)]).to_lowercase(), rest)
}

/// As [`first_word`], but a word that ends the text may have a full stop.
pub fn command_word(text: &str) -> (String, &str) {
    match first_word(text) {
        (word, rest) if rest.trim().is_empty() => (without_full_stop(&word).to_owned(), rest),
        other => other,
    }
}

/// A text's first word as it was typed, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// An argument and what follows it. One with spaces stands in quotes, with `\"` for a quote inside.
pub fn split_argument(text: &str) -> (String, &str) {
    quoted(text.trim_start()).unwrap_or_else(|| {
        let (word, rest) = split_word(text);
        (word.to_owned(), rest)
    })
}

/// A whole text as one argument: without its quotes or its code span, if those enclose all of it.
pub fn unquoted(text: &str) -> String {
    match quoted(text.trim()) {
        Some((inside, "")) => inside,
        _ => text.trim().to_owned(),
    }
}

/// What stands before a word `tag:`, and after it. French may put a space before the colon.
pub fn split_tagged<'t>(text: &'t str, tag: &str) -> Option<(&'t str, &'t str)> {
    text.match_indices([':', '：']).find_map(|(colon, sign)| {
        let before = text[..colon].trim_end();
        let (before, word) = before.split_at_checked(before.len().checked_sub(tag.len())?)?;
        (word.eq_ignore_ascii_case(tag) && !before.ends_with(|c: char| !c.is_whitespace()))
            .then(|| (before, &text[colon + sign.len()..]))
    })
}

/// A name and the text that it is given: `"Long sword" 1d8`, `Long sword = 1d8` or `Dagger 1d4`.
pub fn split_definition(text: &str) -> (String, String) {
    let is_sign = |c| matches!(narrow(c), '=' | ':');
    let parted = text.split_once(is_sign).filter(|(name, _)| {
        !name.chars().map(narrow).any(|c| c.is_ascii_digit() || "$<>{".contains(c) || QUOTES.contains(&c))
    });
    let (name, rest) = parted.map_or_else(|| split_argument(text), |(name, rest)| (name.trim().to_owned(), rest));
    let rest = rest.trim_start();
    (name, unquoted(rest.strip_prefix(is_sign).filter(|rest| rest.starts_with(' ')).unwrap_or(rest)))
}

fn quoted(text: &str) -> Option<(String, &str)> {
    let opening = text.chars().next().filter(|first| QUOTES.contains(first) || *first == '`')?;
    let closes = |c: char| {
        if opening == '`' {
            c == '`'
        } else if opening == '"' {
            c == '"'
        } else {
            QUOTES.contains(&c)
        }
    };
    let mut inside = String::new();
    let mut characters = text[opening.len_utf8()..].chars();
    loop {
        match characters.next()? {
            '\\' if opening != '`' && characters.as_str().starts_with(QUOTES) => {
                inside.extend(characters.next().map(|_| '"'))
            }
            c if closes(c) => break,
            c => inside.push(c),
        }
    }
    let rest = characters.as_str();
    // French sets its quotes off with spaces.
    (rest.is_empty() || rest.starts_with(char::is_whitespace))
        .then(|| (if opening == '«' { inside.trim().into() } else { inside }, rest))
}

/// Players wrap a whole command in a code span to keep its `*` from Markdown.
pub fn without_code_span(text: &str) -> &str {
    let inside = text.trim_matches('`');
    if text.starts_with('`') && text.ends_with('`') && !inside.contains('`') { inside.trim() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_an_argument_together() {
        for (text, argument, rest) in [
            (" a b", "a", " b"),
            (r#""a \"b\" \1" c"#, r#"a "b" \1"#, " c"),
            ("“a b” c", "a b", " c"),
            ("« a b » c", "a b", " c"),
            ("`a * \\` c", "a * \\", " c"),
            (r#""a";1d6 c"#, r#""a";1d6"#, " c"),
            (r#""a b"#, r#""a"#, " b"),
        ] {
            assert_eq!(split_argument(text), (argument.to_owned(), rest), "{text}");
        }
    }
}
