//! What an operator watches: `/metrics`, `/healthz` and `/readyz`.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::http::{StatusCode, header};
use axum::routing::get;
use dicegate_adapters::Platform;
use metrics_exporter_prometheus::PrometheusBuilder;
use tokio::net::TcpListener;

use crate::monitor;

const SECONDS: &[f64] =
    &[0.000_1, 0.000_25, 0.000_5, 0.001, 0.002_5, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];
/// The exporter keeps every sample until it is scraped or tidied.
const TIDY_EVERY: Duration = Duration::from_secs(5);

/// Whether each adapter is connected.
#[derive(Default)]
pub struct Connections(Mutex<Vec<Connection>>);

struct Connection {
    platform: Platform,
    name: String,
    is_connected: bool,
    has_connected: bool,
}

impl Connections {
    pub fn add(&self, platform: Platform, name: &str) {
        monitor::declare(platform, name);
        self.lock().push(Connection { platform, name: name.to_owned(), is_connected: false, has_connected: false });
    }

    pub fn remove(&self, platform: Platform, name: &str) {
        monitor::configured(platform, name, false);
        self.lock().retain(|each| (each.platform, each.name.as_str()) != (platform, name));
    }

    pub fn set(&self, platform: Platform, name: &str, now: bool) {
        let mut all = self.lock();
        let Some(connection) = all.iter_mut().find(|each| each.platform == platform && each.name == name) else {
            return;
        };
        if std::mem::replace(&mut connection.is_connected, now) == now {
            return;
        }
        monitor::connected(platform, name, now);
        if now && platform != Platform::Console {
            tracing::info!(platform = platform.name(), name, "connected");
            if std::mem::replace(&mut connection.has_connected, true) {
                monitor::reconnected(platform, name);
            }
        }
    }

    /// Ready when every platform is connected. The console, whose input may end, does not count.
    fn readiness(&self) -> (StatusCode, String) {
        let all = self.lock();
        let platforms = || all.iter().filter(|each| each.platform != Platform::Console);
        let line = |Connection { platform, name, is_connected, .. }: &Connection| {
            format!("{} {name}: {}\n", platform.name(), if *is_connected { "connected" } else { "not connected" })
        };
        let status =
            if platforms().all(|each| each.is_connected) { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
        (
            status,
            Some(platforms().map(line).collect::<String>()).filter(|text| !text.is_empty()).unwrap_or("ok\n".into()),
        )
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes the address and starts to record. What it gives serves the routes, once the adapters are known.
pub async fn bind(address: SocketAddr, connections: Arc<Connections>) -> anyhow::Result<impl Future<Output = ()>> {
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; change `metrics.listen`"))?;
    let exporter = PrometheusBuilder::new().set_buckets(SECONDS)?.install_recorder()?;
    monitor::describe();
    tracing::info!("serving metrics on http://{}/metrics", listener.local_addr()?);

    let tidied = exporter.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(TIDY_EVERY).await;
            tidied.run_upkeep();
        }
    });
    let metrics = async move || {
        monitor::measure_process();
        ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], exporter.render())
    };
    let routes = Router::new()
        .route("/metrics", get(metrics))
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(async move || connections.readiness()));
    Ok(async { drop(axum::serve(listener, routes).await) })
}
