//! A way to a test server that can be down, stall and come up, as a network can.

use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

pub struct Relay {
    pub port: u16,
    state: Arc<watch::Sender<State>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Down,
    Stalled,
    Up,
}

impl Relay {
    /// It starts down: it takes each connection and drops it.
    pub async fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let state = Arc::new(watch::Sender::new(State::Down));
        let relay = Self { port: listener.local_addr().unwrap().port(), state: state.clone() };
        tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                tokio::spawn(carry(near, server_port, state.subscribe()));
            }
        });
        relay
    }

    pub fn set_up(&self, up: bool) {
        self.state.send_replace(if up { State::Up } else { State::Down });
    }

    /// Keeps every connection open, and carries nothing until it is up again.
    #[allow(dead_code, reason = "only the tests of a build with every platform stall")]
    pub fn stall(&self) {
        self.state.send_replace(State::Stalled);
    }
}

async fn carry(mut near: TcpStream, server_port: u16, mut state: watch::Receiver<State>) {
    let mut copy = std::pin::pin!(async {
        let mut far = TcpStream::connect(("127.0.0.1", server_port)).await?;
        tokio::io::copy_bidirectional(&mut near, &mut far).await
    });
    loop {
        let now = *state.borrow_and_update();
        if now == State::Down {
            return;
        }
        tokio::select! {
            biased;
            changed = state.changed() => if changed.is_err() {
                return;
            },
            _ = &mut copy, if now == State::Up => return,
        }
    }
}
