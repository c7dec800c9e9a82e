//! `!template`: the rules that a place's sheets share.

use dicegate_adapters::{Line, Span};
use dicegate_engine::Number;
use dicegate_engine::games::Games;
use dicegate_engine::sheets::{CustomCritical, OWN_GAME, SavedDie, Statistic, Template, find, fold, is_whole_name};
use dicegate_engine::text::{narrow, with_or_without_full_stop, without_full_stop};
use dicegate_engine::words::Phrase;
use dicegate_formats::sheets::{Kind, recognise, write_template};

use super::arguments::{
    Bound, Bounded, Exact, FaceOrNone, Natural, NumberOrNone, OnSavedDice, Test, read_definition, read_outcome,
    read_statistics,
};
use super::{lookup, suggest_statistics, template_change, transfer};
use crate::command::argument::{File, Name, Rest, Switch, TypedOnly, Word};
use crate::command::options::switch;
use crate::command::{Answer, Command, Context, Form, Needs, Right, files, form};
use crate::reply::{Voice, cut, list, plain};
use crate::words::phrase;
use crate::work::FILES;

const fn change(form: Form) -> Form {
    form.needs(Needs::TemplateManager)
}

pub static TEMPLATE: Command = Command::new(
    "template",
    &[
        form!("show", show()),
        change(form!(
            "stat",
            statistic(name: Word, min: Option<NumberOrNone>, max: Option<NumberOrNone>, more: TypedOnly<Vec<Bounded>>),
            "<name> [<min> [<max>]]" => read_statistics
        ))
        .also(&["add"]),
        change(form!("formula", set_formula(name: Word, formula: Rest), "<name> = <formula>" => read_definition)),
        change(form!("exclude", exclude(statistic: Word [suggest_statistics], switch: Switch))),
        change(form!("total", total(points: NumberOrNone, exact: Option<Exact>))),
        change(form!("roll", standard_roll(roll: Name))),
        change(form!("die", die(name: Word, roll: Rest), "<name> = <roll>" => read_definition)).also(&["dice"]),
        change(form!("critical", critical(success: FaceOrNone, failure: FaceOrNone))),
        change(form!(
            "outcome",
            outcome(name: Word, test: Test, natural: Option<Natural>, dbd: Option<OnSavedDice>),
            "<name> <test> [<natural>] [<dbd>]" => read_outcome
        )),
        change(form!("names", names(switch: Switch))),
        change(form!("rm", remove(name: Name))).also(&["remove"]),
        change(form!("clear", clear())),
        change(form!("import", import(file: Option<File>, json: Option<Rest>))),
        form!("export", export()),
    ],
);

/// Makes a change, and says what it was and what it means for the sheets.
async fn edit(context: &Context, change: impl FnOnce(&mut Template) -> Result<Phrase, Phrase> + Send) -> Answer {
    let mut budget = context.budget().clone();
    context.say(template_change::change(context.store(), context.home(), &mut budget, change).await?)
}

async fn statistic(context: &Context, name: String, min: Bound, max: Bound, more: Vec<Bounded>) -> Answer {
    let all = [(name, min.flatten(), max.flatten())].into_iter().chain(more);
    edit(context, |template| {
        let mut saved = Vec::new();
        for (name, min, max) in all {
            let name = usable(template, name);
            let mut statistic = existing(template, &name).cloned().unwrap_or_else(|| Statistic::new(&name));
            statistic.min = min;
            statistic.max = max;
            statistic.formula = None;
            template.set_statistic(statistic)?;
            saved.extend(existing(template, &name).map(of_statistic));
        }
        Ok(phrase!("template-saved", what = Phrase::joined(saved, ", ")))
    })
    .await
}

async fn set_formula(context: &Context, name: String, formula: String) -> Answer {
    edit(context, |template| {
        let name = usable(template, name);
        with_or_without_full_stop(&formula, |formula| template.set_formula(&name, formula))?;
        Ok(phrase!("template-saved", what = of_statistic(template.statistic(&name)?)))
    })
    .await
}

async fn exclude(context: &Context, name: String, is_excluded: bool) -> Answer {
    edit(context, |template| {
        let mut statistic = template.statistic(&name)?.clone();
        statistic.excluded = is_excluded;
        let what = of_statistic(&statistic);
        template.set_statistic(statistic).map(|()| phrase!("template-saved", what))
    })
    .await
}

