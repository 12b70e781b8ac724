//! Times and numbers as messages show them.

use std::fmt;
use std::time::Duration;

/// Shows a time in its two largest units: `0.25s`, `3m 20s`, `2d 4h`.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub f64);

impl fmt::Display for Seconds {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const YEAR: u64 = 365 * 86_400;
        let years = self.0 / YEAR as f64;
        match self.0.round() as u64 {
            ..10 => write!(out, "{:.2}s", self.0),
            whole @ ..60 => write!(out, "{whole}s"),
            whole @ ..3600 => write!(out, "{}m {}s", whole / 60, whole % 60),
            whole @ ..86_400 => write!(out, "{}h {}m", whole / 3600, whole / 60 % 60),
            whole @ ..YEAR => write!(out, "{}d {}h", whole / 86_400, whole / 3600 % 24),
            _ if years < 1e4 => write!(out, "{years:.1} years"),
            _ => write!(out, "{years:.1e} years"),
        }
    }
}

/// A number with its noun: `1 pass`, `2 passes`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// Any float as a duration, since estimates and files may hold wild ones.
pub(crate) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.clamp(0.0, 1e15)).unwrap_or_default()
}
