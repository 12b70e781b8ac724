//! How positions are typed and printed.

use std::fmt;

use crate::Shape;

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = self.rows().iter().map(u32::to_string).collect();
        write!(f, "({})", rows.join(","))
    }
}
