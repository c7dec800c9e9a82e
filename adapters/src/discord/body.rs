//! The body of a request: JSON, or a form of JSON and one file.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};

use serde_json::Value;

use crate::File;

pub(super) struct Body {
    pub content_type: Cow<'static, str>,
    pub bytes: Vec<u8>,
    pub has_file: bool,
}

impl Body {
    pub fn json(json: &Value) -> Self {
        Self { content_type: "application/json".into(), bytes: json.to_string().into_bytes(), has_file: false }
    }

    pub fn form(json: &Value, file: &File) -> Self {
        // Players write what is in a file, so they must not be able to foresee the boundary.
        let boundary = format!("dicegate-{:016x}", RandomState::new().hash_one(file.bytes.len()));
        let name = file_name(file);
        let kind = match name.rsplit('.').next() {
            Some("png") => "image/png",
            Some("json") => "application/json",
            Some("csv") => "text/csv",
            _ => "text/plain",
        };
        let part = format!("--{boundary}\r\nContent-Disposition: form-data; name=");
        let head = format!(
            "{part}\"payload_json\"\r\nContent-Type: application/json\r\n\r\n{json}\r\n\
             {part}\"files[0]\"; filename=\"{name}\"\r\nContent-Type: {kind}\r\n\r\n"
        );
        Self {
            content_type: format!("multipart/form-data; boundary={boundary}").into(),
            bytes: [head.as_bytes(), &file.bytes, format!("\r\n--{boundary}--\r\n").as_bytes()].concat(),
            has_file: true,
        }
    }
}

/// The file's name, with nothing in it that could end a header.
pub(super) fn file_name(file: &File) -> String {
    file.name.replace(|c: char| !c.is_alphanumeric() && !"-.".contains(c), "_")
}
