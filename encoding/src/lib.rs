//! Bytes as text, for files, settings, IRC and the console alike.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Any domain of Western Europe makes Windows-1252 the detector's choice for a short text that is not UTF-8.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Reads UTF-8, UTF-16 with a byte order mark, and Windows-1252, which includes Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes).0
}

#[test]
fn every_encoding_that_the_manual_names_is_read() {
    let letters =
        ('\u{a0}'..='ÿ').flat_map(|letter| [format!("!1d6 {letter}"), format!("1;{letter}lan;Ren{letter};3")]);
    for text in letters.chain(["Maëlle;Agilité;João;Þórr;ÉPÉE".into(), "\u{1b}(B".into(), String::new()]) {
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let latin1 = text.chars().map(|letter| letter as u8).collect();
        for bytes in
            [text.clone().into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1]
        {
            assert_eq!(decode(&bytes), text);
        }
    }
    assert_eq!(decode(b"Ni\xf1o\x92s c\x9cur \x80"), "Niño’s cœur €");
}
