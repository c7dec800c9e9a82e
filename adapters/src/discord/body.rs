//! The body of a request: JSON, or a form of JSON and one file.

use reqwest::RequestBuilder;
use reqwest::header::CONTENT_TYPE;
use reqwest::multipart::{Form, Part};
use serde_json::Value;

use crate::File;

const JSON: &str = "application/json";

pub(super) struct Body {
    json: String,
    pub file: Option<File>,
}

impl Body {
    pub fn json(json: &Value) -> Self {
        Self { json: json.to_string(), file: None }
    }

    pub fn form(json: &Value, file: &File) -> Self {
        Self { file: Some(file.clone()), ..Self::json(json) }
    }

    /// A form can be sent only once, so it is built for each try.
    pub fn add_to(&self, request: RequestBuilder) -> reqwest::Result<RequestBuilder> {
        let Some(file) = &self.file else { return Ok(request.header(CONTENT_TYPE, JSON).body(self.json.clone())) };
        let name = file_name(file);
        let kind = match name.rsplit('.').next() {
            Some("png") => "image/png",
            Some("json") => JSON,
            Some("csv") => "text/csv",
            _ => "text/plain",
        };
        let json = Part::text(self.json.clone()).mime_str(JSON)?;
        let file = Part::bytes(file.bytes.clone()).file_name(name).mime_str(kind)?;
        Ok(request.multipart(Form::new().percent_encode_noop().part("payload_json", json).part("files[0]", file)))
    }
}

/// The file's name, with nothing in it that could end a header.
pub(super) fn file_name(file: &File) -> String {
    file.name.replace(|c: char| !c.is_alphanumeric() && !"-.".contains(c), "_")
}
