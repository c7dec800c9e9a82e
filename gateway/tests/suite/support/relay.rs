//! A way to a test server that can be down and come up, as a network can.

use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

pub struct Relay {
    pub port: u16,
    up: Arc<watch::Sender<bool>>,
}

impl Relay {
    /// It starts down: it takes each connection and drops it.
    pub async fn to(server_port: u16) -> Self {
        let (listener, up) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(watch::Sender::new(false)));
        let relay = Self { port: listener.local_addr().unwrap().port(), up: up.clone() };
        tokio::spawn(async move {
            while let Ok((mut near, _)) = listener.accept().await {
                let mut up = up.subscribe();
                tokio::spawn(async move {
                    let carry = async {
                        let mut far = TcpStream::connect(("127.0.0.1", server_port)).await?;
                        tokio::io::copy_bidirectional(&mut near, &mut far).await
                    };
                    tokio::select! {
                        biased;
                        _ = up.wait_for(|up| !up) => {}
                        _ = carry => {}
                    }
                });
            }
        });
        relay
    }

    pub fn set_up(&self, up: bool) {
        self.up.send_replace(up);
    }
}
