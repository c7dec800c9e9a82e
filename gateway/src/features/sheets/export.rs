//! `!char export`: a moderator gets all of a place's sheets, and a player their own.

use dicegate_adapters::{Part, Platform, Span, Style};
use dicegate_engine::sheets::{Sheet, Template, write_number};
use dicegate_engine::words::Phrase;

use super::lookup::{self, reply_in_private, sheets_of};
use super::{Characters, transfer};
use crate::command::{Answer, Context, files};
use crate::reply::{Page, Refusal};
use crate::words::phrase;

/// A command of this many bytes can be pasted as one line of IRC.
const LONGEST_COMMAND: usize = 300;

pub async fn export(context: &Context, page: Option<usize>) -> Answer {
    let is_moderator = context.manages(context.home_scope())?;
    let own: Characters = context.store().read(&sheets_of(context, context.player())).await?;
    if own.sheets.is_empty() && !is_moderator {
        return Err(phrase!("char-none", create = context.typed("char create")).into());
    }
    if !context.message.responder.takes_files() && !own.sheets.is_empty() {
        return as_commands(context, &own.sheets, page, is_moderator).await;
    }
    let whose = (!is_moderator).then(|| context.player());
    let file = transfer::export_of(context.store(), context.home(), whose, context.options.language).await?;
    let heading = transfer::with_caveats(phrase!("char-file", count = file.sheets), file.beyond_dicelette);
    let mut reply = files::give(context, heading, "characters.csv", file.text, &source(context))?;
    reply.personal = !is_moderator;
    reply_in_private(context, reply, file.has_private, phrase!("char-some-private")).await
}

/// Where there are no files, the player is sent the commands that make their sheets again, a message each.
async fn as_commands(context: &Context, sheets: &[Sheet], page: Option<usize>, is_moderator: bool) -> Answer {
    let template = lookup::template(context)?;
    let all: Vec<_> = sheets.iter().flat_map(|sheet| commands(sheet, template)).collect();
    let page = Page::of(&all, page, context.message.platform);
    let lines = page.items.iter().map(|command| vec![Part::Whole(Span::new(context.typed(command), Style::Code))]);
    let mut said = vec![phrase!("char-as-commands", count = sheets.len())];
    said.extend(page.next(|number| context.typed(&format!("char export {number}"))));
    said.extend(is_moderator.then(|| phrase!("char-all-by-operator", source = source(context))));
    let voice = context.voice();
    let heading = voice.sentence(&Phrase::joined(said, ". "));
    if context.message.platform == Platform::Console {
        return Ok(voice.reply(heading, lines.collect()));
    }
    for line in lines {
        if !context.whisper(context.account(), &voice.reply(line, Vec::new())).await {
            return Err(Refusal::from(phrase!("char-not-sent", instead = phrase!("char-no-files"))));
        }
    }
    Ok(voice.reply(heading, Vec::new()))
}

fn source(context: &Context) -> String {
    format!("--from {} sheets", context.home())
}

/// What makes a sheet again, under the same template.
fn commands(sheet: &Sheet, template: &Template) -> Vec<String> {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\\\""));
    let name = sheet.name.as_deref().map(quoted);
    let tag = name.as_ref().map(|name| format!(" character:{name}")).unwrap_or_default();
    let is_shared = |name: &str| template.statistics.iter().any(|each| each.name == name);

    let mut commands = Vec::new();
    let mut command = format!("char create {}", name.unwrap_or_default()).trim_end().to_owned();
    let mut ending = "";
    for (name, value) in sheet.statistics.iter().filter(|(name, _)| !template.computes(name)) {
        let max = sheet.level(name).and_then(|level| level.max).map(|max| format!("/{}", write_number(max)));
        let name = if is_shared(name) { name.clone() } else { quoted(name) };
        let value = format!(" {name}={}{}", write_number(*value), max.unwrap_or_default());
        if command.len() + value.len() + tag.len() > LONGEST_COMMAND {
            commands.push(std::mem::replace(&mut command, "char set".into()) + ending);
            ending = &tag;
        }
        command.push_str(&value);
    }
    commands.push(command + ending);
    commands.extend(sheet.dice.iter().map(|die| format!("char die {} {}{tag}", quoted(&die.name), die.text)));
    commands.extend(sheet.private.then(|| format!("char private on{tag}")));
    commands
}
