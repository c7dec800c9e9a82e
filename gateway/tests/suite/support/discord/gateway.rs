//! The stand-in's gateway: a session for each shard, which can be resumed.

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{BOT, BOT_ID, SERVER, Shared, TOKEN, World, server};

const MESSAGE_CONTENT: u64 = 1 << 15;

type Socket = mpsc::UnboundedSender<Message>;

pub struct Session {
    socket: Option<Socket>,
    /// Every event so far, for a resume to replay.
    events: Vec<Value>,
}

impl World {
    /// Sends an event on shard 0, which has the server and the direct messages.
    pub fn dispatch(&mut self, name: &str, data: Value) {
        self.dispatch_on(0, name, data);
    }

    /// Closes shard 0's connection.
    pub fn close_gateway(&mut self, code: u16) {
        self.take_socket().send(close(code)).unwrap();
    }

    /// Closes it and forgets every session, as a gateway that restarts does.
    pub fn restart_gateway(&mut self) {
        self.close_gateway(1001);
        self.sessions.clear();
    }

    /// Asks shard 0 to reconnect (7), or tells it that its session is lost (9).
    pub fn dismiss(&mut self, opcode: u8) {
        self.take_socket().send(text(&json!({ "op": opcode, "d": false }))).unwrap();
    }

    /// From now on, nothing comes back on the connections that are open.
    pub fn fall_silent(&mut self) {
        self.deaf_connections = self.connections;
        self.take_socket();
    }

    fn take_socket(&mut self) -> Socket {
        self.sessions.get_mut(&0).unwrap().socket.take().unwrap()
    }

    fn dispatch_on(&mut self, shard: u64, name: &str, data: Value) {
        let Some(session) = self.sessions.get_mut(&shard) else { return };
        let event = json!({ "op": 0, "s": session.events.len() + 1, "t": name, "d": data });
        if let Some(socket) = &session.socket {
            let _ = socket.send(text(&event));
        }
        session.events.push(event);
    }

    fn receive(&mut self, command: &Value, socket: &Socket) {
        let (data, send) = (&command["d"], |message| drop(socket.send(message)));
        self.identifications.extend((command["op"] == 2).then(std::time::Instant::now));
        match command["op"].as_u64().unwrap() {
            1 => send(text(&json!({ "op": 11 }))),
            2 | 6 if data["token"].as_str().unwrap().trim_start_matches("Bot ") != TOKEN => send(close(4004)),
            2 if data["intents"].as_u64().unwrap() & MESSAGE_CONTENT != 0 && self.withholds_message_content => {
                send(close(4014));
            }
            2 => self.identify(&data["shard"], socket),
            6 => {
                let shard = data["session_id"].as_str().unwrap().parse().unwrap();
                let Some(session) = self.sessions.get_mut(&shard) else {
                    return send(text(&json!({ "op": 9, "d": false })));
                };
                (self.resumes, session.socket) = (self.resumes + 1, Some(socket.clone()));
                session.events[data["seq"].as_u64().unwrap() as usize..].iter().for_each(|missed| send(text(missed)));
                self.dispatch_on(shard, "RESUMED", Value::Null);
            }
            other => panic!("the bot sent opcode {other}"),
        }
    }

    fn identify(&mut self, shard: &Value, socket: &Socket) {
        let number = shard[0].as_u64().unwrap();
        self.identified.push(shard.clone());
        self.sessions.insert(number, Session { socket: Some(socket.clone()), events: Vec::new() });
        let ready = json!({
            "v": 10, "user": BOT.user(), "guilds": [{ "id": SERVER, "unavailable": true }], "shard": shard,
            "session_id": number.to_string(), "resume_gateway_url": format!("ws://127.0.0.1:{}", self.port),
            "application": { "id": BOT_ID, "flags": 0 },
        });
        self.dispatch_on(number, "READY", ready);
        if number == 0 {
            self.dispatch("GUILD_CREATE", server());
        }
    }
}

pub async fn serve(mut socket: WebSocket, world: Shared) {
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    let number = {
        let mut world = world.lock().unwrap();
        sender.send(text(&json!({ "op": 10, "d": { "heartbeat_interval": world.heartbeat_interval } }))).unwrap();
        world.connections += 1;
        world.connections
    };
    loop {
        tokio::select! {
            Some(message) = outgoing.recv() => drop(socket.send(message).await),
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(command))) => {
                    let mut world = world.lock().unwrap();
                    if number > world.deaf_connections {
                        world.receive(&serde_json::from_str(&command).unwrap(), &sender);
                    }
                }
                Some(Ok(_)) => {}
                _ => return,
            },
        }
    }
}

fn text(payload: &Value) -> Message {
    Message::Text(payload.to_string().into())
}

fn close(code: u16) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}
