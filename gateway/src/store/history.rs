//! Past rolls.

use dicegate_adapters::{Place, PlayerId};
use futures_util::TryStreamExt;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::faces::FaceCounts;
use super::{Location, MINUTE, ROWS_AT_ONCE, Result, Store, in_time, now};

pub(super) const COLUMNS: &str =
    "place, at, player, name, summary, dice, deviation, d20s, d20_sum, twenties, ones, faces";
pub(super) type Row = (String, i64, String, String, String, i64, i64, i64, i64, i64, i64, String);

#[derive(Clone, Debug)]
pub struct PastRoll {
    pub place: Place,
    /// Microseconds since 1970. No two rolls of a place have the same.
    pub at: i64,
    pub player: PlayerId,
    pub name: String,
    pub summary: String,
    pub luck: Luck,
    /// As [`FaceCounts`] display.
    pub faces: String,
}

/// How some dice fell, before any was dropped or rerolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub dice: i64,
    /// The sum, in millionths, of how many standard deviations each die fell above its mean.
    pub deviation: i64,
    pub d20s: i64,
    pub d20_sum: i64,
    pub twenties: i64,
    pub ones: i64,
}

/// One player's rolls in a place, taken together.
pub struct PlayerLuck {
    pub player: PlayerId,
    pub name: String,
    pub rolls: i64,
    pub luck: Luck,
}

impl Store {
    pub async fn count_rolls(&self, place: &Place) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM rolls WHERE place = $1").bind(place.as_str());
        in_time(query.fetch_one(self.open().await?)).await
    }

    /// The last rolls of a place, or of one player there, the latest first. Those dated ahead by a wrong clock are left out.
    pub async fn last_rolls(&self, place: &Place, player: Option<&PlayerId>, most: u32) -> Result<Vec<PastRoll>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM rolls WHERE place = $1 AND $2 IN (player, '') AND at < $3 ORDER BY at DESC LIMIT $4"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(place.as_str()).bind(player.map_or("", PlayerId::as_str));
        let query = query.bind(now() + 5 * MINUTE).bind(i64::from(most));
        Ok(in_time(query.fetch_all(self.open().await?)).await?.into_iter().map(from_row).collect())
    }

    /// How often each face came in a place, or for one player there.
    pub async fn faces(&self, place: &Place, player: Option<&PlayerId>) -> Result<FaceCounts> {
        let query = sqlx::query_scalar::<_, String>("SELECT faces FROM rolls WHERE place = $1 AND $2 IN (player, '')");
        let rows = query.bind(place.as_str()).bind(player.map_or("", PlayerId::as_str)).fetch(self.open().await?);
        let add = |mut counts: FaceCounts, faces: String| {
            counts.add_stored(&faces);
            std::future::ready(Ok(counts))
        };
        in_time(rows.try_fold(FaceCounts::default(), add)).await
    }

    /// The record of each player of a place, those with the most rolls first.
    pub async fn luck_by_player(&self, place: &Place) -> Result<Vec<PlayerLuck>> {
        let query = sqlx::query_as(
            "SELECT sums.player, rolls.name, count, sums.dice, sums.deviation, sums.d20s, sums.d20_sum, sums.twenties, sums.ones \
             FROM (SELECT player, MAX(at) AS latest, COUNT(*) AS count, CAST(SUM(dice) AS BIGINT) AS dice, \
                   CAST(SUM(deviation) AS BIGINT) AS deviation, CAST(SUM(d20s) AS BIGINT) AS d20s, \
                   CAST(SUM(d20_sum) AS BIGINT) AS d20_sum, CAST(SUM(twenties) AS BIGINT) AS twenties, \
                   CAST(SUM(ones) AS BIGINT) AS ones FROM rolls WHERE place = $1 GROUP BY player) AS sums \
             JOIN rolls ON rolls.place = $1 AND rolls.at = latest ORDER BY count DESC, latest DESC",
        );
        let record = |(player, name, rolls, dice, deviation, d20s, d20_sum, twenties, ones)| PlayerLuck {
            player: PlayerId::stored(player),
            name,
            rolls,
            luck: Luck { dice, deviation, d20s, d20_sum, twenties, ones },
        };
        Ok(in_time(query.bind(place.as_str()).fetch_all(self.open().await?)).await?.into_iter().map(record).collect())
    }

    /// A player's latest rolls, in every place, and how many there are in all.
    pub async fn rolls_of(&self, player: &PlayerId, most: u32) -> Result<(Vec<PastRoll>, i64)> {
        let pool = self.open().await?;
        let sql = format!("SELECT {COLUMNS} FROM rolls WHERE player = $1 ORDER BY at DESC LIMIT $2");
        let rows =
            in_time(sqlx::query_as(AssertSqlSafe(sql)).bind(player.as_str()).bind(i64::from(most)).fetch_all(pool))
                .await?;
        let count = in_time(
            sqlx::query_scalar("SELECT COUNT(*) FROM rolls WHERE player = $1").bind(player.as_str()).fetch_one(pool),
        );
        Ok((rows.into_iter().map(from_row).collect(), count.await?))
    }

    /// Leaves a place only its latest rolls.
    pub async fn trim_rolls(&self, place: &Place, keep: u32) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM rolls WHERE place = $1 AND at <= (SELECT at FROM rolls WHERE place = $1 ORDER BY at DESC LIMIT 1 OFFSET $2)",
        );
        self.execute(query.bind(place.as_str()).bind(i64::from(keep))).await.map(drop)
    }

    /// Removes the rolls from before a time, a few thousand at once so that other changes get their turn.
    pub async fn expire_rolls(&self, before: i64) -> Result<()> {
        loop {
            let oldest = "DELETE FROM rolls WHERE at IN (SELECT at FROM rolls WHERE at < $1 ORDER BY at LIMIT 5000)";
            if self.execute(sqlx::query(oldest).bind(before)).await? == 0 {
                return Ok(());
            }
        }
    }
}

/// A batch that is written twice, after its first answer was lost, is kept once.
pub(super) async fn insert(into: &mut AnyConnection, location: &Location, rolls: &[PastRoll]) -> Result<()> {
    for some in rolls.chunks(ROWS_AT_ONCE) {
        let slots = location.rows_of_slots(some.len(), COLUMNS);
        let sql = AssertSqlSafe(format!("INSERT INTO rolls ({COLUMNS}) VALUES {slots} ON CONFLICT DO NOTHING"));
        // A statement for each length would take megabytes.
        let mut query = sqlx::query(sql).persistent(matches!(some.len(), 1 | ROWS_AT_ONCE));
        for PastRoll { place, at, player, name, summary, luck, faces } in some {
            // PostgreSQL refuses NUL in a text.
            query = query.bind(place.as_str()).bind(at).bind(player.as_str());
            query = query.bind(name.replace('\0', " ")).bind(summary.replace('\0', " "));
            for count in [luck.dice, luck.deviation, luck.d20s, luck.d20_sum, luck.twenties, luck.ones] {
                query = query.bind(count);
            }
            query = query.bind(faces.as_str());
        }
        in_time(query.execute(&mut *into)).await?;
    }
    Ok(())
}

pub(super) fn from_row(
    (place, at, player, name, summary, dice, deviation, d20s, d20_sum, twenties, ones, faces): Row,
) -> PastRoll {
    PastRoll {
        place: Place::stored(place),
        at,
        player: PlayerId::stored(player),
        name,
        summary,
        luck: Luck { dice, deviation, d20s, d20_sum, twenties, ones },
        faces,
    }
}
