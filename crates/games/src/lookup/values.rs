//! Tables of Grundy values, and of the P-positions that winning bites leave.

use chomp_engine::plain::{Numbering, OneHot};
use chomp_lattice::{Bite, Shape};

use super::{TableError, TableKind, TableSweep, ValueSize};
use crate::SweepQuestion;
use crate::grundy::Grundy;
use crate::solve::{self, Solve};

/// The Grundy value of each position.
#[derive(Clone, Copy, Debug)]
pub struct GrundyValues;

impl TableKind for GrundyValues {
    type Value = u32;
    type Kept = Vec<u32>;

    fn width(self, bound: &Shape) -> ValueSize {
        ValueSize { swept_words: 4 * bound.area().div_ceil(256), kept_bits: 32 }
    }

    fn fill(self, mut sweep: TableSweep<'_>) -> Result<Vec<u32>, TableError> {
        let mut values = sweep.room()?;
        // No value reaches the area, so only the empty position is without a bit.
        sweep.walk(OneHot::<4>::below(sweep.shape.area()), |value| {
            values.push(OneHot::read(value).map_or(u32::MAX, |value| value as u32));
        })?;
        check_bars(&sweep, |number| values[number] == 0)?;
        Ok(values)
    }

    fn read(values: &Vec<u32>, numbering: &Numbering, position: &Shape) -> Option<u32> {
        (!position.is_empty()).then(|| values[numbering.number(0, position.rows()) as usize])
    }

    fn of_each(self, positions: &[Shape]) -> Box<dyn SweepQuestion<Vec<u32>>> {
        Box::new(Grundy::of_each(positions))
    }
}

/// The winning bites of each position, in lexicographic order. The table has one bit a position.
#[derive(Clone, Copy, Debug)]
pub struct WinningBites;

fn is_set(bits: &[u8], index: usize) -> bool {
    bits[index / 8] >> (index % 8) & 1 == 1
}

impl TableKind for WinningBites {
    type Value = Vec<Bite>;
    type Kept = Vec<u8>;

    fn width(self, _: &Shape) -> ValueSize {
        ValueSize { swept_words: 1, kept_bits: 1 }
    }

    fn fill(self, mut sweep: TableSweep<'_>) -> Result<Vec<u8>, TableError> {
        let (mut lost, mut number) = (sweep.room()?, 0);
        lost.resize(sweep.numbering.total(0).div_ceil(8) as usize, 0);
        sweep.walk(OneHot::<1>::below(1), |value| {
            lost[number / 8] |= (value[0][0] as u8 & 1) << (number % 8);
            number += 1;
        })?;
        check_bars(&sweep, |number| is_set(&lost, number))?;
        Ok(lost)
    }

    fn read(lost: &Vec<u8>, numbering: &Numbering, position: &Shape) -> Option<Vec<Bite>> {
        let rows = Some(position.rows()).filter(|rows| !rows.is_empty())?;
        // For each column, what a bite in it leaves. One row higher, it cuts one more row.
        let mut left = vec![numbering.number(0, rows); position.width() as usize];
        let mut bites = Vec::new();
        for (row, &length) in rows.iter().enumerate().rev() {
            let whole = numbering.shorter(row, length);
            for (keep, left) in (0..length).zip(&mut left) {
                *left -= whole - numbering.shorter(row, keep);
                if is_set(lost, *left as usize) {
                    bites.push(Bite { row: row as u32 + 1, col: keep + 1 });
                }
            }
        }
        bites.sort_unstable();
        Some(bites)
    }

    fn mirrored(bites: Vec<Bite>) -> Vec<Bite> {
        solve::mirrored(bites)
    }

    fn of_each(self, positions: &[Shape]) -> Box<dyn SweepQuestion<Vec<Vec<Bite>>>> {
        Solve::of_each(positions)
    }

    fn readings(position: &Shape) -> f64 {
        position.area() as f64
    }
}

/// Of the bars, 1×1 is lost and no other is.
fn check_bars(sweep: &TableSweep<'_>, is_lost: impl Fn(usize) -> bool) -> Result<(), TableError> {
    for cols in 1..=sweep.shape.width() {
        let mut number = 0;
        for row in (0..).take_while(|&row| sweep.shape.row(row) >= cols) {
            number += sweep.numbering.shorter(row, cols);
            if is_lost(number as usize) != ((row, cols) == (0, 1)) {
                let rows = row + 1;
                return Err(TableError::Failed(format!("{rows}x{cols} has the wrong winner")));
            }
        }
    }
    Ok(())
}
