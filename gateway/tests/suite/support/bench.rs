//! An adapter with the test in the gateway's place, to see all that it tells and can do.

use std::sync::{Arc, Mutex};

use dicegate_adapters::irc::{Irc, Remote};
use dicegate_adapters::matrix::Matrix;
use dicegate_adapters::{Adapter, Link, Message, Part, PlayerId, Reply, Span, supervise};
use dicegate_config::{Settings, Sources};
use tempfile::TempDir;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Seat, soon};

pub struct Bench {
    /// The old and the new place of each channel that moved.
    pub moves: Arc<Mutex<Vec<(String, String)>>>,
    messages: mpsc::UnboundedReceiver<Message>,
    _stop: DropGuard,
    _state: TempDir,
}

impl Bench {
    /// Runs the one network in `settings`, and waits until it is connected.
    pub async fn irc(settings: &str) -> (Self, Remote) {
        let irc = irc(settings);
        let remote = irc.remote();
        (Self::run(Box::new(irc), tempfile::tempdir().unwrap()).await, remote)
    }

    pub async fn matrix(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self::run(Box::new(matrix(settings, folder.path())), folder).await
    }

    async fn run(adapter: Box<dyn Adapter>, folder: TempDir) -> Self {
        let ((heard, messages), (tell, mut connected)) = (mpsc::unbounded_channel(), watch::channel(false));
        let (stop, moves) = (CancellationToken::new(), Arc::<Mutex<Vec<_>>>::default());
        let link = Link::new(move |message| _ = heard.send(message), move |is| _ = tell.send(is), stop.clone());
        let moved = moves.clone();
        tokio::spawn(supervise(
            adapter,
            link.with_moves(move |from, to| moved.lock().unwrap().push((from.to_string(), to.to_string()))),
        ));
        soon("the connection", connected.wait_for(|is| *is)).await.unwrap();
        Self { moves, messages, _stop: stop.drop_guard(), _state: folder }
    }

    pub async fn next(&mut self) -> Message {
        soon("a message", self.messages.recv()).await.unwrap()
    }

    /// Has the player say something, which must be the next that the adapter hears.
    pub async fn from(&mut self, seat: &mut impl Seat) -> Message {
        seat.say("something").await;
        let message = self.next().await;
        assert_eq!(message.text, "something");
        message
    }
}

pub fn player(id: &str) -> PlayerId {
    PlayerId::stored(id.to_owned())
}

pub fn load(settings: &str) -> Settings {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("state_dir = \"unused\"\n{settings}")).unwrap();
    Sources::new(Some(file.path().into()), []).load().unwrap().settings
}

pub fn irc(settings: &str) -> Irc {
    let (name, network) = load(settings).irc.pop_first().unwrap();
    Irc::new(&name, &network).unwrap()
}

pub fn matrix(settings: &str, state_dir: &std::path::Path) -> Matrix {
    let (name, account) = load(settings).matrix.pop_first().unwrap();
    Matrix::new(&name, &account, state_dir).unwrap()
}

/// A reply of these lines.
pub fn reply(text: &str) -> Reply {
    Reply::new(text.lines().map(|line| vec![Part::Whole(Span::plain(line))]).collect(), None)
}
