//! A server of one test's own, which it may restart without disturbing the others.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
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
    /// `name` is `ngircd`, `synapse` or `postgres`.
    pub async fn start(name: &'static str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap().port();
        let folder = tempfile::tempdir().unwrap();
        Self { port, name, child: launch(name, &folder, port).await, folder }
    }

    /// Kills it, and starts it again with its data.
    pub async fn restart(&mut self) {
        self.kill();
        self.child.wait().await.unwrap();
        self.child = launch(self.name, &self.folder, self.port).await;
    }

    /// PostgreSQL's own processes would outlive SIGKILL. On SIGQUIT they all end at once, as in a crash.
    fn kill(&self) {
        let signal = if self.name == "postgres" { Signal::QUIT } else { Signal::KILL };
        let id = self.child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        id.iter().for_each(|id| kill_process(*id, signal).unwrap());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

async fn launch(name: &str, folder: &TempDir, port: u16) -> Child {
    let mut command = Command::new("bash");
    command.args(["-ec", r#"source "$0"; "$@""#, concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/servers.sh")]);
    command.arg(format!("serve_{name}")).arg(folder.path()).arg(port.to_string());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    until(name, async || {
        assert!(child.try_wait().unwrap().is_none(), "{name} did not start");
        TcpStream::connect(("127.0.0.1", port)).await.is_ok()
    })
    .await;
    child
}
