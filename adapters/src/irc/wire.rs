//! The connection: TCP, perhaps TLS, and lines.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use irc::proto::{Command, Message};
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::line::Line;
use crate::Failure;
use crate::adapter::root_cause;

const TIME_TO_CONNECT: Duration = Duration::from_secs(20);
const TIME_TO_WRITE: Duration = Duration::from_secs(30);
const TIME_TO_HANG_UP: Duration = Duration::from_secs(1);
/// Twice what a line may be with all its tags.
const LONGEST_LINE: usize = 17_408;

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub(super) struct Wire(FramedRead<Box<dyn Stream>, AnyDelimiterCodec>);

impl Wire {
    pub async fn connect(server: &str, port: u16, tls: Option<Arc<rustls::ClientConfig>>) -> Result<Self, Failure> {
        let connect = async {
            let tcp = TcpStream::connect((server, port)).await?;
            tcp.set_nodelay(true)?;
            let Some(tls) = tls else { return Ok(Box::new(tcp) as Box<dyn Stream>) };
            let name = ServerName::try_from(server.to_owned()).map_err(std::io::Error::other)?;
            std::io::Result::Ok(Box::new(TlsConnector::from(tls).connect(name, tcp).await?))
        };
        let stream = timeout(TIME_TO_CONNECT, connect).await.unwrap_or_else(|late| Err(late.into()));
        let stream = stream.map_err(|cause| {
            let is_untrusted = cause.get_ref().and_then(|inner| inner.downcast_ref());
            let is_untrusted = matches!(is_untrusted, Some(rustls::Error::InvalidCertificate(_)));
            let fix = if is_untrusted { "; to trust it, put it or its authority's in `ca_file`" } else { "" };
            Failure::Passing(format!("cannot connect to {server}:{port}: {}{fix}", root_cause(&cause)))
        })?;
        Ok(Self(FramedRead::new(
            stream,
            AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), LONGEST_LINE),
        )))
    }

    /// The next line that is a message.
    pub async fn receive(&mut self) -> Result<Line, Failure> {
        loop {
            let line =
                self.0.next().await.ok_or_else(|| Failure::Passing("the server closed the connection".into()))?;
            let line = line.map_err(|cause| Failure::passing("the connection broke", &cause))?;
            if let Some(line) = Line::parse(dicegate_encoding::decode(&line).trim_end_matches('\r')) {
                return Ok(line);
            }
        }
    }

    pub async fn send(&mut self, commands: impl IntoIterator<Item = Command>) -> Result<(), Failure> {
        let text: String = commands.into_iter().map(encode).collect();
        self.write(&text).await
    }

    pub async fn write(&mut self, text: &str) -> Result<(), Failure> {
        if text.is_empty() {
            return Ok(());
        }
        let stream = self.0.get_mut();
        let write = async {
            stream.write_all(text.as_bytes()).await?;
            stream.flush().await
        };
        let written = timeout(TIME_TO_WRITE, write).await.unwrap_or_else(|late| Err(late.into()));
        written.map_err(|cause| Failure::passing("the connection broke", &cause))
    }

    /// Says goodbye and lets the server hang up, since closing first can lose the last lines.
    pub async fn quit(&mut self, reason: &str) -> Result<(), Failure> {
        self.send([Command::QUIT(Some(reason.into()))]).await?;
        let _ = timeout(TIME_TO_HANG_UP, async { while self.receive().await.is_ok() {} }).await;
        Ok(())
    }
}

/// A command as it is written, with its line's end.
pub(super) fn encode(command: Command) -> String {
    Message::from(command).to_string()
}
