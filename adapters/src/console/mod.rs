//! The console: one channel and one player, on standard input and output.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use async_trait::async_trait;
use rustyline::error::ReadlineError;
use tokio::sync::oneshot;

pub use crate::render::console::render;

use crate::{
    Adapter, Addressing, Ending, Failure, Link, Message, Place, Platform, Player, PlayerId, Reply, Responder, Rights,
    SendError,
};

/// Of a longer line only this much is read, which is enough to refuse it.
const LONGEST_LINE: u64 = 1 << 20;

/// The console adapter.
pub struct Console {
    greeting: String,
}

impl Console {
    /// A console that shows `greeting` first, on a terminal.
    pub fn new(greeting: impl Into<String>) -> Self {
        Self { greeting: greeting.into() }
    }
}

#[async_trait]
impl Adapter for Console {
    fn platform(&self) -> Platform {
        Platform::Console
    }

    fn name(&self) -> &str {
        "console"
    }

    async fn run(&mut self, link: &Link) -> Result<Ending, Failure> {
        let (report, ending) = oneshot::channel();
        let greeting = self.greeting.clone();
        let reader_link = link.clone();
        let runtime = tokio::runtime::Handle::current();
        link.set_connected(true);
        // A read of standard input cannot be cancelled, so it gets a thread that nothing waits for.
        let reader = std::thread::Builder::new().name("console".into()).spawn(move || {
            let _runtime = runtime.enter();
            let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
            let _ = report.send(if on_terminal { converse(&greeting, &reader_link) } else { read_lines(&reader_link) });
        });
        reader.map_err(|cause| Failure::passing("cannot start the console", &cause))?;
        match link.unless_stopped(ending).await {
            Some(Ok(Ok(ending))) => Ok(ending),
            Some(Ok(Err(cause))) => Err(Failure::Lasting(format!("cannot use the console: {cause}"))),
            Some(Err(_)) => Err(Failure::Passing("the console's reader stopped".into())),
            None => Ok(Ending::Stopped),
        }
    }
}

fn converse(greeting: &str, link: &Link) -> io::Result<Ending> {
    let settings = rustyline::Config::builder().auto_add_history(true).build();
    let mut editor = rustyline::DefaultEditor::with_config(settings).map_err(io::Error::other)?;
    writeln!(io::stdout(), "{greeting}")?;
    loop {
        match editor.readline("> ") {
            Ok(line) => line.lines().try_for_each(|line| say(line, link))?,
            Err(ReadlineError::Eof) => return Ok(Ending::InputEnded),
            Err(ReadlineError::Interrupted) => return Ok(Ending::Interrupted),
            Err(cause) => return Err(io::Error::other(cause)),
        }
    }
}

fn read_lines(link: &Link) -> io::Result<Ending> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        match say(&dicegate_encoding::decode(&line), link) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => break,
            said => said?,
        }
        line.clear();
    }
    Ok(Ending::InputEnded)
}

/// Delivers a line and prints its answer, so that input is never read faster than it is answered.
fn say(line: &str, link: &Link) -> io::Result<()> {
    let (answer, answers) = std::sync::mpsc::channel();
    let name = ["USER", "USERNAME"].iter().find_map(|key| std::env::var(key).ok().filter(|name| !name.is_empty()));
    let player = Player::new(PlayerId::new(Platform::Console, ""), name.unwrap_or_else(|| "player".into()));
    let text = line.trim_end_matches(['\r', '\n']).to_owned();
    let message =
        Message::new(Platform::Console, Place::new(Platform::Console, ""), player, text, Box::new(Screen(answer)));
    link.deliver(Message { addressing: Addressing::Likely, private: true, rights: Rights::Channel, ..message });
    answers.iter().try_for_each(|text| writeln!(io::stdout(), "{text}"))
}

struct Screen(std::sync::mpsc::Sender<String>);

#[async_trait]
impl Responder for Screen {
    async fn send(&self, reply: &Reply) -> Result<(), SendError> {
        self.0.send(render(reply, &io::stdout())).map_err(|_| SendError("the console is closed".into()))
    }

    async fn whisper(&self, _: &PlayerId, reply: &Reply) -> Result<(), SendError> {
        self.send(reply).await
    }
}
