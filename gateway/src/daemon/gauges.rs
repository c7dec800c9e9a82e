//! Keeps current the gauges that no event sets.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join3;
use tokio::time::sleep;

use crate::command::Services;
use crate::monitor;

const SECOND: Duration = Duration::from_secs(1);

/// Each goes on while another waits for the store.
pub async fn keep_current(services: Arc<Services>) {
    let state = every(SECOND, || async {
        monitor::store_state(!services.store.is_failing(), services.config().quotas.store_bytes);
    });
    let size = every(SECOND, || async {
        if !services.store.is_failing() {
            services.store.size().await.into_iter().for_each(monitor::store_size);
        }
    });
    join3(state, size, every(SECOND * 60, || async { monitor::forget_idle_places() })).await;
}

async fn every<F: Future<Output = ()>>(pause: Duration, act: impl Fn() -> F) {
    loop {
        act().await;
        sleep(pause).await;
    }
}
