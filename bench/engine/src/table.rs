//! Times jobs side by side, and prints them as a table.

use std::time::{Duration, Instant};

/// Short enough that most batches run without being interrupted.
const BATCH: Duration = Duration::from_micros(300);
const TIME_FOR_A_ROW: Duration = Duration::from_millis(600);
const LEAST_ROUNDS: usize = 7;

pub type Job = Box<dyn FnMut()>;

pub struct Table {
    pub title: &'static str,
    pub columns: &'static [&'static str],
    /// Each is one column divided by another.
    pub ratios: &'static [(usize, usize)],
    pub rows: Vec<(String, Vec<Job>)>,
}

impl Table {
    pub fn print(mut self) {
        let ratios =
            self.ratios.iter().map(|&(over, under)| format!("{} ÷ {}", self.columns[over], self.columns[under]));
        let heads: Vec<_> = self.columns.iter().map(|column| format!("{column}, µs")).chain(ratios).collect();
        println!("\n| {} | {} |\n|{}", self.title, heads.join(" | "), " --- |".repeat(heads.len() + 1));
        let mut logarithms = vec![0.0; self.ratios.len()];
        for (name, jobs) in &mut self.rows {
            let times = microseconds(jobs);
            let ratios: Vec<_> = self.ratios.iter().map(|&(over, under)| times[over] / times[under]).collect();
            logarithms.iter_mut().zip(&ratios).for_each(|(sum, ratio)| *sum += ratio.ln());
            println!("| {name} |{}", cells(times.into_iter().chain(ratios)));
        }
        if !self.ratios.is_empty() {
            let means = logarithms.iter().map(|sum| (sum / self.rows.len() as f64).exp());
            println!("| geometric mean |{}{}", " |".repeat(self.columns.len()), cells(means));
        }
    }

    pub fn profile(mut self, row: usize, column: usize, runs: u32) -> Result<(), &'static str> {
        let job = self.rows.get_mut(row).and_then(|(_, jobs)| jobs.get_mut(column));
        batch(job.ok_or("there is no such job: rows and columns count from 0")?, runs);
        Ok(())
    }
}

/// The time of each job in its best batch. The jobs take turns, so that they meet the same noise.
fn microseconds(jobs: &mut [Job]) -> Vec<f64> {
    let fill =
        |job: &mut Job| (0..24).map(|power| 1 << power).find(|runs| batch(job, *runs).min(batch(job, *runs)) >= BATCH);
    let sizes: Vec<u32> = jobs.iter_mut().map(|job| fill(job).unwrap_or(1)).collect();
    let mut best = vec![f64::INFINITY; jobs.len()];
    let start = Instant::now();
    for _ in (0..).take_while(|round| *round < LEAST_ROUNDS || start.elapsed() < TIME_FOR_A_ROW) {
        for ((job, &runs), best) in jobs.iter_mut().zip(&sizes).zip(&mut best) {
            *best = best.min(batch(job, runs).as_secs_f64() * 1e6 / f64::from(runs));
        }
    }
    best
}

/// It stays a function of its own, so that a profiler can count from it.
#[inline(never)]
fn batch(job: &mut Job, runs: u32) -> Duration {
    let start = Instant::now();
    (0..runs).for_each(|_| job());
    start.elapsed()
}

fn cells(figures: impl Iterator<Item = f64>) -> String {
    figures
        .map(|figure| format!(" {figure:.*} |", if figure < 10.0 { 2 } else { usize::from(figure < 100.0) }))
        .collect()
}
