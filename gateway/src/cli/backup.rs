//! `dicegate backup` and `dicegate restore`.
//!
//! A backup is a SQLite store with one more table, of each Matrix account's recovery key. A
//! device's own keys are left out: an old copy of them cannot be used again without breaking its
//! sessions, so a restored bot makes a new device and signs it with that key.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Data;
use crate::store::{Location, Store, private};

pub async fn back_up(data: &Data, file: &Path) -> anyhow::Result<()> {
    let mut keys = Vec::new();
    for (name, path) in key_files(data) {
        match std::fs::read_to_string(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            read => keys.push((name.clone(), read.with_context(|| format!("cannot read {}", path.display()))?)),
        }
    }
    data.store
        .back_up(file, &keys)
        .await
        .with_context(|| format!("cannot back up the store, {}", data.store.location()))?;
    let secrets =
        if keys.is_empty() { "" } else { " It holds Matrix's recovery keys, so keep it as you keep a password." };
    Ok(writeln!(io::stdout(), "Copied {} to {}.{secrets}", data.store.location(), file.display())?)
}

pub async fn restore(data: &Data, file: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(file.is_file(), "{} is not a file; name a backup, or a SQLite store", file.display());
    // An older store is upgraded when it is opened, and the file must stay as it is.
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join("copy.db");
    let unreadable = || format!("cannot read {}", file.display());
    Store::new(Location::Sqlite(file.into())).back_up(&copy, &[]).await.with_context(unreadable)?;
    let source = Store::new(Location::Sqlite(copy));
    let keys = source.backed_up_keys().await.with_context(unreadable)?;
    let copied = source.copy_into(&data.store).await.context("nothing was restored")?;
    writeln!(
        io::stdout(),
        "Copied {} documents and {} rolls into {}.",
        copied.documents,
        copied.rolls,
        data.store.location()
    )?;
    for (name, key) in keys {
        match key_files(data).find(|(known, _)| **known == name) {
            Some((_, path)) if !path.exists() => {
                write_key(&path, &key).with_context(|| format!("cannot write {}", path.display()))?
            }
            Some(_) => {}
            None => writeln!(
                io::stdout(),
                "The settings have no [matrix.{name}], so its recovery key was left in the backup."
            )?,
        }
    }
    data.store.settle().await;
    Ok(())
}

fn key_files(data: &Data) -> impl Iterator<Item = (&String, PathBuf)> {
    let folder = data.settings.state_dir.clone().unwrap_or_default().join("matrix");
    data.settings.matrix.keys().map(move |name| (name, folder.join(name).join("recovery-key")))
}

fn write_key(path: &Path, key: &str) -> io::Result<()> {
    let mut file = private::draft_of(path)?;
    file.write_all(key.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
