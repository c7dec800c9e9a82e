//! Patterns for ids.

/// Whether a text fits a mask, in which `*` stands for any text.
pub fn matches_mask(mask: &str, text: &str) -> bool {
    let Some((start, rest)) = mask.split_once('*') else { return mask == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inside.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_matches_the_whole() {
        let matching = |mask: &&str| matches_mask(mask, "mira!m@a.example.org");
        assert!(["*", "mira!*@*", "*!*@*.example.org", "mira!m@a.example.org"].iter().all(matching));
        assert!(!["mir!*@*", "*!*@example.org", "*!*@*.example", "mira!m@a*a.example.org"].iter().any(matching));
    }
}
