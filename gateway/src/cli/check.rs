//! `dicegate check`

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use dicegate_config::Sources;
use futures_util::future::join_all;

use super::on_threads;
use crate::daemon::{Fatal, Startup, origin};
use crate::features;
use crate::store::{self, Store};

const TIME_TO_TRY: Duration = Duration::from_secs(60);

pub fn run(sources: &Sources, connect: bool) -> Result<ExitCode, Fatal> {
    let Startup { loaded, location, adapters, .. } = Startup::new(sources).map_err(Fatal::Settings)?;
    let mut out = io::stdout();
    writeln!(out, "The settings in {} are valid.", origin(&loaded))?;
    let mut parts: Vec<_> = adapters
        .iter()
        .map(|each| (format!("{}: {}", each.adapter.platform().name(), each.adapter.name()), None))
        .collect();
    if connect {
        let tried = on_threads(async {
            let platforms = adapters.into_iter().map(|mut each| async move {
                match tokio::time::timeout(TIME_TO_TRY, each.adapter.probe()).await {
                    Ok(tried) => tried.map_err(|failure| failure.to_string()),
                    Err(_) => Err("it does not answer; check its address and port".to_owned()),
                }
            });
            let store = Store::new(location.clone());
            let (mut tried, store) = tokio::join!(join_all(platforms), try_store(&store));
            tried.push(store.map_err(|error| error.to_string()));
            Ok(tried)
        })?;
        parts.push((format!("store: {location}"), None));
        parts.iter_mut().zip(tried).for_each(|((_, result), tried)| *result = Some(tried));
    }
    for (name, tried) in &parts {
        match tried {
            None => writeln!(out, "  {name}")?,
            Some(Ok(remarks)) => writeln!(
                out,
                "  {name}: ok{}",
                remarks.iter().map(|remark| format!("\n    {remark}")).collect::<String>()
            )?,
            Some(Err(cause)) => writeln!(out, "  {name}: FAILED: {cause}")?,
        }
    }
    if parts.len() == usize::from(connect) {
        writeln!(out, "No platform is configured, so dicegate will open the console.")?;
    }
    for variable in &loaded.ignored_variables {
        writeln!(out, "The variable {variable} is not a setting, and is ignored.")?;
    }
    Ok(if parts.iter().any(|(_, tried)| matches!(tried, Some(Err(_)))) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// It gives remarks for the operator.
async fn try_store(store: &Store) -> store::Result<Vec<String>> {
    let is_old = store.probe().await?;
    let is_sound = |kind: &str, json: &str| {
        features::ALL.records().filter(|record| record.kind.name == kind).all(|record| record.can_read(json))
    };
    let damaged: Vec<_> = store.damaged(is_sound).await?.iter().map(ToString::to_string).collect();
    if !damaged.is_empty() {
        return Err(store::Error::Other(damaged.join("\n    ")));
    }
    Ok(is_old.then(|| "the next start will upgrade it".to_owned()).into_iter().collect())
}
