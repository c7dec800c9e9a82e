//! The stand-in's interactions: what a player can do with the registered commands, and what the bot
//! may answer.

use std::time::{Duration, Instant};

use dicegate_adapters::File;
use serde_json::{Value, json};

use super::rest::Answer;
use super::*;

const TIME_TO_ANSWER: Duration = Duration::from_secs(3);
const EPHEMERAL: u64 = 1 << 6;

pub struct Interaction {
    event: Value,
    user: &'static str,
    made: Instant,
    stage: Stage,
    /// Whether its first answer is for the user alone. No edit changes that.
    is_ephemeral: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Unanswered,
    Thinking,
    Answered,
    /// It is acknowledged, and nothing shows.
    Dismissed,
    Suggested(Vec<String>),
}

impl DiscordStandIn {
    /// The player sends a slash command, such as `"macro add"`. A user's field takes an id, and a
    /// file's takes its name and content with a colon between. Gives the interaction.
    pub async fn slash(&self, command: &str, fields: &[(&str, &str)]) -> Value {
        let data = self.fill_in(command, fields, false).await;
        self.interact(2, data)
    }

    /// What the bot suggests while the player types the last of the fields.
    pub async fn suggestions(&self, command: &str, fields: &[(&str, &str)]) -> Vec<String> {
        let interaction = self.interact(4, self.fill_in(command, fields, true).await);
        until("suggestions", async || self.stage(&interaction) != Stage::Unanswered).await;
        let Stage::Suggested(values) = self.stage(&interaction) else { panic!("the answer was not suggestions") };
        values
    }

    /// The player presses the button of a post. Gives the interaction.
    pub fn press(&self, post: &Post) -> Value {
        let id = post.body["components"][0]["components"][0]["custom_id"].as_str().expect("the post has no button");
        self.interact(3, json!({ "component_type": 2, "custom_id": id }))
    }

    pub fn stage(&self, interaction: &Value) -> Stage {
        self.world().interactions[interaction["token"].as_str().unwrap()].stage.clone()
    }

    /// Whether its first answer, which shows the command's options, is there for the channel to see.
    pub fn shows_options(&self, interaction: &Value) -> bool {
        let open = &self.world().interactions[interaction["token"].as_str().unwrap()];
        open.stage != Stage::Unanswered && !open.is_ephemeral
    }

    pub async fn await_stage(&self, interaction: &Value, stage: Stage) {
        until(&format!("{stage:?}"), async || self.stage(interaction) == stage).await;
    }

    /// Makes it too late for a first answer.
    pub fn expire(&self, interaction: &Value) {
        self.world().interactions.get_mut(interaction["token"].as_str().unwrap()).unwrap().made -= TIME_TO_ANSWER;
    }

    /// As in Discord's own client, only what is registered can be sent.
    async fn fill_in(&self, command: &str, fields: &[(&str, &str)], is_typing: bool) -> Value {
        let named = |list: &Value, name: &str| {
            let found = list.as_array().unwrap().iter().find(|each| each["name"] == name);
            found.unwrap_or_else(|| panic!("{name} is not registered in /{command}")).clone()
        };
        let path: Vec<_> = command.split(' ').collect();
        let declared =
            path.iter().fold(self.commands().await.into(), |list, name| named(&list, name)["options"].take());
        for option in declared.as_array().unwrap() {
            let is_filled = fields.iter().any(|(name, _)| option["name"] == *name);
            assert!(
                option["type"] != 1 && (is_filled || is_typing || option["required"] != true),
                "{option} is missing"
            );
        }
        let (mut options, mut resolved) = (Vec::new(), json!({}));
        for (at, (name, text)) in fields.iter().enumerate() {
            let (option, focused) = (named(&declared, name), is_typing && at + 1 == fields.len());
            assert!(!focused || option["autocomplete"] == true, "{name} has no autocomplete");
            let value = self.resolve(&option, text, &mut resolved);
            options.push(json!({ "name": name, "type": option["type"], "value": value, "focused": focused }));
        }
        if let [_, subcommand] = path[..] {
            options = vec![json!({ "name": subcommand, "type": 1, "options": options })];
        }
        json!({ "id": "50", "name": path[0], "type": 1, "options": options, "resolved": resolved })
    }

    fn resolve(&self, option: &Value, text: &str, resolved: &mut Value) -> String {
        if let Some(choices) = option["choices"].as_array() {
            assert!(choices.iter().any(|choice| choice["value"] == text), "{text} is not a choice");
        } else if option["type"] == 6 {
            let person = PEOPLE.iter().find(|person| person.id == text).unwrap();
            (resolved["users"][text], resolved["members"][text]) = (person.user(), person.member());
        } else if option["type"] == 11 {
            let (name, content) = text.split_once(':').unwrap();
            let attachment = self.world().upload(name, content.as_bytes());
            let id = attachment["id"].as_str().unwrap().to_owned();
            resolved["attachments"][&id] = attachment;
            return id;
        }
        text.to_owned()
    }

