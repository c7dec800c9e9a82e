//! `!dbroll`, `!dbd` and `!calc`.

use dicegate_engine::Request;
use dicegate_engine::sheets::{SheetCommand, Subject};

use super::rolls;
use super::sheets::{suggest_characters, suggest_dice, suggest_statistics};
use crate::command::argument::{Named, Parsed, Rest, Source, Tagged};
use crate::command::{Answer, Command, Context, Feature, form};

pub static FEATURE: Feature = Feature { commands: &[&STATISTIC, &SAVED_DIE, &CALCULATE], records: &[] };

static STATISTIC: Command = Command::new(
    rolls::STATISTIC,
    &[form!(
        "",
        statistic(
            statistic: Option<Named> [suggest_statistics],
            character: Option<Named> [suggest_characters],
            expression: Option<Named>,
            success_threshold: Option<Named>,
            opposition: Option<Named>,
            comments: Option<Named>
        ),
        "[<statistic>] [+<expression>] [>=<success_threshold> [><opposition>]] [# <comments>]" => read_statistic
    )
    .rolling()],
);
static SAVED_DIE: Command = Command::new(
    rolls::SAVED_DIE,
    &[form!(
        "",
        saved_die(
            name: Named [suggest_dice],
            character: Option<Named> [suggest_characters],
            expression: Option<Named>,
            success_threshold: Option<Named>,
            opposition: Option<Named>,
            comments: Option<Named>
        ),
        "<name> [+<expression>] [>=<success_threshold> [><opposition>]] [# <comments>]" => read_saved_die
    )
    .rolling()],
);
static CALCULATE: Command = Command::new(
    "calc",
    &[form!("", calculate(formula: Rest, character: Option<Tagged> [suggest_characters])).rolling()],
);

type Text = Option<String>;
type Options = (Text, Text, Text, Text, Text, Text);

fn read_statistic(text: &str, _: &Source<'_>) -> Parsed<Options> {
    read(Subject::Statistic, text)
}

fn read_saved_die(text: &str, _: &Source<'_>) -> Parsed<Options> {
    read(Subject::SavedDie, text)
}

fn read(subject: Subject, text: &str) -> Parsed<Options> {
    let SheetCommand { name, character, expression, threshold, opposition, comment, .. } =
        SheetCommand::parse(subject, text)?;
    Ok((name, character, expression, threshold, opposition, comment))
}

async fn statistic(
    context: &Context,
    name: Text,
    character: Text,
    expression: Text,
    threshold: Text,
    opposition: Text,
    comment: Text,
) -> Answer {
    let subject = Subject::Statistic;
    rolls::roll(
        context,
        Request::Sheet(SheetCommand { subject, name, character, expression, threshold, opposition, comment }),
    )
    .await
}

async fn saved_die(
    context: &Context,
    name: impl Into<Text>,
    character: Text,
    expression: Text,
    threshold: Text,
    opposition: Text,
    comment: Text,
) -> Answer {
    let subject = Subject::SavedDie;
    let name = name.into();
    rolls::roll(
        context,
        Request::Sheet(SheetCommand { subject, name, character, expression, threshold, opposition, comment }),
    )
    .await
}

/// Every word of a formula may be a statistic, so `@name` needs no `$` before it here, and may have spaces.
async fn calculate(context: &Context, typed: String, character: Text) -> Answer {
    let split = typed.rsplit_once(" @").or_else(|| typed.rsplit_once(" ＠"));
    let formula = split.map_or(&*typed, |(formula, _)| formula).to_owned();
    let character = character.or(split.map(|(_, name)| name.to_owned()));
    rolls::roll(context, Request::Formula { formula, character }).await
}
