//! A server of one test's own, which it may restart without disturbing the others.

use std::process::Stdio;

use tempfile::TempDir;
use tokio::net::{TcpListener, TcpStream};
use tokio::process::{Child, Command};

use super::until;

pub struct Server {
    pub port: u16,
    name: &'static str,
    child: Child,
    folder: TempDir,
}

impl Server {
    /// `name` is `ngircd` or `synapse`.
    pub async fn start(name: &'static str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap().port();
        let folder = tempfile::tempdir().unwrap();
        Self { port, name, child: launch(name, &folder, port).await, folder }
    }

    /// Kills it, and starts it again with its data.
    pub async fn restart(&mut self) {
        self.child.kill().await.unwrap();
        self.child = launch(self.name, &self.folder, self.port).await;
    }
}

async fn launch(name: &str, folder: &TempDir, port: u16) -> Child {
    let mut command = Command::new("bash");
    command.args(["-ec", r#"source "$0"; "$@""#, concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/servers.sh")]);
    command.arg(format!("serve_{name}")).arg(folder.path()).arg(port.to_string());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    until(name, async || {
        assert!(child.try_wait().unwrap().is_none(), "{name} did not start");
        TcpStream::connect(("127.0.0.1", port)).await.is_ok()
    })
    .await;
    child
}