async fn total(context: &Context, points: Option<Number>, exact: Option<()>) -> Answer {
    rule(context, |template| {
        template.total = points;
        template.exact_total = points.is_some() && exact.is_some();
    })
    .await
}

async fn standard_roll(context: &Context, roll: String) -> Answer {
    let is_off = switch(without_full_stop(&roll)) == Some(false);
    let roll = with_its_game_marked(context, roll);
    edit(context, |template| {
        with_or_without_full_stop(&roll, |roll| {
            template.edit(|template| template.roll = (!is_off).then(|| roll.to_owned()))
        })?;
        Ok(phrase!("template-saved", what = rules(template)))
    })
    .await
}

async fn critical(context: &Context, success: Option<i64>, failure: Option<i64>) -> Answer {
    rule(context, |template| {
        template.critical_success = success;
        template.critical_failure = failure;
    })
    .await
}

async fn names(context: &Context, is_needed: bool) -> Answer {
    rule(context, |template| template.needs_name = is_needed).await
}

async fn rule(context: &Context, change: impl FnOnce(&mut Template) + Send) -> Answer {
    edit(context, |template| template.edit(change).map(|()| phrase!("template-saved", what = rules(template)))).await
}

/// A template is checked without its place, so it must say itself that a roll is of one of the place's own games.
pub fn with_its_game_marked(context: &Context, roll: String) -> String {
    let is_own = Games::built_in().at_start_of(&roll).is_none() && context.games().at_start_of(&roll).is_some();
    if is_own { format!("{OWN_GAME}{roll}") } else { roll }
}

async fn die(context: &Context, name: String, roll: String) -> Answer {
    let roll = with_its_game_marked(context, roll);
    edit(context, |template| {
        with_or_without_full_stop(&roll, |roll| {
            let die = SavedDie::new(&name, roll);
            let what = of_die(&die);
            template.set_die(die).map(|()| phrase!("template-saved", what))
        })
    })
    .await
}

async fn outcome(
    context: &Context,
    name: String,
    (sign, value): (String, String),
    natural: Option<()>,
    on_saved_dice: Option<()>,
) -> Answer {
    edit(context, |template| {
        with_or_without_full_stop(&value, |value| {
            let critical = CustomCritical {
                natural: natural.is_some(),
                on_saved_dice: on_saved_dice.is_some(),
                ..CustomCritical::new(&name, &sign, value)
            };
            let what = of_outcome(&critical);
            template.set_custom_critical(critical).map(|()| phrase!("template-saved", what))
        })
    })
    .await
}

/// Removes a statistic, a die or an outcome, by its whole name.
async fn remove(context: &Context, typed: String) -> Answer {
    edit(context, |template| {
        let statistics = template.statistics.len();
        let dice = template.dice.len();
        let names =
            template.statistics.iter().map(|each| &each.name).chain(template.dice.iter().map(|each| &each.name));
        let names: Vec<_> = names.chain(template.custom_criticals.iter().map(|each| &each.name)).cloned().collect();
        let index = find(&typed, &names)?;
        let what = match index {
            _ if !is_whole_name(&typed, &names[index]) => return Err(phrase!("whole-name", name = &names[index])),
            _ if index < statistics => of_statistic(&template.remove_statistic(&typed)?),
            _ if index < statistics + dice => of_die(&template.remove_die(&typed)?),
            _ => of_outcome(&template.remove_custom_critical(&typed)?),
        };
        Ok(phrase!("template-removed", what))
    })
    .await
}

async fn clear(context: &Context) -> Answer {
    edit(context, |template| {
        *template = Template::default();
        Ok(phrase!("template-cleared"))
    })
    .await
}

async fn import(context: &Context, _: Option<()>, json: Option<String>) -> Answer {
    import_for(context, &files::take(context, json.as_deref()).await?, Vec::new()).await
}

