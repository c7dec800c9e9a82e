//! What a message asks for, if anything.

use std::sync::Arc;

use dicegate_adapters::{Addressing, Call};
use dicegate_engine::sheets::Called;
use dicegate_engine::words::Phrase;
use dicegate_engine::{Certainty, Limit, Prefix, Start, TypedRoll};

use crate::command::{Answer, Context, Heard, Invocation};
use crate::features::rolls::HeardRoll;
use crate::features::rolls::inline::Found;
use crate::features::rolls::post::{self, Post};
use crate::features::sheets::numbers::SET;
use crate::features::{help, mute, sheets, shorthands};
use crate::reply::{Refusal, spoilers};
use crate::words::phrase;

pub enum Intent {
    Command(Invocation),
    Roll(HeardRoll),
    Inline(Found),
    Post(Post),
    /// Said to the bot, and no command.
    Talk(String),
    Refused(Refusal),
}

impl Intent {
    pub async fn of(context: &mut Context) -> Option<Self> {
        let intent = match context.enter_named_channel().await {
            Ok(()) => Self::read(context).await?,
            Err(refusal) => Self::Refused(refusal),
        };
        if mute::silences(context) { mute::refusal(context).map(Self::Refused) } else { Some(intent) }
    }

    async fn read(context: &mut Context) -> Option<Self> {
        let message = Arc::clone(&context.message);
        let features = context.services.features;
        let heard = message
            .call
            .is_none()
            .then(|| Heard::of(&message.text, message.addressing, &context.options.prefix, features));
        let is_talk = matches!(heard, Some(None)) && Self::lines_for_us(&message.text, context).is_empty();
        if is_talk && context.is_unsure && may_be_a_command(&message.text) {
            return Some(Self::Refused(phrase!("settings-unknown").into()));
        }
        if is_talk && !context.options.inline {
            return None;
        }
        context.read_player().await;
        let heard = heard.map(|heard| Some(shorthands::settled(context, heard?)));
        let is_a_command = matches!(heard, Some(Some(Heard::Command(..))) | None);
        let lines = if is_a_command { Vec::new() } else { Self::lines_for_us(&message.text, context) };
        if !lines.is_empty() && context.check_length().is_ok() {
            if let Some(intent) = Box::pin(Self::of_post(context, lines)).await {
                return Some(intent);
            }
            return if context.options.inline { Self::inline(context).await } else { None };
        }
        let invocation = match (heard.flatten(), &message.call, context.check_length()) {
            (Some(Heard::Roll(roll)), ..) => return Self::of_roll(context, roll).await,
            (None, None, _) => return Self::inline(context).await,
            (.., Err(too_long)) => return Some(Self::Refused(too_long.into())),
            (_, Some(call), _) if asks_for_help(call) => return Some(Self::Talk(String::new())),
            (_, Some(call), _) => Invocation::called(features.command(call.path.first()?)?, call, context),
            (Some(Heard::Command(command, prefix, text)), ..) => Invocation::typed(command, &text, prefix, context),
            (Some(Heard::Several), ..) => Err(several_rolls(context)),
            (Some(Heard::ChannelLink), ..) => Err(phrase!("roll-channel-link", example = context.typed("rr 3 d20"))),
        };
        Some(invocation.map_or_else(|refusal| Self::Refused(refusal.into()), Self::Command))
    }

    pub async fn run(self, context: &Context) -> Answer {
        let answer = self.answer(context).await;
        let fields = context.message.call.iter().flat_map(|call| &call.fields).map(|(_, value)| value);
        fields.chain([&context.message.text]).fold(answer, |answer, text| spoilers::kept(answer, text))
    }

    async fn answer(self, context: &Context) -> Answer {
        match self {
            Self::Command(invocation) => invocation.run(context).await,
            Self::Roll(roll) => roll.answer(context).await,
            Self::Inline(found) => Box::pin(found.answer(context)).await,
            Self::Post(post) => Box::pin(post.answer(context)).await,
            Self::Talk(text) => help::answer_to_talk(context, &text),
            Self::Refused(refusal) => Err(refusal),
        }
    }

