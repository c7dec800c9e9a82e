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
    pub folder: TempDir,
    arguments: Vec<String>,
}

impl Server {
    /// `name` is that of a `serve_` function in scripts/servers.sh.
    pub async fn start(name: &'static str) -> Self {
        Self::start_with(name, Vec::new()).await
    }

    /// The function gets `more` after its folder and its port.
    pub async fn start_with(name: &'static str, more: Vec<String>) -> Self {
        let port = free_port().await;
        let folder = tempfile::tempdir().unwrap();
        let arguments = [vec![folder.path().display().to_string(), port.to_string()], more].concat();
        Self { port, name, child: launch(name, &arguments, port).await, folder, arguments }
    }

    /// Kills it, and starts it again with its data.
    pub async fn restart(&mut self) {
        self.kill();
        self.child.wait().await.unwrap();
        self.child = launch(self.name, &self.arguments, self.port).await;
    }

    /// PostgreSQL's own processes would outlive SIGKILL. On SIGQUIT they all end at once, as in a crash.
    fn kill(&self) {
        let signal = if self.name.starts_with("postgres") { Signal::QUIT } else { Signal::KILL };
        let id = self.child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        id.iter().for_each(|id| kill_process(*id, signal).unwrap());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub async fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap().port()
}

async fn launch(name: &str, arguments: &[String], port: u16) -> Child {
    let mut command = Command::new("bash");
    command.args(["-ec", r#"source "$0"; "$@""#, concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/servers.sh")]);
    command.arg(format!("serve_{name}")).args(arguments);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    until(name, async || {
        assert!(child.try_wait().unwrap().is_none(), "{name} did not start");
        TcpStream::connect(("127.0.0.1", port)).await.is_ok()
    })
    .await;
    child
}
