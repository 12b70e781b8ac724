//! The walk with a value of a recurrence in each cell.

use chomp_engine::Vectorised;
use chomp_engine::plain::Recurrence;
use fearless_simd::Simd;

use super::walk::{Cells, Walk};

/// One step, which shows `visit` the area and the value of each diagram. A value is one block.
pub(super) struct ValueStep<'a, 'b, R, V> {
    pub walk: &'a mut Walk<'b>,
    pub words: &'a mut [u64],
    pub budget: u64,
    pub must_advance: bool,
    pub recurrence: R,
    pub visit: V,
}

impl<R: Recurrence, V: FnMut(usize, R::Block)> Vectorised for ValueStep<'_, '_, R, V> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let ValueStep { walk, words, budget, must_advance, recurrence, visit } = self;
        let sums = bytemuck::cast_slice_mut(words);
        walk.advance(&mut Values { simd, sums, recurrence, visit }, budget, must_advance)
    }
}

struct Values<'a, S, R: Recurrence, V> {
    simd: S,
    sums: &'a mut [R::Block],
    recurrence: R,
    visit: V,
}

impl<S: Simd, R: Recurrence, V: FnMut(usize, R::Block)> Cells for Values<'_, S, R, V> {
    #[inline(always)]
    fn copy(&mut self, from: u64, to: u64, count: usize) {
        for cell in 0..count {
            self.sums[to as usize + cell] = self.sums[from as usize + cell];
        }
    }

    #[inline(always)]
    fn run(&mut self, walk: &Walk<'_>) {
        let Values { simd, sums, recurrence, visit } = self;
        let (simd, (above, below)) = (*simd, walk.rows());
        let mut first_column =
            if above.is_empty() { bytemuck::Zeroable::zeroed() } else { sums[walk.long] };
        for ones in 0..walk.run_length() {
            let number = walk.number + ones as u64;
            let cells = above.iter().map(|row| (row.start + (number - row.first)) as usize);
            let mut value = [first_column];
            for cell in cells.clone() {
                value[0] = recurrence.add(simd, value[0], sums[cell]);
            }
            if number == 0 {
                recurrence.empty(&mut value);
            } else {
                recurrence.finish(&mut value);
                visit(walk.area + ones, value[0]);
            }
            for cell in cells {
                sums[cell] = recurrence.add(simd, sums[cell], value[0]);
            }
            first_column = recurrence.add(simd, first_column, value[0]);
            match ones {
                0 => sums[walk.long + 1] = first_column,
                _ => sums[below.start as usize + ones - 1] = value[0],
            }
        }
    }
}