    /// The lines with a prefix in a message of several.
    fn lines_for_us<'t>(text: &'t str, context: &Context) -> Vec<(&'t str, Heard<'t>)> {
        if !text.trim().contains('\n') {
            return Vec::new();
        }
        let first = text.trim().lines().next().unwrap_or_default().trim();
        let is_addressed = |line: &str| line.starts_with(first) && context.message.addressing != Addressing::Overheard;
        let addressing =
            |line: &str| if is_addressed(line) { context.message.addressing } else { Addressing::Overheard };
        let hear =
            |line: &'t str| Heard::of(line, addressing(line), &context.options.prefix, context.services.features);
        let lines = post::commands(text, |line| hear(line).is_some());
        lines.into_iter().filter_map(|line| Some((line, shorthands::settled(context, hear(line)?)))).collect()
    }

    /// Of the commands in a post only those that roll are meant, and only one can be answered.
    async fn of_post(context: &Context, lines: Vec<(&str, Heard<'_>)>) -> Option<Self> {
        let mut typed = Vec::new();
        let mut rolls = Vec::new();
        let mut commands = Vec::new();
        for (line, heard) in lines {
            match heard {
                Heard::Roll(roll) => {
                    typed.push(line);
                    rolls.push(roll);
                }
                Heard::Command(command, prefix, text) => {
                    commands
                        .extend(Invocation::typed(command, &text, prefix, context).ok().filter(|each| each.form.rolls));
                }
                Heard::Several | Heard::ChannelLink => return Some(Self::Refused(several_rolls(context).into())),
            }
        }
        if let Some(command) = commands.pop() {
            let is_alone = commands.is_empty() && rolls.iter().all(|roll| roll.certainty != Certainty::Certain);
            return Some(if is_alone {
                Self::Command(command)
            } else {
                Self::Refused(phrase!("roll-post-commands").into())
            });
        }
        if let [only] = &rolls[..] {
            return Self::of_roll(context, only.clone()).await;
        }
        let post = Post::of(context, typed.join("\n"), rolls).await;
        post.map_or_else(|refusal| Some(Self::Refused(refusal)), |post| post.map(Self::Post))
    }

    async fn of_roll(context: &Context, roll: TypedRoll) -> Option<Self> {
        let certainty = roll.certainty;
        let is_overheard = certainty == Certainty::Overheard && !context.message.private;
        if context.is_unsure
            && is_overheard
            && !may_be_a_command(&context.message.text)
            && Start::of(&roll.text) != Start::Dice
        {
            return None;
        }
        let is_inline = context.options.inline && roll.prefix != Prefix::Bang;
        let is_sentence = is_inline
            && (certainty != Certainty::Certain || context.message.text.starts_with('['))
            && roll.text.contains('[');
        if is_sentence && let Some(inline) = Self::inline(context).await {
            return Some(inline);
        }
        let heard = HeardRoll::of(context, roll.clone()).await;
        if matches!(heard, Ok(None) | Err(Refusal::Roll(..)))
            && let Ok(Some(Called::Counter(name, rest))) = Box::pin(sheets::called(context, &roll)).await
        {
            let change = Invocation::typed(&SET, &format!("\"{name}\" {rest}"), roll.prefix, context);
            return Some(change.map_or_else(|refusal| Self::Refused(refusal.into()), Self::Command));
        }
        match heard {
            Ok(Some(roll)) => Some(Self::Roll(roll)),
            // Talk may be too long. Any other refusal shows that the text was meant for the bot.
            Err(refusal) if certainty != Certainty::Overheard || refusal.limit() != Some(Limit::CommandCharacters) => {
                Some(Self::Refused(refusal))
            }
            _ if certainty == Certainty::Invited => Some(Self::Talk(roll.text)),
            _ if is_inline && !is_sentence => Self::inline(context).await,
            _ => None,
        }
    }

    async fn inline(context: &Context) -> Option<Self> {
        let found = Box::pin(Found::in_text(context, &context.message.text)).await;
        found.map_or_else(|refusal| Some(Self::Refused(refusal)), |found| found.map(Self::Inline))
    }
}

