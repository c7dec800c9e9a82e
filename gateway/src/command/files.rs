//! Files in chat, on platforms that have attachments and on those that have none.

use std::borrow::Cow;

use dicegate_adapters::{File, Part, Platform, Span, Style};
use dicegate_engine::text::{plain_text, without_full_stop};
use dicegate_engine::words::{Argument, Phrase};
use serde::de::IgnoredAny;

use super::{Answer, Context};
use crate::turn;
use crate::words::phrase;

/// The longest file that IRC is given as text.
const LONGEST_TEXT: usize = 300;

/// The message's attachment, or else the text that was typed.
pub async fn take(context: &Context, typed: Option<&str>) -> Result<Vec<u8>, Phrase> {
    turn::take().await;
    let responder = &context.message.responder;
    let most = u64::from(context.config.quotas.import_bytes);
    let attached = responder.attachment(most).await.map_err(|error| {
        tracing::warn!(place = %context.message.place, "an attachment could not be fetched: {error}");
        phrase!("file-not-fetched")
    })?;
    match (attached, typed) {
        (Some(File { bytes, .. }), _) if bytes.len() as u64 > most => {
            Err(phrase!("file-too-large", most = Argument::grouped(most)))
        }
        (Some(File { bytes, .. }), _) => Ok(bytes),
        (None, Some(text)) => Ok(as_json(text.trim_matches('`').trim_start_matches("json")).as_bytes().into()),
        (None, None) if responder.takes_files() => Err(phrase!("file-missing")),
        (None, None) => Err(phrase!("file-no-attachments", place = context.home().as_str())),
    }
}

/// Pasted JSON as it is or, if a phone has broken it, with plain quotes and signs, and no final full stop.
fn as_json(text: &str) -> Cow<'_, str> {
    if serde_json::from_str::<IgnoredAny>(text).is_ok() { text.into() } else { plain_text(without_full_stop(text)) }
}

/// A reply with a file or, where there are none, its text. `source` is what `dicegate export` needs to write it.
pub fn give(context: &Context, heading: Phrase, name: &str, text: String, source: &str) -> Answer {
    let voice = context.voice();
    if context.message.responder.takes_files() {
        let mut reply = voice.remark(heading);
        reply.file = Some(File { name: name.into(), bytes: text.into() });
        return Ok(reply);
    }
    let one_line: String = text.lines().map(str::trim).collect();
    if !name.ends_with(".json") || (one_line.len() > LONGEST_TEXT && context.message.platform != Platform::Console) {
        return Err(phrase!("file-no-export", source).into());
    }
    Ok(voice.reply(voice.sentence(&heading), vec![vec![Part::Whole(Span::new(one_line, Style::Code))]]))
}
