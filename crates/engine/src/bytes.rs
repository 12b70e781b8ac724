//! Sizes as messages show them.

use std::fmt;

/// Shows a size to about three digits, in powers of 1024: `512 B`, `1.30 GiB`.
#[derive(Clone, Copy, Debug)]
pub struct Bytes(pub f64);

impl fmt::Display for Bytes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut size = self.0;
        for unit in ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"] {
            if size < 1024.0 {
                let whole = unit == "B" || size >= 100.0;
                let decimals = if whole { 0 } else { 1 + usize::from(size < 10.0) };
                return write!(out, "{size:.decimals$} {unit}");
            }
            size /= 1024.0;
        }
        write!(out, "{:.1e} B", self.0)
    }
}
