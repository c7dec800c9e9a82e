//! One channel's messages are handled in order, and channels do not wait for each other.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dicegate_adapters::Place;
use futures_util::FutureExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::task::TaskTracker;

use crate::monitor;

/// The most commands that wait in one channel, and in all. Any more are shed.
const MOST_IN_A_LANE: usize = 1_000;
const MOST_IN_ALL: usize = 20_000;

/// A lane waits this long for a slow job, and then goes on without it.
const WAIT_FOR_SLOW: Duration = Duration::from_millis(250);
const MOST_SLOW_AT_ONCE: usize = 16;

type Job = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Which lane a message waits in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LaneId {
    pub place: Place,
    /// A channel has a second lane for what the platform answers apart from the channel's rate limit.
    pub is_express: bool,
}

impl From<Place> for LaneId {
    fn from(place: Place) -> Self {
        Self { place, is_express: false }
    }
}

/// A channel has a lane, and a task that empties it, only while it has work.
pub struct Lanes {
    waiting: Mutex<Waiting>,
    tasks: TaskTracker,
    slow: Arc<Semaphore>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self { waiting: Mutex::default(), tasks: TaskTracker::new(), slow: Arc::new(Semaphore::new(MOST_SLOW_AT_ONCE)) }
    }
}

/// Leave for one job to go on beside its lane.
pub struct SlowJob {
    permit: OwnedSemaphorePermit,
    tasks: TaskTracker,
}

impl SlowJob {
    pub async fn run(self, job: impl Future<Output = ()> + Send + 'static) {
        let permit = self.permit;
        let _ = tokio::time::timeout(WAIT_FOR_SLOW, self.tasks.spawn(job.map(move |()| drop(permit)))).await;
    }
}

#[derive(Default)]
struct Waiting {
    lanes: HashMap<LaneId, Lane>,
    jobs: usize,
}

#[derive(Default)]
struct Lane {
    jobs: VecDeque<Job>,
    has_shed: bool,
}

impl Lanes {
    /// Tells whether the job was taken.
    pub fn queue(self: &Arc<Self>, id: LaneId, job: impl Future<Output = ()> + Send + 'static) -> bool {
        if self.tasks.is_closed() {
            return false;
        }
        let waiting = &mut *self.lock();
        match waiting.lanes.entry(id) {
            Entry::Vacant(idle) => {
                self.tasks.spawn(Arc::clone(self).empty(idle.key().clone(), Box::pin(job)));
                idle.insert(Lane::default());
            }
            Entry::Occupied(mut busy) if busy.get().jobs.len() < MOST_IN_A_LANE && waiting.jobs < MOST_IN_ALL => {
                busy.get_mut().jobs.push_back(Box::pin(job));
                waiting.jobs += 1;
                monitor::queued(waiting.jobs);
            }
            Entry::Occupied(mut full) => {
                if !std::mem::replace(&mut full.get_mut().has_shed, true) {
                    tracing::warn!(place = %full.key().place, "commands come faster than they can be answered; shedding some");
                }
                return false;
            }
        }
        true
    }

    /// It is none while too many are under way.
    pub fn slow_job(&self) -> Option<SlowJob> {
        Some(SlowJob { permit: Arc::clone(&self.slow).try_acquire_owned().ok()?, tasks: self.tasks.clone() })
    }

    pub fn waiting(&self) -> usize {
        self.lock().jobs
    }

    /// Takes no more jobs, and waits for those that were queued.
    pub async fn finish(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }

    async fn empty(self: Arc<Self>, id: LaneId, first: Job) {
        let mut next = Some(first);
        while let Some(job) = next {
            if AssertUnwindSafe(job).catch_unwind().await.is_err() {
                tracing::error!(place = %id.place, "a reply was lost to a panic");
            }
            tokio::task::coop::consume_budget().await;
            next = self.take(&id);
        }
    }

    /// The lane's next job. A lane that has none is closed.
    fn take(&self, id: &LaneId) -> Option<Job> {
        let mut waiting = self.lock();
        let job = waiting.lanes.get_mut(id)?.jobs.pop_front();
        match job {
            Some(_) => {
                waiting.jobs -= 1;
                monitor::queued(waiting.jobs);
            }
            None => drop(waiting.lanes.remove(id)),
        }
        job
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::{mpsc, oneshot};

    use super::*;

    #[tokio::test]
    async fn a_stalled_channel_keeps_its_order_sheds_its_excess_and_holds_up_no_other() {
        let lanes = Arc::<Lanes>::default();
        let (done, mut order) = mpsc::unbounded_channel();
        let (release, stall) = oneshot::channel();
        let queue = |place: &str, number: usize| {
            let done = done.clone();
            lanes.queue(Place::stored(place.into()).into(), async move { done.send(number).unwrap() })
        };
        lanes.queue(Place::stored("stalled".into()).into(), async { stall.await.unwrap() });
        assert_eq!((1..=MOST_IN_A_LANE + 5).filter(|number| !queue("stalled", *number)).count(), 5);
        lanes.queue(Place::stored("quiet".into()).into(), async { panic!("this costs one job") });
        queue("quiet", 0);
        assert_eq!(order.recv().await, Some(0));

        release.send(()).unwrap();
        lanes.finish().await;
        let rest: Vec<_> = std::iter::from_fn(|| order.try_recv().ok()).collect();
        assert_eq!(rest, (1..=MOST_IN_A_LANE).collect::<Vec<_>>());
        assert!(lanes.lock().lanes.is_empty());
    }
}
