//! The one rule by which players share the bot: a player has one costly command under way at a time.
//!
//! Whatever may cost more than a plain roll [takes](take) its player's turn first: a thread for long work, a change
//! to the store, the fetching of a file. The command keeps the turn to its end. So in any queue for such things, a
//! player finds at most one job of each other player.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use dicegate_adapters::PlayerId;
use tokio::sync::{Mutex as AsyncMutex, OwnedSemaphorePermit, Semaphore};

tokio::task_local! {
    static COMMAND: Arc<Command>;
}

/// The turns of the players who have a message under way.
#[derive(Default)]
pub struct Turns(Mutex<HashMap<PlayerId, Weak<Semaphore>>>);

/// One message's claim on its player's turn.
pub struct Claim(Arc<Semaphore>);

struct Command {
    claim: Claim,
    held: AsyncMutex<Option<OwnedSemaphorePermit>>,
    step_aside: Box<dyn Fn() + Send + Sync>,
}

impl Turns {
    pub fn claim(&self, player: &PlayerId) -> Claim {
        let mut turns = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(turn) = turns.get(player).and_then(Weak::upgrade) {
            return Claim(turn);
        }
        if turns.len() == turns.capacity() {
            turns.retain(|_, turn| turn.strong_count() > 0);
            let left = turns.len();
            turns.reserve(left);
        }
        let turn = Arc::new(Semaphore::new(1));
        turns.insert(player.clone(), Arc::downgrade(&turn));
        Claim(turn)
    }
}

impl Claim {
    /// How many of the player's messages wait or run, with this one.
    pub fn under_way(&self) -> usize {
        Arc::strong_count(&self.0)
    }

    /// Runs a command on its player's account. `step_aside` lets those go on who wait behind it.
    pub async fn run<T>(self, step_aside: impl Fn() + Send + Sync + 'static, command: impl Future<Output = T>) -> T {
        let state = Command { claim: self, held: AsyncMutex::new(None), step_aside: Box::new(step_aside) };
        COMMAND.scope(Arc::new(state), command).await
    }
}

/// Waits for the player's other costly commands, unless this one has the turn. The operator's work needs none.
pub async fn take() {
    let Ok(command) = COMMAND.try_with(Arc::clone) else { return };
    let mut held = command.held.lock().await;
    if held.is_none() {
        let turn = || Arc::clone(&command.claim.0);
        *held = turn().try_acquire_owned().ok();
        if held.is_none() {
            (command.step_aside)();
            *held = turn().acquire_owned().await.ok();
        }
    }
}

/// Ends the turn before the command, of which nothing costly is left.
pub fn give_back() {
    let _ = COMMAND.try_with(|command| command.held.try_lock().map(|mut held| drop(held.take())));
}

/// Lets the other players of the channel go on, before a wait whose outcome they do not need.
pub fn step_aside() {
    let _ = COMMAND.try_with(|command| (command.step_aside)());
}

#[cfg(test)]
mod tests {
    use std::future::pending;
    use std::sync::atomic::{AtomicBool, Ordering};

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_second_costly_command_steps_aside_and_waits_and_another_players_does_not() {
        static STEPPED_ASIDE: AtomicBool = AtomicBool::new(false);
        let turns = Turns::default();
        let claim = |name: &str| turns.claim(&PlayerId::stored(name.into()));
        let note = || STEPPED_ASIDE.store(true, Ordering::Relaxed);
        let mut first = Box::pin(claim("ann").run(note, take().then(|()| take()).then(|()| pending::<()>())));
        assert!((&mut first).now_or_never().is_none());
        assert!(claim("tam").run(note, take()).now_or_never().is_some() && !STEPPED_ASIDE.load(Ordering::Relaxed));

        let mut second = Box::pin(claim("ann").run(note, take()));
        assert!((&mut second).now_or_never().is_none() && STEPPED_ASIDE.load(Ordering::Relaxed));
        drop(first);
        second.await;
        assert_eq!(claim("ann").under_way(), 1);
    }
}
