//! A poset as a square matrix of 0 and 1.

use super::elements::{Elements, Fault, at};
use super::label::Label;
use crate::input::table::{data_lines, uncommented, whole_number};

/// Rows of 0 and 1, which may stand in brackets. A 1 on the diagonal says nothing.
pub fn read(poset: &mut Elements, text: &str) -> Result<(), Fault> {
    let rows = || {
        let lines = data_lines(text).map(|(number, line)| (number, uncommented(line)));
        let rows = lines.flat_map(|(number, line)| line.split(']').map(move |row| (number, row)));
        rows.map(|(number, row)| (number, row.trim_matches(is_gap))).filter(|it| !it.1.is_empty())
    };
    let mut size = 0;
    for (number, _) in rows() {
        let label = Label { quote: Some('\''), ..Label::of_text(&size.to_string()) };
        poset.add(number, &label).map_err(at(number))?;
        size += 1;
    }
    for (lower, (number, row)) in (0..).zip(rows()) {
        let mut width = 0;
        for cell in row.split(is_gap).filter(|cell| !cell.is_empty()) {
            // A row may also be written with no gaps at all.
            let digits = whole_number(cell).unwrap_or_else(|| cell.into());
            if digits.contains(|c| c != '0' && c != '1') || (digits.len() > 1 && cell != row) {
                return Err((
                    Some(number),
                    format!("`{cell:.40}` is not 0 or 1; a matrix has no title and no names"),
                ));
            }
            for digit in digits.chars() {
                if digit == '1' && width < size {
                    poset.relate_indices([lower, width], true).map_err(at(number))?;
                }
                width += 1;
            }
        }
        if width != size {
            return Err((
                Some(number),
                format!("the matrix has {size} rows, but this one has a length of {width}"),
            ));
        }
    }
    Ok(())
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;\"[".contains(c)
}
