//! A reply, spelled as its text with the bytes that UTF-8 never uses for its structure.

use dicegate_adapters::{Part, Reply, Span, Style};

/// The last line becomes the brief one.
const BRIEF: u8 = 0xc0;
/// The text is the word after the number of items left out.
const MORE: u8 = 0xc1;
/// The spans from here on are never shortened, may be, or make a new item of a list.
const WHOLE: u8 = 0xf5;
const TEXT: u8 = 0xf6;
const ITEM: u8 = 0xf7;
/// The first of the bytes that choose among [`STYLES`].
const STYLE: u8 = 0xf8;
const LINE: u8 = 0xfe;
/// The last part grows eightfold, so that a short input can pass a platform's limit.
pub const REPEAT: u8 = 0xff;

const STYLES: [Style; 6] = [Style::Plain, Style::Strong, Style::Aside, Style::Code, Style::Struck, PAINTED];
pub const PAINTED: Style = Style::Coloured([0xfc, 0, 9]);
/// Nothing is repeated once it would add more than so many bytes in all.
const MOST_REPEATED: usize = 6_000;

pub fn reply(input: &[u8]) -> Reply {
    let (mut reply, mut line) = (Reply::default(), Vec::new());
    let (mut kind, mut style, mut spare) = (TEXT, Style::Plain, MOST_REPEATED);
    for piece in input.chunk_by(|_, next| !matches!(*next, BRIEF | MORE | WHOLE..)) {
        let (sign, text) = (piece[0], piece.utf8_chunks().map(|chunk| chunk.valid()).collect::<String>());
        match (sign, line.last_mut()) {
            (MORE, _) => {
                reply.more = Some(text);
                continue;
            }
            (BRIEF, _) => reply.brief = Some(std::mem::take(&mut line)),
            (LINE, _) => reply.lines.push(std::mem::take(&mut line)),
            (REPEAT, Some(part)) => repeat(part, &mut spare),
            (WHOLE..=ITEM, _) => kind = sign,
            (STYLE..LINE, _) => style = STYLES[usize::from(sign - STYLE)],
            _ => {}
        }
        let span = Span::new(text, style);
        match (kind, line.last_mut()) {
            _ if span.text.is_empty() && sign != ITEM => {}
            (WHOLE, _) => line.push(Part::Whole(span)),
            (TEXT, _) => line.push(Part::Text(span)),
            (_, Some(Part::List { items, .. })) if sign == ITEM => items.push(vec![span]),
            (_, Some(Part::List { items, .. })) => items.last_mut().unwrap().push(span),
            _ => line.push(Part::List { items: vec![vec![span]], omitted: 0 }),
        }
    }
    reply.lines.push(line);
    reply
}

fn repeat(part: &mut Part, spare: &mut usize) {
    let size = match part {
        Part::Whole(span) | Part::Text(span) => span.text.len(),
        Part::List { items, .. } => items.iter().flatten().map(|span| span.text.len() + 8).sum(),
    };
    let Some(left) = spare.checked_sub(size * 7) else { return };
    *spare = left;
    match part {
        Part::Whole(span) | Part::Text(span) => span.text = span.text.repeat(8),
        Part::List { items, .. } => *items = vec![items.clone(); 8].concat(),
    }
}
