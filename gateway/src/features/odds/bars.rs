//! Distributions cut into bars of one width.

use dicegate_engine::odds::Distribution;

/// A chart leaves out this share of the rolls at each end, unless all of them fit.
const TAIL: f64 = 0.000_5;
const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub struct Bars {
    /// The lowest total of the first bar.
    pub start: f64,
    pub width: f64,
    /// The gap between totals that can be rolled.
    pub step: f64,
    /// The chances of each distribution, bar by bar.
    pub series: Vec<Vec<f64>>,
}

impl Bars {
    /// At most so many bars. Each spans the same number of possible totals, or a flat chart would look jagged.
    pub fn of(totals: &[&Distribution], most: usize) -> Option<Self> {
        let values = || totals.iter().flat_map(|total| total.chances()).map(|(value, _)| value.to_f64());
        let lowest = values().reduce(f64::min)?;
        let highest = values().reduce(f64::max)?;
        let gaps = totals
            .iter()
            .flat_map(|total| total.chances().windows(2))
            .map(|pair| pair[1].0.to_f64() - pair[0].0.to_f64());
        let step = gaps.filter(|gap| *gap > 0.0).reduce(f64::min).unwrap_or(1.0);
        let step = if totals.len() > 1 { step.min(1.0) } else { step };
        let edge =
            |share, pick: fn(f64, f64) -> f64| totals.iter().map(|total| total.quantile(share).to_f64()).reduce(pick);
        let (start, end) = if (highest - lowest) / step < most as f64 {
            (lowest, highest)
        } else {
            (edge(TAIL, f64::min)?, edge(1.0 - TAIL, f64::max)?)
        };
        let steps = ((end - start) / step).round() + 1.0;
        let width = (steps / most as f64).ceil() * step;
        let bar = |value: f64| ((value - start + step / 2.0) / width).floor();
        let count = (bar(end) as usize + 1).min(most + 1);
        let chances = |total: &&Distribution| {
            let mut bars = vec![0.0; count];
            for (value, chance) in total.chances().iter().filter(|(value, _)| bar(value.to_f64()) >= 0.0) {
                bars.get_mut(bar(value.to_f64()) as usize).into_iter().for_each(|sum| *sum += chance);
            }
            bars
        };
        Some(Self { start, width, step, series: totals.iter().map(chances).collect() })
    }

    pub fn count(&self) -> usize {
        self.series.first().map_or(0, Vec::len)
    }

    pub fn tallest(&self) -> f64 {
        self.series.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max)
    }

    /// The lowest and the highest total of a bar.
    pub fn span(&self, bar: usize) -> (f64, f64) {
        let low = self.start + bar as f64 * self.width;
        (low, low + self.width - self.step)
    }

    /// One series as `▁▃▆█▆▃▁`, with a dot for what cannot be rolled.
    pub fn in_a_line(&self, series: usize) -> String {
        let block = |chance: &f64| match *chance {
            0.0 => '·',
            chance => HEIGHTS[((chance / self.tallest() * 8.0 - 1e-9).ceil() as usize).clamp(1, 8) - 1],
        };
        self.series.get(series).into_iter().flatten().map(block).collect()
    }
}
