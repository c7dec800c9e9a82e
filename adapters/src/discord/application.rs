//! What an operator needs to know about the bot's application.

use twilight_model::guild::Permissions;
use twilight_model::oauth::ApplicationFlags;

use super::limits::Bucket;
use super::rest::Rest;
use super::wire::{Application, ApplicationId};

pub(super) const NO_CONTENT: &str = "Discord withholds the Message Content intent, so only slash commands, mentions \
    and direct messages are answered; turn it on under Bot in the developer portal, and restart dicegate";

const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::ATTACH_FILES);
const READS_CONTENT: ApplicationFlags =
    ApplicationFlags::GATEWAY_MESSAGE_CONTENT.union(ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED);

pub(super) fn invitation(application: ApplicationId) -> String {
    format!(
        "invite the bot to a server with \
         https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
        NEEDED.bits()
    )
}

/// The invitation link, and a warning if the intent is missing.
pub(super) async fn remarks(rest: &Rest) -> Vec<String> {
    let asked = match rest.get("applications/@me", Bucket::Application).await {
        // A proxy may know only the older route.
        Err(error) if error.status() == Some(404) => rest.get("oauth2/applications/@me", Bucket::Application).await,
        asked => asked,
    };
    match asked {
        Ok(Application { id, flags }) => {
            let lacks_content = flags.is_some_and(|flags| flags & READS_CONTENT.bits() == 0);
            [invitation(id)].into_iter().chain(lacks_content.then(|| NO_CONTENT.to_owned())).collect()
        }
        Err(error) => vec![format!("cannot read the application ({error}); the log will give the invitation link")],
    }
}
