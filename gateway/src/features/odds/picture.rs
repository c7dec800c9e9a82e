//! Odds as a picture.

use std::sync::Once;

use dicegate_engine::odds::Method;
use dicegate_engine::words::Language;
use plotters::prelude::*;

use super::{Bars, Report};
use crate::reply::{cut, decimal, percent};
use crate::words::phrase;

const SIZE: (u32, u32) = (800, 420);
const MOST_BARS: usize = 64;
const FONT: &str = "sans-serif";
/// Blue and orange, which people with any common colour blindness tell apart.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(230, 159, 0)];

/// A PNG of the distribution of one roll's total, or of two side by side. A roll of one result has none.
pub fn picture(reports: &[Report], language: Language) -> Option<Vec<u8>> {
    static FONT_IS_KNOWN: Once = Once::new();
    FONT_IS_KNOWN.call_once(|| drop(plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())));

    let totals: Vec<_> = reports.iter().map(Report::main).collect::<Option<_>>()?;
    let bars = Bars::of(&totals, MOST_BARS).filter(|bars| bars.count() > 1)?;
    let mut pixels = vec![0; (SIZE.0 * SIZE.1 * 3) as usize];
    let mut file = Vec::new();
    draw(&mut pixels, reports, &bars, language)
        .inspect_err(|error| tracing::warn!("a picture could not be drawn: {error}"))
        .ok()?;
    let mut encoder = png::Encoder::new(&mut file, SIZE.0, SIZE.1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).ok()?;
    Some(file)
}

fn draw(pixels: &mut [u8], reports: &[Report], bars: &Bars, language: Language) -> anyhow::Result<()> {
    let name = |report: &Report| cut(&report.text, 50 / reports.len()).replace(char::is_control, " ");
    let number = |value: f64| phrase!("odds-number", number = decimal(value, 2)).say(language);
    let is_simulated = reports.iter().any(|report| matches!(report.method, Method::Simulated { .. }));
    let mut axis = if bars.width > bars.step {
        phrase!("odds-axis-in-steps", width = decimal(bars.width, 2))
    } else {
        phrase!("odds-axis")
    };
    axis = if is_simulated { phrase!("odds-axis-simulated", axis) } else { axis };

    let page = BitMapBackend::with_buffer(pixels, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .caption(reports.iter().map(name).collect::<Vec<_>>().join("  /  "), (FONT, 26))
        .margin(16)
        .x_label_area_size(52)
        .y_label_area_size(72)
        .build_cartesian_2d(-0.6..bars.count() as f64 - 0.4, 0.0..bars.tallest() * 1.08)?;
    // Ticks fall on round numbers of bars, and only those on a bar get its total.
    let on_a_bar = |x: &f64| {
        if (x - x.round()).abs() < 1e-6 && *x > -0.5 { number(bars.span(x.round() as usize).0) } else { String::new() }
    };
    let widest = [0, bars.count() - 1].map(|bar| number(bars.span(bar).0).len()).into_iter().max().unwrap_or(1);
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .x_labels((52 / (widest + 1)).min(bars.count() + 1))
        .y_labels(8)
        .x_label_formatter(&on_a_bar)
        .y_label_formatter(&|chance| percent(*chance).say(language))
        .label_style((FONT, 17))
        .x_desc(axis.say(language))
        .draw()?;
    let width = 0.86 / bars.series.len() as f64;
    for (index, ((chances, report), colour)) in bars.series.iter().zip(reports).zip(COLOURS).enumerate() {
        let bar = |(place, chance): (usize, &f64)| {
            let left = place as f64 - 0.43 + index as f64 * width;
            Rectangle::new([(left, 0.0), (left + width, *chance)], colour.filled())
        };
        let mean = phrase!(
            "odds-legend",
            roll = name(report),
            mean = decimal(report.main().map_or(0.0, |total| total.mean()), 2)
        );
        let drawn = chart.draw_series(chances.iter().enumerate().map(bar))?;
        drawn
            .label(mean.say(language))
            .legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 14, y + 6)], colour.filled()));
    }
    // The legend goes over the lower end of the chart.
    let (left, right) = bars.series.iter().fold((0.0, 0.0), |(left, right), chances| {
        (
            left + chances.iter().take(bars.count().div_ceil(3)).sum::<f64>(),
            right + chances.iter().rev().take(bars.count().div_ceil(3)).sum::<f64>(),
        )
    });
    let corner = if left < right { SeriesLabelPosition::UpperLeft } else { SeriesLabelPosition::UpperRight };
    chart.configure_series_labels().position(corner).label_font((FONT, 16)).background_style(WHITE.mix(0.85)).draw()?;
    Ok(page.present()?)
}
