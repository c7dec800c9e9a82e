//! Discord, read back by a model of the inline rules of simple-markdown, which its client builds on.

use std::sync::LazyLock;

use dicegate_adapters::Style;
use dicegate_adapters::render::discord::render;
use regex_automata::nfa::thompson::pikevm::PikeVM;

use super::{Seen, is_safe_line, rendered};

/// Checks the message of the reply that `input` spells.
pub fn check(input: &[u8]) {
    let Some((expected, message)) = rendered(input, render) else { return };
    assert!(message.encode_utf16().count() <= 2_000);
    assert!(["@everyone", "@here"].iter().all(|ping| !message.contains(ping)), "{message:?} pings");
    message.split('\n').for_each(|line| is_safe_line(line, &['🎲', '•'], ""));
    let mut seen = Seen::new();
    read(&message, Style::Plain, &mut seen).unwrap_or_else(|fault| panic!("{message:?} has {fault}"));
    // A mention is taken out of code, where it would show as an id.
    let has_mention = message.match_indices('<').any(|(at, _)| mention(&message[at..]).is_some());
    expected.is_shown(seen, if has_mention { look_without_code } else { look }, &message);
}

fn look(c: char, style: Style) -> Option<(char, Style)> {
    match (c, style) {
        ('`', Style::Code) => Some(('ˋ', style)),
        (_, Style::Coloured(_)) => Some((c, Style::Strong)),
        _ => Some((c, style)),
    }
}

fn look_without_code(c: char, style: Style) -> Option<(char, Style)> {
    look(c, style).map(|(c, style)| (c, if style == Style::Code { Style::Plain } else { style }))
}

/// The user, role, channel, emoji or time that a text starts with. Discord shows its name, and the request forbids the ping.
fn mention(text: &str) -> Option<&str> {
    const PATTERN: &str = "^<((@[!&]?|#|a?:[0-9A-Za-z_]+:)[0-9]+|t:[0-9]+(:[tTdDfFsSR])?)>";
    static WHOLE: LazyLock<PikeVM> = LazyLock::new(|| PikeVM::new(PATTERN).unwrap());
    let text = text.get(..=text.strip_prefix('<')?.find('>')? + 1)?;
    WHOLE.is_match(&mut WHOLE.create_cache(), text).then_some(text)
}

/// Reads a text in a style. It is stricter than Discord, which shows a mark with no partner as it is.
fn read(mut rest: &str, style: Style, seen: &mut Seen) -> Result<(), &'static str> {
    while let Some(c) = rest.chars().next() {
        if let Some(mention) = mention(rest) {
            seen.extend(mention.chars().map(|c| (c, style)));
            rest = &rest[mention.len()..];
            continue;
        }
        let (mut shown, mut length) = (c, c.len_utf8());
        match (c, rest[length..].chars().next()) {
            ('\\', Some(next)) if !next.is_ascii_alphanumeric() && !is_space(next) => {
                (shown, length) = (next, 1 + next.len_utf8());
            }
            ('*' | '~' | '`', _) if style == Style::Plain => {
                let (inner, inside, after) = styled(rest).ok_or("a mark that is not closed")?;
                match inner {
                    Style::Code => seen.extend(inside.chars().map(|c| (c, inner))),
                    _ => read(inside, inner, seen)?,
                }
                rest = after;
                continue;
            }
            ('*' | '~' | '`' | '_' | '|', _) => return Err("a stray mark"),
            ('<', _) if is_tag(&rest[1..]) => return Err("a command, or a piece of a mention"),
            ('[', _) if is_masked_link(&rest[1..]) => return Err("a masked link"),
            _ if rest.starts_with("http://") || rest.starts_with("https://") => return Err("a link"),
            _ => {}
        }
        seen.push((shown, style));
        rest = &rest[length..];
    }
    Ok(())
}

/// The style that starts a text, what it encloses, and what follows.
fn styled(text: &str) -> Option<(Style, &str, &str)> {
    let marks = [("**", Style::Strong), ("*", Style::Aside), ("~~", Style::Struck), ("`", Style::Code)];
    let (mark, style) = marks.into_iter().find(|(mark, _)| text.starts_with(mark))?;
    let (rest, mut is_escaped) = (&text[mark.len()..], false);
    for (at, c) in rest.char_indices() {
        let (inside, after) = rest.split_at(at);
        if let Some(after) = after.strip_prefix(mark).filter(|_| at > 0 && !is_escaped) {
            let closes = match style {
                Style::Struck => !after.starts_with('_'),
                Style::Aside if inside.starts_with(is_space) || inside.ends_with(is_space) => return None,
                _ => !after.starts_with(&mark[..1]),
            };
            if closes {
                return Some((style, inside, after));
            }
        }
        // Only the rules of asterisks heed backslashes as they look for their end.
        is_escaped = c == '\\' && !is_escaped && mark.starts_with('*');
    }
    None
}

/// A space, to JavaScript.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn is_tag(text: &str) -> bool {
    let inside = text.split_once('>').map_or("", |(inside, _)| inside);
    ["@", "#", ":", "a:", "t:", "/", "id:", "http:", "https:"]
        .iter()
        .filter_map(|start| inside.strip_prefix(start))
        .any(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || ":/.-".contains(c)))
}

/// Whether some `](` is followed by an address. The rule for links knows nothing of code spans.
fn is_masked_link(text: &str) -> bool {
    text.split("](").skip(1).any(|target| {
        let scheme = target.trim_start_matches(is_space).trim_start_matches('<').split_once(':');
        scheme.is_some_and(|(scheme, _)| !scheme.is_empty() && scheme.chars().all(|c| c.is_ascii_alphabetic()))
    })
}
