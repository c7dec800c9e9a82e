//! Mentions, which each client writes in its own way in a plain body, as the names that people see.

use matrix_sdk::Room;
use matrix_sdk::ruma::matrix_uri::MatrixId;
use matrix_sdk::ruma::{MatrixToUri, MatrixUri, OwnedUserId};

use super::members;

/// Each costs a look into the store.
const MOST_PILLS: usize = 50;

/// A mention of a user.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pill {
    /// What stands for it in the text.
    pub label: String,
    pub user: OwnedUserId,
}

/// A link to a user or a room.
#[derive(Debug, PartialEq)]
struct Link<'t> {
    before: &'t str,
    label: Option<&'t str>,
    target: MatrixId,
    after: &'t str,
}

pub(super) fn user_at(address: &str) -> Option<OwnedUserId> {
    if let MatrixId::User(user) = target(address)? { Some(user) } else { None }
}

/// The text with names for its links and ids, and its pills as they stand there. `pills` are those of its HTML.
pub(super) async fn spell_out(room: &Room, mut rest: &str, mut pills: Vec<Pill>) -> (String, Vec<Pill>) {
    pills.truncate(MOST_PILLS);
    let mut text = String::new();
    let mut spelled = Vec::new();
    for _ in 0..MOST_PILLS {
        let Some(link) = first_link(rest) else { break };
        text.push_str(link.before);
        match link.target {
            MatrixId::User(user) => {
                let pill = named(room, user, link.label.is_none_or(|label| label.starts_with('@'))).await;
                text.push_str(&pill.label);
                spelled.push(pill);
            }
            MatrixId::RoomAlias(alias) => text.push_str(alias.as_str()),
            MatrixId::Room(id) => text.push_str(id.as_str()),
            _ => {}
        }
        rest = link.after;
    }
    text.push_str(rest);
    for pill in pills.iter().filter(|pill| pill.label == pill.user.as_str()) {
        let by_name = named(room, pill.user.clone(), true).await;
        text = text.replacen(&pill.label, &by_name.label, 1);
        spelled.push(by_name);
    }
    spelled.extend(pills);
    (text, spelled)
}

async fn named(room: &Room, user: OwnedUserId, has_sign: bool) -> Pill {
    // Its owner chose the name, and must not add a roll to somebody else's command by it.
    let name = members::player(room, &user).await.0.name.replace(|c: char| c.is_control() || ";[]|`\"".contains(c), "");
    let name = name.trim();
    let name = if name.starts_with(|c: char| c.is_alphabetic() || c == '@') { name } else { user.localpart() };
    let sign = if has_sign && !name.starts_with('@') { "@" } else { "" };
    Pill { label: format!("{sign}{name}"), user }
}

/// Finds `[label](address)`, `"label" (address)` or an address alone.
fn first_link(text: &str) -> Option<Link<'_>> {
    text.match_indices("matrix").take(MOST_PILLS).find_map(|(at, _)| {
        let start = text[..at].strip_suffix("https://").map_or(at, str::len);
        let (before, rest) = text.split_at(start);
        let address = rest.split(|c: char| c.is_whitespace() || ")|]".contains(c)).next()?;
        let address = address.trim_end_matches([':', ',', '.']);
        let target = target(address)?;
        let after = &rest[address.len()..];
        Some(match labelled(before).zip(after.strip_prefix(')')) {
            Some(((before, label), after)) => Link { before, label: Some(label), target, after },
            None => Link { before, label: None, target, after },
        })
    })
}

/// Splits the label of a link off the text before its address.
fn labelled(text: &str) -> Option<(&str, &str)> {
    if let Some(text) = text.strip_suffix("\" (") {
        return text.rsplit_once('"');
    }
    let text = text.strip_suffix("](")?;
    // A name may have brackets of its own, as `Tam[m]` does.
    let mut depth = 1;
    let (start, _) = text.char_indices().rev().find(|(_, c)| {
        depth += i32::from(*c == ']') - i32::from(*c == '[');
        depth == 0
    })?;
    Some((&text[..start], &text[start + 1..]))
}

fn target(address: &str) -> Option<MatrixId> {
    let target = match MatrixToUri::parse(address) {
        Ok(link) => link.id().clone(),
        Err(_) => MatrixUri::parse(address).ok()?.id().clone(),
    };
    matches!(target, MatrixId::User(_) | MatrixId::RoomAlias(_) | MatrixId::Room(_)).then_some(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_found_in_each_form() {
        for (link, label) in [
            ("[@tam:test](https://matrix.to/#/@tam:test)", Some("@tam:test")),
            ("[Tam[m] é](https://matrix.to/#/%40tam%3Atest?via=test)", Some("Tam[m] é")),
            ("\"Tam of the matrix\" (https://matrix.to/#/@tam:test)", Some("Tam of the matrix")),
            ("[Tam](matrix:u/tam:test)", Some("Tam")),
            ("https://matrix.to/#/@tam:test", None),
        ] {
            let target = MatrixId::User("@tam:test".parse().unwrap());
            let expected = Link { before: "[[1d6]] ", label, target, after: ": 2d6" };
            assert_eq!(first_link(&format!("[[1d6]] {link}: 2d6")), Some(expected));
        }
    }

    #[test]
    fn other_links_are_left_alone() {
        let others =
            ["[a](https://matrix.org)", "https://matrix.to/#/!room:test/$event", "matrix:", "https://matrix.to/#/"];
        assert_eq!(others.map(first_link), [None, None, None, None]);
    }
}
