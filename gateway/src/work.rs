//! The one way to run work that takes long or much memory, apart from the threads that serve the platforms.
//!
//! The allocator keeps much of what a thread has freed for that thread's later use. On the runtime's
//! threads, which come and go, long jobs would each leave their hundred megabytes in another place.
//! So they run on the same few threads, and always on the first that is free.

use std::cell::Cell;
use std::sync::{Mutex, TryLockError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::task::{block_in_place, yield_now};

use crate::turn;

/// For translations, and for rolls and macros that outgrow a small part of their budget.
pub static ROLLS: Queue<2> = Queue::new("rolls");
/// Odds take a core and up to 256 MB, so they are worked out one at a time.
pub static ODDS: Queue<1> = Queue::new("odds");
/// For reading and writing a whole file, or all of a place's sheets.
pub static FILES: Queue<2> = Queue::new("files");

/// For the macros of a place or a player that is not in the cache.
pub static PROFILES: Queue<2> = Queue::new("profiles");

thread_local! {
static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// Jobs of one kind, which take turns on so many threads.
pub struct Queue<const COUNT: usize> {
    name: &'static str,
    turns: Semaphore,
    /// Each is a pool of one thread, which can borrow from its caller. It starts with its first job.
    each: [Mutex<Option<ThreadPool>>; COUNT],
}

impl<const COUNT: usize> Queue<COUNT> {
    const fn new(name: &'static str) -> Self {
        Self { name, turns: Semaphore::const_new(COUNT), each: [const { Mutex::new(None) }; COUNT] }
    }

    /// Runs a job that changes nothing, and so need not hold up the other players of its channel.
    pub async fn run_aside<T: Send>(&self, job: impl Future<Output = T> + Send) -> T {
        turn::step_aside();
        self.run(job).await
    }

    /// Waits for the player's turn and then for a free thread, which the job has to its end, even while it waits for
    /// the store. A job that another job starts runs where that one is.
    pub async fn run<T: Send>(&self, job: impl Future<Output = T> + Send) -> T {
        if IS_WORKER.get() {
            return job.await;
        }
        turn::take().await;
        // The task is about to block, and its lane must first learn that it is not done at once.
        yield_now().await;
        let _thread = self.turns.acquire().await;
        let runtime = Handle::current();
        let job = Box::pin(job);
        block_in_place(|| {
            let mut free = self.each.iter().find_map(|thread| match thread.try_lock() {
                Err(TryLockError::Poisoned(after_a_panic)) => Some(after_a_panic.into_inner()),
                tried => tried.ok(),
            });
            if let Some(unstarted @ None) = free.as_deref_mut() {
                let name = self.name;
                *unstarted = ThreadPoolBuilder::new()
                    .num_threads(1)
                    .thread_name(|_| name.to_owned())
                    .start_handler(|_| IS_WORKER.set(true))
                    .build()
                    .ok();
            }
            match free.as_deref() {
                Some(Some(thread)) => thread.install(|| runtime.block_on(job)),
                // The system would not start a thread.
                _ => runtime.block_on(job),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Barrier;
    use std::thread::current;

    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn jobs_in_a_row_share_a_thread_and_a_crowd_gets_no_more_than_there_are() {
        static TWO: Queue<2> = Queue::new("two");
        static PAIR: Barrier = Barrier::new(2);
        let first = TWO.run(async { current().id() }).await;
        assert_ne!(first, current().id());
        assert!(tokio::spawn(TWO.run(async { panic!("this costs one job") })).await.is_err());
        for _ in 0..5 {
            assert_eq!(TWO.run(async { current().id() }).await, first);
        }
        static ONE: Queue<1> = Queue::new("one");
        assert_eq!(ONE.run(async { ONE.run(async { 7 }).await }).await, 7);
        let crowd: Vec<_> = (0..8).map(|_| tokio::spawn(TWO.run(async { (PAIR.wait(), current().id()).1 }))).collect();
        let used: HashSet<_> = futures_util::future::try_join_all(crowd).await.unwrap().into_iter().collect();
        assert!(used.len() == 2 && used.contains(&first), "{used:?}");
    }
}