    fn interact(&self, kind: u8, data: Value) -> Value {
        let (mut world, person) = (self.world(), self.person);
        let id = world.new_id();
        let token = format!("interaction-token-{id}");
        let event = json!({
            "id": id, "application_id": BOT_ID, "type": kind, "token": token, "version": 1, "data": data,
            "channel_id": self.channel, "locale": person.locale,
        });
        let permissions = if person.role == KEEPERS_ROLE { "3120" } else { "3072" };
        let member = merged(person.member(), json!({ "user": person.user(), "permissions": permissions }));
        let (kind, parent) = if self.channel == THREAD { (11, CHANNEL) } else { (0, "19") };
        let channel = json!({ "id": self.channel, "type": kind, "parent_id": parent });
        let (by_user, by_both) = (json!({ "1": person.id }), json!({ "0": SERVER, "1": person.id }));
        let whereabouts = match self.channel.as_str() {
            GROUP => json!({
                "user": person.user(), "channel": { "id": GROUP, "type": 3, "owner_id": MIRA.id },
                "context": 2, "authorizing_integration_owners": by_user,
            }),
            FOREIGN_CHANNEL => json!({
                "guild_id": "11", "member": member, "channel": channel,
                "context": 0, "authorizing_integration_owners": by_user,
            }),
            id if is_private(id) => json!({ "user": person.user(), "channel": { "id": id, "type": 1 }, "context": 1 }),
            _ => json!({
                "guild_id": SERVER, "member": member, "channel": channel,
                "context": 0, "authorizing_integration_owners": by_both,
            }),
        };
        let event = merged(event, whereabouts);
        let open = Interaction {
            event: event.clone(),
            user: person.id,
            made: Instant::now(),
            stage: Stage::Unanswered,
            is_ephemeral: false,
        };
        world.interactions.insert(token, open);
        world.dispatch("INTERACTION_CREATE", event.clone());
        event
    }
}

impl World {
    pub(super) fn first_answer(&mut self, id: &str, token: &str, body: &Value, file: Option<File>) -> Answer {
        let unknown = Refusal::new(404, 10_062, "Unknown interaction");
        let interaction = self.interactions.get(token).filter(|open| open.event["id"] == id).ok_or(unknown.clone())?;
        if interaction.made.elapsed() >= TIME_TO_ANSWER {
            return Err(unknown);
        }
        if interaction.stage != Stage::Unanswered {
            return Err(Refusal::new(400, 40_060, "Interaction has already been acknowledged."));
        }
        let data = &body["data"];
        let stage = match (interaction.event["type"].as_u64().unwrap(), body["type"].as_u64().unwrap()) {
            (2 | 3, 4) => self.show_answer(token, data, file, is_ephemeral(data)).map(|_| Stage::Answered)?,
            (2 | 3, 5) => Stage::Thinking,
            (3, 6) => Stage::Dismissed,
            (4, 8) => {
                rules::choices(&data["choices"])?;
                let choices = data["choices"].as_array().unwrap().iter();
                Stage::Suggested(choices.map(|choice| choice["value"].as_str().unwrap().into()).collect())
            }
            _ => return Err(Refusal::new(400, 50_035, "Invalid Form Body: the type does not suit the interaction")),
        };
        let interaction = self.interactions.get_mut(token).unwrap();
        interaction.stage = stage;
        interaction.is_ephemeral = is_ephemeral(data);
        Ok(Value::Null)
    }

    /// Players see a new post only when the edit takes the place of thinking.
    pub(super) fn edit_answer(&mut self, token: &str, body: &Value, file: Option<File>) -> Answer {
        rules::message(body, file.as_ref())?;
        match std::mem::replace(self.acknowledged(token)?, Stage::Answered) {
            Stage::Thinking => self.show_answer(token, body, file, self.interactions[token].is_ephemeral),
            _ => Ok(body.clone()),
        }
    }

    pub(super) fn delete_answer(&mut self, token: &str) -> Answer {
        *self.acknowledged(token)? = Stage::Dismissed;
        Ok(Value::Null)
    }

    /// While the bot is thinking, Discord takes a follow-up as an edit.
    pub(super) fn follow_up(&mut self, token: &str, body: &Value, file: Option<File>) -> Answer {
        match self.acknowledged(token)? {
            Stage::Thinking => self.edit_answer(token, body, file),
            _ => self.show_answer(token, body, file, is_ephemeral(body)),
        }
    }

    fn acknowledged(&mut self, token: &str) -> Result<&mut Stage, Refusal> {
        let stage = self.interactions.get_mut(token).map(|interaction| &mut interaction.stage);
        stage.filter(|stage| **stage != Stage::Unanswered).ok_or(Refusal::new(404, 10_015, "Unknown Webhook"))
    }

    fn show_answer(&mut self, token: &str, message: &Value, file: Option<File>, is_ephemeral: bool) -> Answer {
        rules::message(message, file.as_ref())?;
        let Interaction { event, user, .. } = &self.interactions[token];
        let only_for = is_ephemeral.then_some(*user);
        let channel = event["channel_id"].as_str().unwrap().to_owned();
        Ok(self.show(Post { channel, body: message.clone(), file, only_for }))
    }
}

fn is_ephemeral(message: &Value) -> bool {
    message["flags"].as_u64().unwrap_or(0) & EPHEMERAL != 0
}
