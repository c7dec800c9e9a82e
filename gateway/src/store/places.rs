//! What each place takes of the store, for the operator.

use dicegate_adapters::Place;
use sqlx::AssertSqlSafe;

use super::forgetting::TABLES;
use super::quota::BYTES_A_DOCUMENT;
use super::{Result, Store};

pub struct Usage {
    pub place: Place,
    /// As they count toward `limits.place_bytes`.
    pub bytes: i64,
    pub rolls: i64,
    /// Its last roll or change that is still on record, in microseconds since 1970.
    pub last_use: Option<i64>,
}

impl Store {
    /// The largest first.
    pub async fn usage(&self) -> Result<Vec<Usage>> {
        let sql = format!(
            "SELECT place, CAST(SUM(bytes) AS BIGINT), CAST(SUM(rolls) AS BIGINT), CAST(MAX(at) AS BIGINT) FROM ( \
                 SELECT place, SUM(OCTET_LENGTH(json) + {BYTES_A_DOCUMENT}) AS bytes, 0 AS rolls, 0 AS at \
                 FROM documents WHERE place <> '' GROUP BY place \
                 UNION ALL SELECT place, 0, COUNT(*), MAX(at) FROM rolls GROUP BY place \
                 UNION ALL SELECT place, 0, 0, MAX(at) FROM journal GROUP BY place \
             ) AS parts GROUP BY place ORDER BY 2 DESC, 3 DESC, 1"
        );
        let rows: Vec<(String, i64, i64, i64)> =
            sqlx::query_as(AssertSqlSafe(sql)).fetch_all(self.open().await?).await?;
        let usage = |(place, bytes, rolls, at)| Usage {
            place: Place::stored(place),
            bytes,
            rolls,
            last_use: (at > 0).then_some(at),
        };
        Ok(rows.into_iter().map(usage).collect())
    }

    /// A place and, of a Discord server, its channels, as far as anything is stored there.
    pub async fn places_within(&self, outer: &Place) -> Result<Vec<Place>> {
        let all = TABLES.map(|table| format!("SELECT place FROM {table}")).join(" UNION ");
        let all: Vec<String> = sqlx::query_scalar(AssertSqlSafe(all)).fetch_all(self.open().await?).await?;
        Ok(all.into_iter().map(Place::stored).filter(|place| place == outer || place.home() == *outer).collect())
    }
}