/// Whether a message would be a command or hold a roll, under some settings.
fn may_be_a_command(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    let after_a_prefix = word.strip_prefix(['!', '?', '.', '$', '%', '&', ';', '+', '=']).or_else(|| {
        let (letters, rest) = word.split_once(['!', '?'])?;
        letters.chars().all(char::is_alphabetic).then_some(rest)
    });
    let starts_a_roll = |c: char| c.is_alphanumeric() || "($[{".contains(c);
    after_a_prefix.is_some_and(|rest| rest.starts_with(starts_a_roll))
        || text.split('[').skip(1).any(|inside| Start::of(inside) == Start::Dice)
        || text.contains("[[")
}

fn several_rolls(context: &Context) -> Phrase {
    phrase!("several-rolls", example = context.typed("1d20+5; 1d8+3"))
}

/// `/roll help`, as other bots have taught.
fn asks_for_help(call: &Call) -> bool {
    let is_a_roll = call.path.first().is_some_and(|name| name == "r" || name == "roll");
    is_a_roll && call.fields.iter().any(|(_, value)| value.trim().eq_ignore_ascii_case("help"))
}

#[cfg(test)]
mod tests {
    use dicegate_engine::games::Games;
    use dicegate_engine::{Budget, Planned, Request, Setup, SheetState, plan};

    use super::*;

    fn heard(text: &str, addressing: Addressing) -> String {
        heard_with("!", text, addressing)
    }

    fn heard_with(own: &str, text: &str, addressing: Addressing) -> String {
        let roll = match Heard::of(text, addressing, own, crate::features::ALL) {
            None => return "nothing".into(),
            Some(Heard::Command(command, ..)) => return command.name.into(),
            Some(Heard::Several) => return "several".into(),
            Some(Heard::ChannelLink) => return "link".into(),
            Some(Heard::Roll(roll)) => roll,
        };
        let template = &Default::default();
        let setup = Setup {
            macros: &[],
            games: Games::built_in(),
            template,
            sheet: SheetState::Found(None),
            dialect: None,
            rounding: Default::default(),
        };
        match (plan(&Request::Typed(roll.clone()), &setup, &mut Budget::new(Default::default())), roll.dialect) {
            (Ok(Planned::NotARoll), _) => if roll.certainty == Certainty::Invited { "help" } else { "nothing" }.into(),
            (_, None) => format!("{:?} {}", roll.prefix, roll.text),
            (_, Some(dialect)) => format!("{} {}", dialect.name(), roll.text),
        }
    }

    #[test]
    fn a_channels_own_prefix_takes_the_place_of_the_usual_one() {
        for (own, text, overheard, direct) in [
            ("?", "?1d6", "Bang 1d6", "Bang 1d6"),
            ("?", "?r 1d6", "BangR 1d6", "BangR 1d6"),
            ("?", "/r 1d6", "SlashR 1d6", "SlashR 1d6"),
            ("?", "!1d6", "nothing", "Bang 1d6"),
            ("?", "!r 1d6", "nothing", "BangR 1d6"),
            ("?", "!prefix", "nothing", "prefix"),
            ("?", "???", "nothing", "nothing"),
            ("?", "?1d6 ?1d8", "several", "several"),
            ("+", "+1d6 +1d8", "Bang 1d6 +1d8", "Bang 1d6 +1d8"),
            ("dg!", "DG!help", "help", "help"),
            ("!r", "!1d6", "nothing", "Bang 1d6"),
            ("!r", "!help", "nothing", "help"),
            ("!r", "!roll 1d6", "BangR 1d6", "BangR 1d6"),
            ("!r", "!r help", "help", "help"),
            (".dice", ".dice2d6", "BangR 2d6", "BangR 2d6"),
            (".dice", ".dicey", "nothing", "help"),
            ("!", "!pbta+1", "Bang pbta+1", "Bang pbta+1"),
            ("!", "!fated", "nothing", "nothing"),
        ] {
            let both = [Addressing::Overheard, Addressing::Direct].map(|addressing| heard_with(own, text, addressing));
            assert_eq!(both, [overheard, direct], "{text} under {own}");
        }
    }

