//! The connection: TCP, perhaps TLS, and lines.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use irc::proto::{Command, Message};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::line::Line;
use crate::Failure;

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
        let stream = stream.map_err(|cause| Failure::passing(&format!("cannot connect to {server}:{port}"), &cause))?;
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
        let text: String = commands.into_iter().map(|command| Message::from(command).to_string()).collect();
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

/// TLS that trusts the system's authorities and those in `ca_file`, and shows the bot's certificate.
pub(super) fn tls(network: &str, settings: &dicegate_config::Irc) -> Result<Arc<rustls::ClientConfig>, Failure> {
    let extra = settings.ca_file.as_deref().map(|path| certificates(network, "ca_file", path)).transpose()?;
    let build = |provider: Arc<_>| {
        let verifier =
            rustls_platform_verifier::Verifier::new_with_extra_roots(extra.unwrap_or_default(), Arc::clone(&provider))?;
        let builder = rustls::ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
        // rustls calls any verifier but its own dangerous; this one is the system's.
        Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)))
    };
    let builder = build(crate::crypto_provider()).map_err(|cause: rustls::Error| {
        Failure::Lasting(format!("`irc.{network}` cannot use TLS: {cause}; install the system's CA certificates"))
    })?;
    let Some(path) = &settings.certificate_file else { return Ok(Arc::new(builder.with_no_client_auth())) };
    let chain = certificates(network, "certificate_file", path)?;
    let (setting, path) =
        settings.certificate_key_file.as_ref().map_or(("certificate_file", path), |own| ("certificate_key_file", own));
    // The parser's own words may quote a line of the key.
    let key = PrivateKeyDer::from_pem_file(path).map_err(|_| {
        fault(network, setting, path, "gives no private key; it must be readable, in PEM, and have no passphrase")
    })?;
    let config = builder.with_client_auth_cert(chain, key);
    config
        .map(Arc::new)
        .map_err(|cause| fault(network, setting, path, &format!("does not suit the certificate: {cause}")))
}

fn certificates(network: &str, setting: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>, Failure> {
    let text =
        std::fs::read(path).map_err(|cause| fault(network, setting, path, &format!("cannot be read: {cause}")))?;
    let found = CertificateDer::pem_slice_iter(&text).collect::<Result<Vec<_>, _>>().ok();
    found
        .filter(|found| !found.is_empty())
        .ok_or_else(|| fault(network, setting, path, "holds no certificate; it must be in PEM"))
}

fn fault(network: &str, setting: &str, path: &Path, cause: &str) -> Failure {
    Failure::Lasting(format!("`irc.{network}.{setting}` ({}) {cause}", path.display()))
}
