//! Keeps a second daemon with the same state from running an account too: each roll would get two answers.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::path::PathBuf;

use super::adapters::Prepared;

pub struct Locks {
    state: Option<PathBuf>,
    held: HashMap<String, File>,
}

impl Locks {
    pub fn new(state: Option<PathBuf>) -> Self {
        Self { state, held: HashMap::new() }
    }

    /// Takes those that it lacks, or none. A folder that takes no lock is no reason to stay silent.
    pub fn claim(&mut self, adapters: &[Prepared]) -> Result<(), String> {
        let Some(state) = &self.state else { return Ok(()) };
        let mut taken = Vec::new();
        for account in adapters.iter().flat_map(|each| &each.account) {
            let name = file_name(account);
            if self.held.contains_key(&name) {
                continue;
            }
            let Ok(file) = std::fs::create_dir_all(state).and_then(|()| File::create(state.join(&name))) else {
                continue;
            };
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(format!("another dicegate already runs {account} from {}; stop it first", state.display()));
            }
            taken.push((name, file));
        }
        self.held.extend(taken);
        Ok(())
    }

    pub fn keep_only(&mut self, accounts: &[String]) {
        self.held.retain(|name, _| accounts.iter().any(|account| file_name(account) == *name));
    }
}

fn file_name(account: &str) -> String {
    format!("{}.lock", account.replace(|c: char| !c.is_alphanumeric(), "-"))
}
