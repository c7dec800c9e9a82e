//! Whom the bot trusts over TLS, and the certificate that it shows.

use std::path::Path;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme};

use crate::Failure;

/// TLS that trusts the system's authorities and those in `ca_file`, and shows the bot's certificate.
pub(super) fn configure(network: &str, settings: &dicegate_config::Irc) -> Result<Arc<rustls::ClientConfig>, Failure> {
    let extra = settings.ca_file.as_deref().map(|path| certificates(network, "ca_file", path)).transpose()?;
    let build = |provider: Arc<_>| {
        let pinned = extra.unwrap_or_default();
        let system = rustls_platform_verifier::Verifier::new_with_extra_roots(pinned.clone(), Arc::clone(&provider))?;
        let builder = rustls::ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
        // rustls calls any verifier but its own dangerous.
        Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(Verifier { system, pinned })))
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

/// The system's verifier, which also takes a server that shows one of the very certificates in `ca_file`. A
/// certificate from `openssl req -x509` is its own authority, and often names no host, so it would fail otherwise.
#[derive(Debug)]
struct Verifier {
    system: rustls_platform_verifier::Verifier,
    pinned: Vec<CertificateDer<'static>>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if self.pinned.iter().any(|pinned| pinned.as_ref() == shown.as_ref()) {
            return Ok(ServerCertVerified::assertion());
        }
        self.system.verify_server_cert(shown, intermediates, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.system.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.system.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.system.supported_verify_schemes()
    }
}
