//! What an operator needs to know about the bot's application.

use twilight_model::guild::Permissions;
use twilight_model::oauth::ApplicationFlags;

use super::limits::Bucket;
use super::rest::{Error, Rest};
use super::wire::{Application, ApplicationId, USER_INSTALL};
use crate::Failure;

pub(super) const NO_CONTENT: &str = "Discord withholds the Message Content intent, so only slash commands, mentions \
    and direct messages are answered; turn it on under Bot in the developer portal, and restart dicegate";
pub(super) const NO_USER_INSTALL: &str = "players cannot add the bot to their own account, to roll anywhere; to allow \
    that, tick User Install under Installation in the developer portal, and restart dicegate";
const HAS_ENDPOINT: &str = "slash commands and buttons go to another address, and never reach dicegate; empty \
    Interactions Endpoint URL under General Information in the developer portal";

/// Reading the chat of a voice channel takes Connect.
const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::CONNECT);
const READS_CONTENT: ApplicationFlags =
    ApplicationFlags::GATEWAY_MESSAGE_CONTENT.union(ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED);
const AUTHORIZE: &str = "https://discord.com/oauth2/authorize";

pub(super) fn invitation(application: ApplicationId) -> String {
    let query = format!("client_id={application}&scope=bot+applications.commands&permissions={}", NEEDED.bits());
    format!("invite the bot to a server with {AUTHORIZE}?{query}")
}

/// The links that install the bot, and what is amiss in the developer portal.
pub(super) async fn remarks(rest: &Rest) -> Result<Vec<String>, Failure> {
    let application = match read(rest).await {
        Ok(application) if application.has_endpoint() => return Err(Failure::Lasting(HAS_ENDPOINT.into())),
        Ok(application) => application,
        Err(error) => {
            return Ok(vec![format!("cannot read the application ({error}); the log will give the invitation link")]);
        }
    };
    let lacks_content = application.flags.is_some_and(|flags| flags & READS_CONTENT.bits() == 0);
    let remarks = [invitation(application.id)].into_iter().chain(lacks_content.then(|| NO_CONTENT.to_owned()));
    Ok(remarks.chain(user_install(&application)).collect())
}

/// Logs what the gateway does not tell.
pub(super) async fn report(rest: &Rest) {
    let Ok(application) = read(rest).await else { return };
    if application.has_endpoint() {
        tracing::warn!(platform = "discord", "{HAS_ENDPOINT}");
    }
    if let Some(remark) = user_install(&application) {
        tracing::info!(platform = "discord", "{remark}");
    }
}

fn user_install(application: &Application) -> Option<String> {
    let query = format!("client_id={}&scope=applications.commands&integration_type={USER_INSTALL}", application.id);
    Some(match application.integration_types_config.as_ref()?.contains_key(USER_INSTALL) {
        true => format!("a player adds it to their own account, to roll anywhere, with {AUTHORIZE}?{query}"),
        false => NO_USER_INSTALL.to_owned(),
    })
}

async fn read(rest: &Rest) -> Result<Application, Error> {
    match rest.get("applications/@me", Bucket::Application).await {
        // A proxy may know only the older route.
        Err(error) if error.status() == Some(404) => rest.get("oauth2/applications/@me", Bucket::Application).await,
        asked => asked,
    }
}
