//! From the cells of a file to a position as it would be typed on the command line.

use super::cells::{cells, delimiter};
use super::{Board, is_number};
use crate::error::{Error, Result};

/// What a byte that is not UTF-8 has become.
pub const UNKNOWN_SIGN: char = char::REPLACEMENT_CHARACTER;

/// Whether a text is a position by itself, however large. A lone number is not.
pub fn is_position(text: &str) -> bool {
    !matches!(text.parse::<Board>().map_err(Error::from), Err(Error::Input(_)))
}

/// The text before its comment. A spreadsheet's `#N/A` is a bad cell, and must not pass for one.
pub fn uncommented(text: &str) -> &str {
    const BAD_CELLS: [&str; 9] =
        ["N/A", "REF!", "VALUE!", "DIV/0!", "NUM!", "NAME?", "NULL!", "SPILL!", "ERROR!"];
    match text.split_once('#') {
        Some((before, after)) if !BAD_CELLS.iter().any(|bad| after.starts_with(bad)) => before,
        _ => text,
    }
}

/// The position of a row that holds nothing else, in one cell or with a row length in each.
pub fn of_row(row: &str) -> Result<String> {
    // Its semicolons end rows of heights, and no cells.
    if row.trim_start().starts_with("heights ") {
        return Ok(row.trim().to_owned());
    }
    let cells = cells(row.trim_start(), delimiter(row));
    let cells: Vec<String> = cells.into_iter().map(of_cell).collect();
    if cells.len() > 1 && cells.iter().any(|cell| cell.contains([',', '+', 'x', 'X', '×', '*'])) {
        return Err(Error::input(
            "a position has other cells beside it; put a header above that names its column \
             `position`",
        ));
    }
    Ok(cells.join(","))
}

/// A cell without what saving it has added.
///
/// Data frames may save a whole number as `7.0`, `1e+05` or `1.2E+01`. What may be a thousand
/// (`1.000`) or rounded (`1.2E+03`) stays as it is, and is refused.
pub fn of_cell(cell: String) -> String {
    if is_number(&cell) {
        return cell;
    }
    let cell = with_known_signs(&cell);
    let is_exact = match cell.split_once(['e', 'E']) {
        None => cell.ends_with(".0") || cell.ends_with(".00"),
        Some((mantissa, power)) => {
            let decimals = mantissa.split_once('.').map(|(_, decimals)| decimals.len());
            decimals.is_none_or(|decimals| power.parse().is_ok_and(|power| decimals >= power))
        }
    };
    let whole = cell.parse::<f64>().ok().filter(|value| is_exact && value.fract() == 0.0);
    whole.map_or(cell, |value| value.to_string())
}

/// The only signs of a position that lie outside ASCII in a Windows code page are the × between
/// two sides and a no-break space. What may part thousands (`1 000`) stays, and is refused.
fn with_known_signs(cell: &str) -> String {
    let mut parts = cell.split(UNKNOWN_SIGN).map(str::trim).filter(|part| !part.is_empty());
    let mut known = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        known.push(match part.as_bytes() {
            _ if !known.ends_with(|c: char| c.is_ascii_digit()) => ' ',
            [b'0', b'0'..=b'9', ..] => UNKNOWN_SIGN,
            [b'0'..=b'9', ..] => '×',
            _ => ' ',
        });
        known.push_str(part);
    }
    known
}
