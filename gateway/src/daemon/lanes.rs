//! One channel's messages are handled in order, and channels do not wait for each other.
//!
//! No player holds a lane for long. A job that [steps aside](Pass::step_aside) holds up only its player's later
//! ones, and a player who has had a few jobs while the lane was busy takes turns with the others.

use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dicegate_adapters::{Place, PlayerId};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, poll_immediate};
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use crate::monitor;

/// The most commands that wait in one channel, and in all. Any more are shed.
const MOST_IN_A_LANE: usize = 1_000;
const MOST_IN_ALL: usize = 20_000;
/// A lane waits this long for a job whose outcome the next may need, and then goes on without it.
const PATIENCE: Duration = Duration::from_millis(500);
/// So many of a player's jobs keep their place in a busy lane.
const BURST: u32 = 3;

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
#[derive(Default)]
pub struct Lanes {
    state: Mutex<State>,
    tasks: TaskTracker,
}

/// A running job's hold on its lane.
#[derive(Clone)]
pub struct Pass {
    lanes: Arc<Lanes>,
    id: LaneId,
    number: u64,
}

struct Job {
    /// It is none for the bot's own work.
    player: Option<PlayerId>,
    start: Box<dyn FnOnce(Pass) -> BoxFuture<'static, ()> + Send>,
}

#[derive(Default)]
struct State {
    lanes: HashMap<LaneId, Lane>,
    waiting: usize,
    /// Counts the jobs that have started, and so numbers them.
    started: u64,
    ended: u64,
}

#[derive(Default)]
struct Lane {
    jobs: VecDeque<Job>,
    /// The number of the job that the lane waits for.
    current: Option<u64>,
    /// The number and the player of each job that runs.
    running: Vec<(u64, Option<PlayerId>)>,
    /// How many jobs each player has had while others waited, and the number of their last.
    served: HashMap<Option<PlayerId>, (u32, u64)>,
}