    #[test]
    fn prefixes_and_words_are_recognised() {
        for (text, expected) in [
            ("!1d6", "Bang 1d6"),
            ("!r 1d6", "BangR 1d6"),
            ("!R1d6", "BangR 1d6"),
            ("!rd20", "BangR d20"),
            ("!Roll 1d6 fire", "BangR 1d6 fire"),
            ("!roll20d6", "BangR 20d6"),
            ("!roll20 3d6>3", "roll20 3d6>3"),
            ("/r 1d6", "SlashR 1d6"),
            ("/ROLL kraken 3d6>3", "kraken 3d6>3"),
            ("!Kraken d", "kraken d"),
            ("!kraken f+1", "kraken f+1"),
            ("!kraken f", "kraken f"),
            ("!auto 1d6", "auto 1d6"),
            ("!repeat(1d6,3)", "Bang repeat(1d6,3)"),
            ("!round(7/2)", "Bang round(7/2)"),
            ("!8+8+8", "Bang 8+8+8"),
            ("!(3+4)*2", "Bang (3+4)*2"),
            ("![10,25]k1", "Bang [10,25]k1"),
            ("!L[yes,no]", "Bang L[yes,no]"),
            ("!{4d6}k3", "Bang {4d6}k3"),
            ("!-1d6", "Bang -1d6"),
            ("!3#d20", "Bang 3#d20"),
            ("!3<#123456789012345678>", "link"),
            ("||!r 1d20||", "BangR ||1d20||"),
            ("!4dF", "Bang 4dF"),
            ("!1d20+", "Bang 1d20+"),
            ("!2d6foo", "Bang 2d6foo"),
            ("!r", "BangR "),
            ("!r nonsense", "BangR nonsense"),
            ("! 1d6", "Bang 1d6"),
            ("! R 1d6", "BangR 1d6"),
            ("!help?", "help"),
            ("!2*(3+4).", "Bang 2*(3+4)."),
            ("！ｒ　１ｄ６", "BangR １ｄ６"),
            ("`!2*1d6*2`", "Bang 2*1d6*2"),
            ("!`1d6*2`", "Bang `1d6*2`"),
            ("!HELP", "help"),
            ("!1d20 attack\n!1d8 damage", "several"),
            ("!1d20 !d6", "several"),
            ("! 1d20 !d6", "several"),
            ("/r 1d20 /r 1d6", "several"),
            ("!3d6 ! + 1d4 /2 # not !1d6", "Bang 3d6 ! + 1d4 /2 # not !1d6"),
        ] {
            assert_eq!(heard(text, Addressing::Overheard), expected, "{text}");
        }
    }

    #[test]
    fn talk_and_other_bots_commands_get_no_answer() {
        for text in [
            "!play",
            "!!!",
            "!",
            "!f",
            "!d",
            "!dc",
            "!dance",
            "!8ball",
            "!1",
            "!!1d6",
            "!1!1!1",
            "!?",
            "!rank",
            "!remind 1d6",
            "!play 1d6",
            "! help",
            "! R2D2 is great",
            "!forgetme?",
            "! roll for it",
            "!helpful",
            "!foundry",
            "!foundry link",
            "!+1",
            "!100%",
            "!3days",
            "!d&d",
            "!:)",
            "1d6",
            "roll 1d6",
            "/rant",
            "/r/dnd",
            "I typed !1d6",
            "",
        ] {
            assert_eq!(heard(text, Addressing::Overheard), "nothing", "{text}");
        }
    }

    #[test]
    fn a_message_to_the_bot_needs_no_prefix() {
        for (text, likely, direct) in [
            ("1d6+2 fire", "BangR 1d6+2 fire", "BangR 1d6+2 fire"),
            ("roll 1d6", "BangR 1d6", "BangR 1d6"),
            ("kraken 3d6>3", "kraken 3d6>3", "kraken 3d6>3"),
            ("/r 1d6", "SlashR 1d6", "SlashR 1d6"),
            ("help", "help", "help"),
            ("hello there", "nothing", "help"),
            ("roll for initiative", "nothing", "help"),
            ("!play", "nothing", "nothing"),
        ] {
            assert_eq!([heard(text, Addressing::Likely), heard(text, Addressing::Direct)], [likely, direct], "{text}");
        }
    }
}
