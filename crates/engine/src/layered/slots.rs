//! The terms of the legs under way, a cell in each slot that the stage's lists name.

use std::ops::Range;

use bytemuck::Zeroable;
use chomp_lattice::cut::{Merge, SlotId, Slots, Terms, Write, ZERO_SLOT};

use super::simd::algebra::Algebra;
use super::simd::line::{LINE_BYTES, Line, Lookahead, prefetch_line};
use super::simd::vectors::Vectors;

/// The legs whose sums are added up side by side, to hide the latency of an addition.
const ABREAST: usize = 4;

/// The writes between two fetches of a strip.
const WRITES_A_FETCH: usize = 16;

/// The slots of a stage's legs, in the narrowest numbers that they fit.
pub enum Lists {
    Narrow(Slots<u16>),
    Wide(Slots<u32>),
}

/// Evaluates an expression for whichever lists there are.
macro_rules! with_lists {
    ($lists:expr, $name:ident => $body:expr) => {
        match $lists {
            Lists::Narrow($name) => $body,
            Lists::Wide($name) => $body,
        }
    };
}

impl Lists {
    /// The lines that hold a cell for each slot.
    pub fn lines<A: Algebra>(&self) -> usize {
        (with_lists!(self, lists => lists.count()) * size_of::<A::Cell>()).div_ceil(LINE_BYTES)
    }

    /// Starts to fetch the lists of some legs, which the rows have pushed out of the caches since
    /// the last group.
    pub fn prefetch(&self, legs: Range<usize>) {
        fn prefetch<T>(list: &[T]) {
            let (start, lines) =
                (list.as_ptr().cast::<Line>(), size_of_val(list).div_ceil(LINE_BYTES));
            (0..lines).for_each(|line| prefetch_line(start.wrapping_add(line)));
        }
        with_lists!(self, lists => if legs.end <= lists.diagrams() {
            prefetch(lists.reads(&legs));
            prefetch(lists.writes(&legs));
            prefetch(lists.merges(&legs));
        });
    }
}

/// The cells. Its innermost loops check no index, and so take their slots only from its own lists.
pub struct LegTerms<'a, A: Algebra> {
    pub terms: Terms,
    lists: &'a Lists,
    cells: &'a mut [A::Cell],
}

impl<'a, A: Algebra> LegTerms<'a, A> {
    pub fn new(lists: &'a Lists, terms: Terms, lines: &'a mut [Line]) -> LegTerms<'a, A> {
        let cells = bytemuck::cast_slice_mut(&mut lines[..lists.lines::<A>()]);
        cells[ZERO_SLOT as usize] = A::Cell::zeroed();
        LegTerms { terms, lists, cells }
    }

    /// The same slots. A local copy of the reference need not be read again after every store.
    #[inline(always)]
    pub fn reborrow(&mut self) -> LegTerms<'_, A> {
        LegTerms { cells: self.cells, ..*self }
    }

    pub fn lists(&self) -> &Lists {
        self.lists
    }

    #[inline(always)]
    pub fn slot(&mut self, slot: usize) -> &mut A::Cell {
        &mut self.cells[slot]
    }

    /// # Safety
    /// The slot must come from `self.lists`.
    #[inline(always)]
    unsafe fn unchecked(&mut self, slot: impl SlotId) -> &mut A::Cell {
        // SAFETY: the lists name no slot beyond their count, and `new` took that many cells.
        unsafe { self.cells.get_unchecked_mut(slot.get()) }
    }

    /// One term of a leg.
    #[inline(always)]
    pub fn term(&mut self, leg: usize, term: usize) -> &mut A::Cell {
        self.slot(with_lists!(self.lists, lists => lists.read(leg, term).get()))
    }

    /// Leaves the core's sums of some short legs for the full ones that grow from them.
    #[inline(always)]
    pub fn keep_cores(&mut self, legs: &Range<usize>, cores: &[A::Cell]) {
        with_lists!(self.lists, lists => for (slot, core) in lists.new_cores(legs).iter().zip(cores) {
            *self.slot(slot.get()) = *core;
        });
    }

    /// Adds to each of `sums` the running sums of its leg, from `first` on.
    #[inline(always)]
    pub fn add_up<V: Vectors>(
        &mut self,
        arithmetic: (A, V),
        first: usize,
        sums: &mut [A::Cell],
        ahead: &mut Lookahead<'_>,
    ) {
        let (abreast, rest) = sums.as_chunks_mut::<ABREAST>();
        let after = first + abreast.len() * ABREAST;
        with_lists!(self.lists, lists => {
            for (index, sums) in abreast.iter_mut().enumerate() {
                ahead.fetch();
                // SAFETY: these are its lists.
                unsafe { self.add_up_abreast(arithmetic, lists, first + index * ABREAST, sums) };
            }
            for (leg, sum) in (after..).zip(rest) {
                // SAFETY: as above.
                unsafe { self.add_up_abreast(arithmetic, lists, leg, std::array::from_mut(sum)) };
            }
        });
    }

    /// # Safety
    /// The `lists` must be those in `self.lists`.
    #[inline(always)]
    unsafe fn add_up_abreast<V: Vectors, const N: usize>(
        &mut self,
        (algebra, vectors): (A, V),
        lists: &Slots<impl SlotId>,
        first: usize,
        cells: &mut [A::Cell; N],
    ) {
        let (terms, all_reads) = (self.terms, lists.reads(&(first..first + N)));
        let (mut sums, mut reads) = (*cells, [all_reads; N]);
        for (i, reads) in reads.iter_mut().enumerate() {
            *reads = &all_reads[i * terms.count()..][..terms.summed];
        }
        for term in 0..terms.summed {
            for (sum, reads) in sums.iter_mut().zip(reads) {
                // SAFETY: it comes from the lists.
                *sum = algebra.combine(vectors, *sum, unsafe { *self.unchecked(reads[term]) });
            }
        }
        *cells = sums;
    }

    /// Writes the running sums that some legs pass on, from the `values` of their tile.
    #[inline(always)]
    pub fn pass_on<V: Vectors>(
        &mut self,
        (algebra, vectors): (A, V),
        legs: &Range<usize>,
        values: &[A::Cell],
        ahead: &mut Lookahead<'_>,
    ) {
        let values = &values[..A::LINE_LEGS];
        with_lists!(self.lists, lists => {
            for &Merge { from, to } in lists.merges(legs) {
                // SAFETY: both come from the lists.
                unsafe {
                    let (rest, next) = (*self.unchecked(to), *self.unchecked(from));
                    *self.unchecked(to) = algebra.combine(vectors, rest, next);
                }
            }
            let (batches, rest) = lists.writes(legs).as_chunks::<WRITES_A_FETCH>();
            for writes in batches {
                ahead.fetch();
                // SAFETY: they come from the lists.
                unsafe { self.write((algebra, vectors), writes, values) };
            }
            // SAFETY: as above.
            unsafe { self.write((algebra, vectors), rest, values) };
        });
    }

    /// # Safety
    /// The `writes` must come from `self.lists`.
    #[inline(always)]
    unsafe fn write<V: Vectors>(
        &mut self,
        (algebra, vectors): (A, V),
        writes: &[Write<impl SlotId>],
        values: &[A::Cell],
    ) {
        for &Write { diagram, from, to } in writes {
            let value = values[diagram.get() % A::LINE_LEGS];
            // SAFETY: both come from the lists.
            unsafe { *self.unchecked(to) = algebra.combine(vectors, value, *self.unchecked(from)) };
        }
    }
}