impl Lanes {
    /// Tells whether the job was taken. Its future is made when its turn comes, so that it takes little room until then.
    pub fn queue<F>(
        self: &Arc<Self>,
        id: LaneId,
        player: Option<PlayerId>,
        job: impl FnOnce(Pass) -> F + Send + 'static,
    ) -> bool
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let state = &mut *self.lock();
        let is_full = |lane: &Lane| lane.jobs.len() >= MOST_IN_A_LANE || state.waiting >= MOST_IN_ALL;
        if self.tasks.is_closed() || state.lanes.get(&id).is_some_and(is_full) {
            return false;
        }
        let job = Job { player, start: Box::new(|pass| job(pass).boxed()) };
        state.lanes.entry(id.clone()).or_default().jobs.push_back(job);
        state.waiting += 1;
        self.go_on(state, id);
        true
    }

    /// How many jobs have ended so far.
    pub fn progress(&self) -> u64 {
        self.lock().ended
    }

    /// Takes no more jobs, and waits for those that were queued.
    pub async fn finish(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }

    /// Starts a task for the lane, if that waits for no job and has one that may start.
    fn go_on(self: &Arc<Self>, state: &mut State, id: LaneId) {
        if let Some(first) = state.take(&id) {
            self.tasks.spawn(Arc::clone(self).empty(id, first));
        }
    }

    async fn empty(self: Arc<Self>, id: LaneId, first: (u64, Job)) {
        let mut next = Some(first);
        while let Some((number, job)) = next {
            let pass = Pass { lanes: Arc::clone(&self), id: id.clone(), number };
            if AssertUnwindSafe((job.start)(pass)).catch_unwind().await.is_err() {
                tracing::error!(place = %id.place, "a reply was lost to a panic");
            }
            tokio::task::coop::consume_budget().await;
            next = self.lock().end(&id, number);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pass {
    /// Lets the lane go on with the jobs of other players.
    pub fn step_aside(&self) {
        let state = &mut *self.lanes.lock();
        if state.lanes.get_mut(&self.id).and_then(|lane| lane.current.take_if(|it| *it == self.number)).is_some() {
            self.lanes.go_on(state, self.id.clone());
        }
    }

    /// Steps aside if `work` takes long. The clock is a task of its own, since long work blocks this one.
    pub async fn unless_slow<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        if let Some(done) = poll_immediate(&mut work).await {
            return done;
        }
        let pass = self.clone();
        let _clock =
            AbortOnDropHandle::new(tokio::spawn(tokio::time::sleep(PATIENCE).map(move |()| pass.step_aside())));
        work.await
    }
}

impl State {
    /// Notes a job's end, and gives the lane's next. A lane that has no work is closed.
    fn end(&mut self, id: &LaneId, number: u64) -> Option<(u64, Job)> {
        self.ended += 1;
        let lane = self.lanes.get_mut(id)?;
        lane.current.take_if(|current| *current == number);
        lane.running.retain(|(running, _)| *running != number);
        if lane.running.is_empty() && lane.jobs.is_empty() {
            self.lanes.remove(id);
        }
        self.take(id)
    }

    fn take(&mut self, id: &LaneId) -> Option<(u64, Job)> {
        let job = self.lanes.get_mut(id)?.take(self.started);
        self.started += u64::from(job.is_some());
        self.waiting -= usize::from(job.is_some());
        monitor::queued(self.waiting);
        job.map(|job| (self.started - 1, job))
    }
}

impl Lane {
    /// The next job, which starts under this number.
    fn take(&mut self, number: u64) -> Option<Job> {
        if self.current.is_some() {
            return None;
        }
        let is_free = |(_, job): &(usize, &Job)| self.running.iter().all(|(_, player)| *player != job.player);
        let last_turn = |(_, job): &(usize, &Job)| {
            self.served.get(&job.player).filter(|(count, _)| *count >= BURST).map(|(_, last)| *last)
        };
        let free = || self.jobs.iter().enumerate().filter(is_free);
        let (index, _) = free().find(|job| last_turn(job).is_none()).or_else(|| free().min_by_key(last_turn))?;
        let job = self.jobs.remove(index)?;
        if self.jobs.is_empty() || self.served.len() >= MOST_IN_A_LANE {
            self.served.clear();
        } else {
            let (count, last) = self.served.entry(job.player.clone()).or_default();
            (*count, *last) = (count.saturating_add(1), number);
        }
        self.current = Some(number);
        self.running.push((number, job.player.clone()));
        Some(job)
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
            lanes.queue(Place::stored(place.into()).into(), None, async move |_| done.send(number).unwrap())
        };
        lanes.queue(Place::stored("stalled".into()).into(), None, async |_| stall.await.unwrap());
        assert_eq!((1..=MOST_IN_A_LANE + 5).filter(|number| !queue("stalled", *number)).count(), 5);
        lanes.queue(Place::stored("quiet".into()).into(), None, async |_| panic!("this costs one job"));
        queue("quiet", 0);
        assert_eq!(order.recv().await, Some(0));

        release.send(()).unwrap();
        lanes.finish().await;
        let rest: Vec<_> = std::iter::from_fn(|| order.try_recv().ok()).collect();
        assert_eq!(rest, (1..=MOST_IN_A_LANE).collect::<Vec<_>>());
        assert!(lanes.lock().lanes.is_empty());
    }

    /// Each job is named by its player's letter and a number, and takes so many milliseconds.
    async fn order_of(jobs: &[(&'static str, u64)]) -> String {
        let (lanes, order) = (Arc::<Lanes>::default(), Arc::new(Mutex::new(Vec::new())));
        for &(name, time) in jobs {
            let (order, player) = (Arc::clone(&order), PlayerId::stored(name[..1].into()));
            lanes.queue(Place::stored("here".into()).into(), Some(player), move |pass| async move {
                pass.unless_slow(tokio::time::sleep(Duration::from_millis(time))).await;
                order.lock().unwrap().push(name);
            });
        }
        lanes.finish().await;
        assert!(lanes.lock().lanes.is_empty());
        order.lock().unwrap().join(" ")
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_job_holds_up_only_its_player() {
        assert_eq!(order_of(&[("a1", 400), ("b1", 1), ("a2", 1)]).await, "a1 b1 a2");
        assert_eq!(order_of(&[("a1", 2_000), ("a2", 1), ("b1", 1), ("b2", 1)]).await, "b1 b2 a1 a2");
    }

    #[tokio::test(start_paused = true)]
    async fn after_a_burst_a_player_takes_turns() {
        let jobs = ["a1", "a2", "a3", "a4", "a5", "a6", "a7", "b1", "b2", "b3", "b4", "b5"].map(|name| (name, 1));
        assert_eq!(order_of(&jobs).await, "a1 a2 a3 a4 b1 b2 b3 a5 b4 a6 b5 a7");
    }
}
