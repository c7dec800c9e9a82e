//! What a message's HTML tells that its plain body may not: its pills, and its spoilers.

use html5gum::{StartTag, Token, Tokenizer};

use super::pills::{self, Pill};

/// Keeps a bar that was typed from making a pair with its neighbour.
const SPACER: char = '\u{200b}';

#[derive(Default)]
pub(super) struct Markup {
    /// The message as it would be typed, with `||` around spoilers, if it has any. The plain body either shows
    /// them or leaves them out. In all else it is the better source: in HTML, `2*1d6*3` has lost its stars.
    pub with_spoilers: Option<String>,
    pub pills: Vec<Pill>,
}

pub(super) fn read(html: &str) -> Markup {
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => reader.open(&tag),
            Token::EndTag(tag) => reader.close(&tag.name),
            Token::String(text) if !reader.fallback.is_open() => reader.words(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.end_line();
    let with_spoilers = reader.has_spoiler.then(|| reader.text.trim_end().to_owned());
    Markup { with_spoilers, pills: reader.pills }
}

#[derive(Default)]
struct Reader {
    text: String,
    pills: Vec<Pill>,
    /// The pill whose label is being read.
    pill: Option<Pill>,
    /// What only stands in for a reply's quotation or a profile's name.
    fallback: Element,
    spoiler: Element,
    quotation: Element,
    block_of_code: Element,
    has_spoiler: bool,
    /// Whether the text has bars that are not closed.
    is_barred: bool,
}

/// An element that may be open. Only tags of its own name can end it, so no stray tag does.
#[derive(Default)]
struct Element {
    name: Vec<u8>,
    depth: usize,
}

impl Element {
    fn is_open(&self) -> bool {
        self.depth > 0
    }

    fn open(&mut self, name: &[u8], starts_one: bool) {
        if starts_one && !self.is_open() {
            self.name = name.to_vec();
        }
        self.depth += usize::from((starts_one || self.is_open()) && self.name == name);
    }

    fn close(&mut self, name: &[u8]) {
        self.depth -= usize::from(self.is_open() && self.name == name);
    }
}

impl Reader {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = tag.name.as_slice();
        let attribute = |key: &str| tag.attributes.get(key.as_bytes());
        self.fallback.open(name, name == b"mx-reply" || attribute("data-mx-profile-fallback").is_some());
        if self.fallback.is_open() {
            return;
        }
        self.spoiler.open(name, attribute("data-mx-spoiler").is_some());
        self.has_spoiler |= self.spoiler.is_open();
        self.mark(name);
        self.quotation.open(name, name == b"blockquote");
        self.block_of_code.open(name, name == b"pre");
        if name == b"a" {
            let user = attribute("href").and_then(|link| pills::user_at(&String::from_utf8_lossy(link)));
            self.pill = user.map(|user| Pill { label: String::new(), user });
        }
    }

    fn close(&mut self, name: &[u8]) {
        if self.fallback.is_open() {
            return self.fallback.close(name);
        }
        self.mark(name);
        for element in [&mut self.spoiler, &mut self.quotation, &mut self.block_of_code] {
            element.close(name);
        }
        self.pills.extend(self.pill.take_if(|_| name == b"a"));
    }

    /// Writes the Markdown that stands at either end of an element.
    fn mark(&mut self, name: &[u8]) {
        match name {
            b"em" => self.write("*"),
            b"strong" => self.write("**"),
            b"del" => self.write("~~"),
            b"code" if !self.block_of_code.is_open() => self.write("`"),
            b"pre" => self.write("\n```\n"),
            b"br" | b"p" | b"div" | b"li" | b"tr" | b"blockquote" | [b'h', b'1'..=b'6' | b'r'] => self.end_line(),
            _ => {}
        }
    }

    fn words(&mut self, words: &str) {
        if let Some(pill) = &mut self.pill {
            pill.label.push_str(words);
        }
        self.write(words);
    }

    fn write(&mut self, text: &str) {
        for c in text.chars() {
            if c == '\n' {
                self.end_line();
                continue;
            }
            if self.is_at_line_start() && self.quotation.is_open() {
                self.text.push_str("> ");
            }
            self.bar(self.spoiler.is_open());
            if c == '|' && self.text.ends_with('|') {
                self.text.push(SPACER);
            }
            self.text.push(c);
        }
    }

    /// Each line has its own bars, as it may be read alone.
    fn end_line(&mut self) {
        self.bar(false);
        if !self.is_at_line_start() {
            self.text.push('\n');
        }
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn bar(&mut self, is_hidden: bool) {
        if std::mem::replace(&mut self.is_barred, is_hidden) != is_hidden {
            self.text.extend(self.text.ends_with(['|', '\\']).then_some(SPACER));
            self.text.push_str("||");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_a_spoiler_holds_is_between_bars() {
        for (html, text) in [
            ("I <span data-mx-spoiler>steal [[1d20]]</span> &amp; run", "I ||steal [[1d20]]|| & run"),
            ("<SPAN DATA-MX-SPOILER='why'>a<span>b</span>c</b>d</span>e", "||abcd||e"),
            ("<span data-mx-spoiler>!2<em>1d6</em>3<br>\nnever closed", "||!2*1d6*3||\n||never closed||"),
            ("|| <span data-mx-spoiler>|a||b\\</span>", "|\u{200b}| ||\u{200b}|a|\u{200b}|b\\\u{200b}||"),
            ("<blockquote>\n<p>!1d6</p>\n</blockquote>\n<p><span data-mx-spoiler>a</span></p>", "> !1d6\n||a||"),
            ("<pre><code>!1d6\n</code></pre><span data-mx-spoiler><code>a</code></span>", "```\n!1d6\n```\n||`a`||"),
            ("<mx-reply>!1d6</mx-reply><b data-mx-profile-fallback>Kit: </b><span data-mx-spoiler>a</span>", "||a||"),
        ] {
            assert_eq!(read(html).with_spoilers.as_deref(), Some(text), "{html}");
        }
    }

    #[test]
    fn the_message_replied_to_gives_no_pill_and_no_spoiler() {
        let pill = |name| format!("<a href='https://matrix.to/#/%40{name}%3Atest'><b>{name}</b></a>");
        let markup = read(&format!("<mx-reply>{}<span data-mx-spoiler>a</span></mx-reply>{}", pill("a"), pill("b")));
        assert_eq!(markup.with_spoilers, None);
        assert_eq!(markup.pills, [Pill { label: "b".into(), user: "@b:test".parse().unwrap() }]);
    }
}
