//! The other tests prove something only if the stand-in refuses what Discord refuses.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::discord::*;
use crate::support::http;

/// Discord's error code for a request, or 0 if it is taken.
async fn code(discord: &DiscordStandIn, method: Method, path: &str, body: Value) -> u64 {
    let request = http().request(method, format!("http://127.0.0.1:{}/api/v10/{path}", discord.port));
    let request = request.header("user-agent", "DiscordBot (https://example.org, 1)");
    let response = request.header("authorization", format!("Bot {TOKEN}")).json(&body).send().await.unwrap();
    if response.status().is_success() { 0 } else { response.json::<Value>().await.unwrap()["code"].as_u64().unwrap() }
}

fn named(name: &str, changes: Value) -> Value {
    merged(json!({ "type": 3, "name": name, "description": "it" }), changes)
}

#[tokio::test]
async fn it_refuses_faulty_commands_and_messages() {
    let discord = DiscordStandIn::start().await;
    let many = |count, changes: Value| (0..count).map(|n| named(&format!("n{n}"), changes.clone())).collect::<Value>();
    let with = |options| json!([named("a", json!({ "type": 1, "options": options }))]);
    let choices = |count| json!({ "choices": vec![json!({ "name": "x".repeat(100), "value": "x" }); count] });
    let register = async |commands| code(&discord, Method::PUT, "applications/900/commands", commands).await;
    assert_eq!(register(with(many(25, choices(1)))).await, 0);
    for commands in [
        many(101, json!({ "type": 1 })),
        with(many(26, Value::Null)),
        with(many(1, choices(26))),
        with(many(4, choices(25))),
        with(json!([named("Upper", Value::Null)])),
        with(json!([named(&"n".repeat(33), Value::Null)])),
        with(json!([named("b", json!({ "name_localizations": { "fr": "deux mots" } }))])),
        with(json!([named("b", json!({ "description": "d".repeat(101) }))])),
        with(json!([named("b", Value::Null), named("b", Value::Null)])),
        with(json!([named("b", Value::Null), named("c", json!({ "required": true }))])),
        with(json!([named("b", Value::Null), named("c", json!({ "type": 1 }))])),
    ] {
        assert_eq!(register(commands.clone()).await, 50_035, "{commands}");
    }

    let button =
        json!([{ "type": 1, "components": [{ "type": 2, "style": 2, "label": "a", "custom_id": "i".repeat(101) }] }]);
    for (message, expected) in [
        (json!({ "content": "é".repeat(2_000) }), 0),
        (json!({ "content": "é".repeat(2_001) }), 50_035),
        (json!({ "content": "" }), 50_035),
        (json!({ "content": "a", "nonce": "1".repeat(26) }), 50_035),
        (json!({ "content": "a", "components": button }), 50_035),
    ] {
        assert_eq!(code(&discord, Method::POST, "channels/20/messages", message).await, expected);
    }
}

#[tokio::test]
async fn it_takes_one_first_answer_and_only_in_time() {
    let discord = DiscordStandIn::start().await;
    code(&discord, Method::PUT, "applications/900/commands", json!([named("a", json!({ "type": 1, "options": [] }))]))
        .await;
    let defer = async |interaction: &Value| {
        let [id, token] = ["id", "token"].map(|key| interaction[key].as_str().unwrap());
        code(&discord, Method::POST, &format!("interactions/{id}/{token}/callback"), json!({ "type": 5 })).await
    };
    let (prompt, late) = (discord.slash("a", &[]).await, discord.slash("a", &[]).await);
    discord.expire(&late);
    assert_eq!([defer(&prompt).await, defer(&prompt).await, defer(&late).await], [0, 40_060, 10_062]);
}
