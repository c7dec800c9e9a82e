//! What an operator watches: the metrics, `/healthz` and `/readyz`. No label holds a player, a
//! channel or a roll.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::http::{StatusCode, header};
use axum::routing::get;
use dicegate_adapters::Platform;
use dicegate_engine::Dialect;
use metrics::{Counter, counter, describe_counter, describe_gauge, describe_histogram, gauge, histogram};
use metrics_exporter_prometheus::PrometheusBuilder;
use tokio::net::TcpListener;

use super::Adapters;

const ROLLS: &str = "dicegate_rolls_total";
const DURATION: &str = "dicegate_command_duration_seconds";
const CONNECTED: &str = "dicegate_adapter_connected";

const SECONDS: &[f64] =
    &[0.000_1, 0.000_25, 0.000_5, 0.001, 0.002_5, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];
/// The exporter keeps every sample until it is scraped or tidied.
const TIDY_EVERY: Duration = Duration::from_secs(5);

pub fn rolled(platform: Platform, dialect: Dialect) {
    rolls(platform, dialect).increment(1);
}

pub fn command_took(time: Duration) {
    histogram!(DURATION).record(time);
}

fn rolls(platform: Platform, dialect: Dialect) -> Counter {
    counter!(ROLLS, "platform" => platform.name(), "dialect" => dialect.name())
}

/// Whether each adapter is connected.
pub struct Monitor(Vec<Connection>);

struct Connection {
    platform: Platform,
    name: String,
    connected: AtomicBool,
}

impl Monitor {
    pub async fn start(address: Option<SocketAddr>, adapters: &Adapters) -> anyhow::Result<Arc<Self>> {
        let connections = adapters.iter().map(|adapter| Connection {
            platform: adapter.platform(),
            name: adapter.name().to_owned(),
            connected: AtomicBool::new(false),
        });
        let monitor = Arc::new(Self(connections.collect()));
        if let Some(address) = address {
            Arc::clone(&monitor).serve(address).await?;
        }
        Ok(monitor)
    }

    /// `adapter` is a place in the list that the monitor started with.
    pub fn set_connected(&self, adapter: usize, now: bool) {
        let Some(connection) = self.0.get(adapter) else { return };
        connection.publish(now);
        if !connection.connected.swap(now, Ordering::Relaxed) && now && connection.platform != Platform::Console {
            tracing::info!(platform = connection.platform.name(), name = connection.name, "connected");
        }
    }

    async fn serve(self: Arc<Self>, address: SocketAddr) -> anyhow::Result<()> {
        let listener = TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address}; change `metrics.listen`"))?;
        let exporter = PrometheusBuilder::new().set_buckets(SECONDS)?.install_recorder()?;
        self.declare_metrics();
        tracing::info!("serving metrics on http://{}/metrics", listener.local_addr()?);

        let tidied = exporter.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(TIDY_EVERY).await;
                tidied.run_upkeep();
            }
        });
        let text_format = [(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")];
        let routes = Router::new()
            .route("/metrics", get(async move || (text_format, exporter.render())))
            .route("/healthz", get(async || "ok\n"))
            .route("/readyz", get(async move || self.readiness()));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(())
    }

    /// Every series starts at 0, so that a rate sees its first step.
    fn declare_metrics(&self) {
        describe_counter!(ROLLS, "Roll commands that gave a result, by the dialect that read them.");
        describe_histogram!(
            DURATION,
            "Time from hearing a command to having its reply ready, with its wait in the channel's queue."
        );
        describe_gauge!(CONNECTED, "1 while the adapter can hear and answer, else 0.");
        let _ = histogram!(DURATION);
        for connection in &self.0 {
            connection.publish(false);
            Dialect::all().for_each(|dialect| rolls(connection.platform, dialect).increment(0));
        }
    }

    /// Ready when every platform is connected. The console, whose input may end, does not count.
    fn readiness(&self) -> (StatusCode, String) {
        let (mut status, mut text) = (StatusCode::OK, String::new());
        for Connection { platform, name, connected } in self.0.iter().filter(|each| each.platform != Platform::Console)
        {
            let connected = connected.load(Ordering::Relaxed);
            text.push_str(&format!(
                "{} {name}: {}\n",
                platform.name(),
                if connected { "connected" } else { "not connected" }
            ));
            status = if connected { status } else { StatusCode::SERVICE_UNAVAILABLE };
        }
        (status, if text.is_empty() { "ok\n".into() } else { text })
    }
}

impl Connection {
    fn publish(&self, connected: bool) {
        gauge!(CONNECTED, "platform" => self.platform.name(), "name" => self.name.clone()).set(u8::from(connected));
    }
}
