//! Draws the time and memory that `scripts/benchmark scaling` measures.
//!
//! `cargo run --example scaling CHART.svg` reads lines of "n seconds megabytes".

use std::error::Error;
use std::io;

use plotters::prelude::*;

const BROWN: RGBColor = RGBColor(0x6b, 0x3a, 0x1e);
const FONT: (&str, u32) = ("sans-serif", 16);
const TITLES: [&str; 2] = ["Seconds for one pass of count n×n", "Peak megabytes"];

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the file of the chart")?;
    let text = io::read_to_string(io::stdin())?;
    let numbers = text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let (runs @ [first, .., last], []) = numbers.as_chunks::<3>() else {
        return Err("it needs two or more lines of three numbers".into());
    };
    let picture = SVGBackend::new(&path, (770, 300)).into_drawing_area();
    picture.fill(&WHITE)?;
    for ((panel, title), column) in picture.split_evenly((1, 2)).iter().zip(TITLES).zip(1..) {
        let decades =
            10f64.powf(first[column].log10().floor())..10f64.powf(last[column].log10().ceil());
        let mut chart = ChartBuilder::on(panel)
            .caption(title, FONT)
            .margin(12)
            .x_label_area_size(40)
            .y_label_area_size(60)
            .build_cartesian_2d(first[0] as u32..last[0] as u32, decades.log_scale())?;
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(1).light_line_style(TRANSPARENT).label_style(FONT).x_desc("n");
        mesh.y_label_formatter(&|&figure| (figure as f32).to_string()).draw()?;
        let points = runs.iter().map(|run| (run[0] as u32, run[column]));
        chart.draw_series(LineSeries::new(points, BROWN.filled()).point_size(3))?;
    }
    Ok(picture.present()?)
}
