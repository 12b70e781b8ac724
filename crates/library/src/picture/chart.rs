//! The games of each length, as a bar chart.

use num_bigint::BigUint;

use super::Figure;
use super::tile::rounded;

/// It is narrow, so that its labels can be read when it is whole on a phone.
const WIDTH: usize = 290;
const HEIGHT: usize = 170;
const LEFT: usize = 8;
const TOP: usize = 22;
const WIDEST_BAR: usize = 48;
const MOST_TICKS: usize = 9;

/// `games` starts with those of `first` bites.
pub fn by_bites(first: usize, games: &[BigUint]) -> Figure<'_> {
    let most = games.iter().max().cloned().unwrap_or_default().max(1u32.into());
    let width = WIDTH.min(WIDEST_BAR * games.len());
    let (step, floor) = (width as f64 / games.len() as f64, TOP + HEIGHT);
    let mut spacings = (0..).flat_map(|power| [1, 2, 5].map(|times| times * 10usize.pow(power)));
    let spacing = spacings.find(|spacing| spacing * MOST_TICKS >= games.len()).unwrap_or(1);
    Figure::new(LEFT + width + 8, floor + 34, move |svg| {
        svg.shape(
            "path",
            &[("class", &"line"), ("d", &format!("M{} {TOP}h4V{floor}h{width}", LEFT - 4))],
        );
        let noun = if most == 1u32.into() { "game" } else { "games" };
        svg.text("axis start", 0, TOP - 6, &format!("{} {noun}", rounded(&most.to_string())));
        svg.text("axis", LEFT + width / 2, floor + 30, "bites");
        for (index, games) in games.iter().enumerate() {
            let tenths =
                u32::try_from(games * (10 * HEIGHT) / &most).expect("none exceeds the most");
            let (bites, x) = (first + index, LEFT as f64 + step * (index as f64 + 0.1));
            let outline =
                format!("M{x:.2} {floor}v-{}h{:.2}V{floor}z", f64::from(tenths) / 10.0, step * 0.8);
            svg.inline("path", &[("class", &"column"), ("d", &outline)], |svg| {
                svg.title(&format!("games of length {bites}: {games}"));
            });
            if bites.is_multiple_of(spacing) {
                svg.text("axis", (x + step * 0.4) as usize, floor + 15, &bites.to_string());
            }
        }
    })
}
