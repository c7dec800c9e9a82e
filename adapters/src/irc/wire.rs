//! The connection: TCP, perhaps TLS, and lines.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use irc::proto::{Command, Message};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use crate::Failure;

const TIME_TO_CONNECT: Duration = Duration::from_secs(20);
const TIME_TO_WRITE: Duration = Duration::from_secs(30);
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
        let stream = stream.map_err(|cause| Failure::passing(&format!("cannot connect to {server}:{port}"), &cause))?;
        Ok(Self(FramedRead::new(
            stream,
            AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), LONGEST_LINE),
        )))
    }

    /// The next line that is a message.
    pub async fn receive(&mut self) -> Result<Message, Failure> {
        loop {
            let line =
                self.0.next().await.ok_or_else(|| Failure::Passing("the server closed the connection".into()))?;
            let line = line.map_err(|cause| Failure::passing("the connection broke", &cause))?;
            if let Ok(message) = crate::decode(&line).trim_end_matches('\r').parse() {
                return Ok(message);
            }
        }
    }

    pub async fn send(&mut self, commands: impl IntoIterator<Item = Command>) -> Result<(), Failure> {
        let text: String = commands.into_iter().map(|command| Message::from(command).to_string()).collect();
        let stream = self.0.get_mut();
        let write = async {
            stream.write_all(text.as_bytes()).await?;
            stream.flush().await
        };
        let written = timeout(TIME_TO_WRITE, write).await.unwrap_or_else(|late| Err(late.into()));
        written.map_err(|cause| Failure::passing("the connection broke", &cause))
    }
}

/// TLS that trusts the system's authorities, and those in `ca_file`.
pub(super) fn tls(network: &str, ca_file: Option<&Path>) -> Result<Arc<rustls::ClientConfig>, Failure> {
    let mut extra = Vec::new();
    if let Some(path) = ca_file {
        let fault = |cause: String| Failure::Lasting(format!("`irc.{network}.ca_file` ({}) {cause}", path.display()));
        let certificates = CertificateDer::pem_file_iter(path).and_then(Iterator::collect);
        extra = certificates.map_err(|cause| fault(format!("cannot be read: {cause}")))?;
        if extra.is_empty() {
            return Err(fault("holds no certificate; it must be in PEM".into()));
        }
    }
    let build = |provider: Arc<_>| {
        let verifier = rustls_platform_verifier::Verifier::new_with_extra_roots(extra, Arc::clone(&provider))?;
        let builder = rustls::ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
        // rustls calls any verifier but its own dangerous; this one is the system's.
        Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth())
    };
    build(crate::crypto_provider()).map(Arc::new).map_err(|cause: rustls::Error| {
        Failure::Lasting(format!("`irc.{network}` cannot use TLS: {cause}; install the system's CA certificates"))
    })
}
