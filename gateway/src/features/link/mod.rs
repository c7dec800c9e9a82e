//! `!link` and `!unlink`: one player on several accounts.

mod belongings;
mod codes;
mod pooling;

use dicegate_adapters::PlayerId;
use dicegate_engine::words::Phrase;

use crate::command::argument::Rest;
use crate::command::{Answer, Command, Context, Feature, Links, Record, form};
use crate::reply::Refusal;
use crate::store::Change;
use crate::words::phrase;
use crate::work::FILES;

const MOST_ACCOUNTS: usize = 8;
const MOST_CLASHES_TOLD: usize = 5;

pub static FEATURE: Feature = Feature {
    commands: &[&LINK, &UNLINK],
    records: &[
        Record::cached::<Links>().summarised(|texts| Record::counting(texts, |_: Links| 1, phrase!("mydata-links"))),
        Record::of::<pooling::Brought>(),
    ],
};

static LINK: Command = Command::new("link", &[form!("", link(code: Option<Rest>))]).giving_way();
static UNLINK: Command = Command::new("unlink", &[form!("", unlink())]).giving_way();

async fn link(context: &Context, code: Option<String>) -> Answer {
    let Some(code) = code else { return give_code(context).await };
    let giver = codes::redeem(context.store(), &code).await?;
    if context.message.relayed {
        return Err(phrase!("link-relayed").into());
    }
    let giver = giver.ok_or_else(|| phrase!("link-wrong-code", command = context.typed("link")))?;
    context.say_personally(FILES.run(join(context, giver)).await?)
}

async fn give_code(context: &Context) -> Answer {
    if context.message.relayed {
        return Err(phrase!("link-relayed").into());
    }
    let code = codes::issue(context.store(), context.account()).await?;
    let reply = context.voice().remark(phrase!("link-code", code, minutes = codes::MINUTES));
    if context.message.private {
        return Ok(reply);
    }
    match context.whisper(context.account(), &reply).await {
        true => context.say_personally(phrase!("link-code-sent")),
        false => Err(phrase!("link-code-not-sent").into()),
    }
}

/// Whoever gave the code comes first, and keeps a name that both have.
async fn join(context: &Context, giver: PlayerId) -> Result<Phrase, Refusal> {
    let mut change = context.store().begin_for_good().await?;
    let first = accounts_of(&mut change, &giver).await?;
    if first.contains(context.account()) {
        return Err(phrase!("link-same-player", command = context.typed("link")).into());
    }
    let second = accounts_of(&mut change, context.account()).await?;
    let count = first.len() + second.len();
    if count > MOST_ACCOUNTS {
        return Err(phrase!("link-too-many", most = MOST_ACCOUNTS, command = context.typed("unlink")).into());
    }
    pooling::part(&mut change, &first).await?;
    pooling::part(&mut change, &second).await?;
    let mut clashes = pooling::join(&mut change, &[first, second].concat(), &context.config).await?;
    change.commit().await?;

    let untold = clashes.len().saturating_sub(MOST_CLASHES_TOLD);
    clashes.truncate(MOST_CLASHES_TOLD);
    clashes.extend((untold > 0).then(|| phrase!("link-more-clashes", count = untold)));
    let done = phrase!("link-done", count, command = context.typed("unlink"));
    Ok(Phrase::joined([done].into_iter().chain(clashes), ". "))
}

async fn unlink(context: &Context) -> Answer {
    FILES.run(leave(context)).await?;
    context.say_personally(phrase!("unlink-done"))
}

/// The player's other accounts stay linked.
async fn leave(context: &Context) -> Result<(), Refusal> {
    let mut change = context.store().begin_for_good().await?;
    let mut accounts = accounts_of(&mut change, context.account()).await?;
    if accounts.len() < 2 {
        return Err(phrase!("unlink-not-linked").into());
    }
    pooling::part(&mut change, &accounts).await?;
    accounts.retain(|account| account != context.account());
    if accounts.len() > 1 {
        pooling::join(&mut change, &accounts, &context.config).await?;
    }
    Ok(change.commit().await?)
}

async fn accounts_of(change: &mut Change<'_>, account: &PlayerId) -> Result<Vec<PlayerId>, Refusal> {
    let Links(accounts) = change.read(&account.into()).await?;
    Ok(if accounts.is_empty() { vec![account.clone()] } else { accounts })
}