/// It takes a template or sheets, since the file tells which it is. `players` gives a player for a row's `user`.
pub async fn import_for(context: &Context, bytes: &[u8], mut players: Vec<(String, String)>) -> Answer {
    // A file of sheets may replace anybody's, the private ones too.
    if FILES.run(async { recognise(bytes) }).await == Some(Kind::Characters) {
        context.require(Right::to_manage(context.home_scope())).await?;
    }
    for (_, player) in &mut players {
        if let Ok(found) = context.player_named(player).await {
            *player = found.id.to_string();
        }
    }
    context.say(transfer::import(context.store(), context.home(), bytes, &players, &context.config).await?)
}

async fn export(context: &Context) -> Answer {
    let source = format!("--from {} template", context.home());
    let template = lookup::template(context)?;
    let heading = transfer::with_caveats(phrase!("template-file"), template.beyond_dicelette());
    files::give(context, heading, "template.json", write_template(template), &source)
}

async fn show(context: &Context) -> Answer {
    let template = lookup::template(context)?;
    let voice = context.voice();
    if *template == Template::default() {
        return context.say(phrase!("template-none", p = context.options.lead()));
    }
    let lines = [
        listed(voice, phrase!("template-statistics"), template.statistics.iter().map(of_statistic)),
        listed(voice, phrase!("template-dice"), template.dice.iter().map(of_die)),
        listed(voice, phrase!("template-outcomes"), template.custom_criticals.iter().map(of_outcome)),
    ];
    Ok(voice.reply(
        voice.sentence(&phrase!("template-heading", rules = rules(template))),
        lines.into_iter().flatten().collect(),
    ))
}

/// A line of items under a heading, if there are any.
pub fn listed(voice: Voice<'_>, heading: Phrase, items: impl ExactSizeIterator<Item = Phrase>) -> Option<Line> {
    let item = |item: Phrase| -> Vec<Span> { voice.spans(&item).collect() };
    (items.len() > 0).then(|| [voice.words(&heading), vec![voice.colon(), list(items.map(item)), plain(".")]].concat())
}

pub fn of_die(die: &SavedDie) -> Phrase {
    phrase!("template-die", name = cut(&die.name, 40), roll = cut(&die.text, 80))
}

/// Formulas are made plain before they are read, so none could name a new statistic in full-width letters.
fn usable(template: &Template, name: String) -> String {
    if existing(template, &name).is_some() { name } else { name.chars().map(narrow).collect() }
}

fn existing<'t>(template: &'t Template, name: &str) -> Option<&'t Statistic> {
    template.statistics.iter().find(|each| fold(&each.name) == fold(name))
}

fn rules(template: &Template) -> Phrase {
    let mut rules = vec![
        template
            .roll
            .as_ref()
            .map_or_else(|| phrase!("template-no-roll"), |roll| phrase!("template-roll", roll = cut(roll, 100))),
    ];
    rules.extend(template.critical_success.map(|face| phrase!("template-critical-success", face)));
    rules.extend(template.critical_failure.map(|face| phrase!("template-critical-failure", face)));
    rules.extend(template.total.map(|points| {
        if template.exact_total { phrase!("template-exact-total", points) } else { phrase!("template-total", points) }
    }));
    rules.extend(template.needs_name.then(|| phrase!("template-needs-name")));
    Phrase::joined(rules, ", ")
}

fn of_statistic(statistic: &Statistic) -> Phrase {
    let name = cut(&statistic.name, 40);
    let what = match (&statistic.formula, statistic.min, statistic.max) {
        (Some(formula), ..) => phrase!("template-computed", name, formula = cut(formula, 80)),
        (None, Some(min), Some(max)) => phrase!("template-between", name, min, max),
        (None, Some(min), None) => phrase!("template-at-least", name, min),
        (None, None, Some(max)) => phrase!("template-at-most", name, max),
        (None, None, None) => Phrase::text(name),
    };
    if statistic.excluded { phrase!("template-excluded", what) } else { what }
}

fn of_outcome(critical: &CustomCritical) -> Phrase {
    let flags = [(critical.natural, " natural"), (critical.on_saved_dice, " dbd")]
        .map(|(is_set, flag)| if is_set { flag } else { "" });
    phrase!(
        "template-die",
        name = cut(&critical.name, 40),
        roll = format!("{}{}{}", critical.sign, cut(&critical.value, 60), flags.concat())
    )
}
