//! Encrypts a connection, trusting the usual authorities.

use std::io;
use std::io::{Read, Write};
use std::net::TcpStream;

pub(crate) fn secure(socket: TcpStream, host: &'static str) -> io::Result<impl Read + Write> {
    let roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
    #[allow(deprecated, reason = "`ring` has no post-quantum exchange, which public chat does not need")]
    let provider = rustls::crypto::ring::default_provider();
    let config = rustls::ClientConfig::builder_with_provider(provider.into());
    let config = config.with_safe_default_protocol_versions().map_err(io::Error::other)?;
    let config = config.with_root_certificates(roots).with_no_client_auth();
    let host = host.try_into().expect("it is a host name");
    let tls = rustls::ClientConnection::new(config.into(), host).map_err(io::Error::other)?;
    Ok(rustls::StreamOwned::new(tls, socket))
}
