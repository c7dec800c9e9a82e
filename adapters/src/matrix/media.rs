//! Files, to and from the homeserver.

use std::io::Read;
use std::time::Duration;

use matrix_sdk::reqwest::Response;
use matrix_sdk::ruma::events::room::message::{
    FileInfo, FileMessageEventContent, ImageMessageEventContent, MessageType,
};
use matrix_sdk::ruma::events::room::{ImageInfo, MediaSource};
use matrix_sdk::ruma::{MxcUri, UInt};
use matrix_sdk::{Client, Room};
use matrix_sdk_crypto::AttachmentDecryptor;

use crate::adapter::root_cause;
use crate::{File, SendError};

const TIME_TO_DOWNLOAD: Duration = Duration::from_secs(60);

/// Uploads a file, encrypted if the room is, and gives the message that shows it.
pub(super) async fn upload(room: &Room, file: &File) -> matrix_sdk::Result<MessageType> {
    let client = room.client();
    let kind = kind(&file.name);
    let source = if room.latest_encryption_state().await?.is_encrypted() {
        MediaSource::Encrypted(Box::new(client.upload_encrypted_file(&mut file.bytes.as_slice()).await?))
    } else {
        MediaSource::Plain(client.media().upload(&kind, file.bytes.clone(), None).await?.content_uri)
    };
    let mimetype = Some(kind.to_string());
    let size = UInt::try_from(file.bytes.len()).ok();
    if kind != mime::IMAGE_PNG {
        let mut info = FileInfo::new();
        info.mimetype = mimetype;
        info.size = size;
        return Ok(MessageType::File(FileMessageEventContent::new(file.name.clone(), source).info(Box::new(info))));
    }
    // A PNG's header has its width and height here. Clients keep room for a picture by them.
    let number = |at: usize| Some(u32::from_be_bytes(*file.bytes.get(at..)?.first_chunk()?).into());
    let mut info = ImageInfo::new();
    info.mimetype = mimetype;
    info.size = size;
    info.width = number(16);
    info.height = number(20);
    Ok(MessageType::Image(ImageMessageEventContent::new(file.name.clone(), source).info(Box::new(info))))
}

/// At most `most_bytes + 1` of a file. The SDK would fetch all of it, whatever size its message claims.
pub(super) async fn download(
    client: &Client,
    file: &FileMessageEventContent,
    most_bytes: u64,
) -> Result<File, SendError> {
    let enough = most_bytes.saturating_add(1);
    let bytes = match &file.source {
        MediaSource::Plain(uri) => fetch(client, uri, enough).await?,
        MediaSource::Encrypted(secret) => {
            let sealed = fetch(client, &secret.url, enough).await?;
            let mut bytes = Vec::new();
            let mut sealed = sealed.as_slice();
            let opened = AttachmentDecryptor::new(&mut sealed, (**secret).clone().into()).map_err(|e| failed(&e))?;
            // The hash is checked at the file's end, which one that is too long does not reach.
            opened.take(enough).read_to_end(&mut bytes).map_err(|error| failed(&error))?;
            bytes
        }
    };
    Ok(File { name: file.filename().to_owned(), bytes })
}

async fn fetch(client: &Client, uri: &MxcUri, enough: u64) -> Result<Vec<u8>, SendError> {
    let mut response = request(client, uri).await?;
    if !response.status().is_success() {
        return Err(SendError(format!("cannot fetch the file: the homeserver answers {}", response.status())));
    }
    let mut bytes = Vec::new();
    let enough = usize::try_from(enough).unwrap_or(usize::MAX);
    while bytes.len() < enough
        && let Some(chunk) = response.chunk().await.map_err(|error| failed(&error.without_url()))?
    {
        bytes.extend_from_slice(&chunk);
    }
    bytes.truncate(enough);
    Ok(bytes)
}

async fn request(client: &Client, uri: &MxcUri) -> Result<Response, SendError> {
    // A server's name may be all dots, which would climb out of the path.
    let parts = uri.parts().ok().filter(|(server, _)| !server.as_str().starts_with('.'));
    let (server, id) = parts.ok_or_else(|| SendError("cannot fetch the file: its address is not valid".into()))?;
    let url = format!(
        "{}/_matrix/client/v1/media/download/{server}/{id}",
        client.homeserver().as_str().trim_end_matches('/')
    );
    let request = client.http_client().get(url).bearer_auth(client.access_token().unwrap_or_default());
    request.timeout(TIME_TO_DOWNLOAD).send().await.map_err(|error| failed(&error.without_url()))
}

fn kind(name: &str) -> mime::Mime {
    match name.rsplit('.').next() {
        Some("png") => mime::IMAGE_PNG,
        Some("json") => mime::APPLICATION_JSON,
        Some("csv") => mime::TEXT_CSV,
        _ => mime::TEXT_PLAIN,
    }
}

fn failed(error: &dyn std::error::Error) -> SendError {
    SendError(format!("cannot fetch the file: {}", root_cause(error)))
}
