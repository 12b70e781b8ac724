//! The positions of a poset with their Grundy values, streamed in lexicographic order.

use std::fmt;

use chomp_engine::plain::{OneHot, Recurrence};
use chomp_engine::{Kernel, Needs};
use chomp_lattice::poset::{Layout, Numbering};

use super::job::one_hot_words;
use super::pass::{self, Pass};
use super::reader::{first_bit, has_bit};
use super::{Board, NamedPoset, Part, layout};
use crate::positions::ValueFilter;
use crate::{Refusal, Tuning, single_method};

/// The non-empty positions inside a board that are wanted, ready to be listed on one thread.
pub struct Listing {
    named: NamedPoset,
    layout: Layout,
    wanted: ValueFilter,
}

impl fmt::Debug for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Listing").field("wanted", &self.wanted).finish_non_exhaustive()
    }
}

impl Listing {
    /// The caller compares [`Listing::needs`] with the memory that it has.
    pub fn new(board: &Board, wanted: ValueFilter, tuning: &Tuning) -> Result<Listing, Refusal> {
        single_method::choose(tuning)?;
        let named = board.named()?;
        Ok(Listing { layout: layout(named.order(), Numbering::Given)?, named, wanted })
    }

    fn values(&self) -> u64 {
        let elements = self.layout.order().len() as u64;
        match self.wanted {
            ValueFilter::Value(value) => elements.min(u64::from(value) + 1),
            ValueFilter::All => elements,
        }
    }

    /// The cost of the whole list, without its printing.
    pub fn needs(&self) -> Needs {
        Needs { state: None, ..pass::needs(&self.layout, one_hot_words(self.values())) }
    }

    /// Shows `visit` each position and its value, and asks `go_on` several times a
    /// second. Stops at the first error of either.
    pub fn each<E>(
        &self,
        kernel: Kernel,
        go_on: impl Fn() -> Result<(), E>,
        visit: impl FnMut(Part, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        match one_hot_words(self.values()) {
            ..4 => self.sweep(OneHot::<1>::below(self.values()), kernel, go_on, visit),
            _ => self.sweep(OneHot::<4>::below(self.values()), kernel, go_on, visit),
        }
    }

    fn sweep<R: Recurrence, E>(
        &self,
        recurrence: R,
        kernel: Kernel,
        go_on: impl Fn() -> Result<(), E>,
        mut visit: impl FnMut(Part, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        /// A step ends once its positions have this many elements in all, because naming a position
        /// takes far longer than computing its value.
        const NAMED_IN_A_STEP: usize = 1 << 16;
        let mut pass = Pass::new(&self.layout, recurrence, kernel);
        loop {
            let (mut outcome, mut named) = (Ok(()), 0);
            let finished = pass.step(|walk, value| {
                let words = bytemuck::cast_slice(value);
                let value = match self.wanted {
                    ValueFilter::Value(value) => has_bit(words, value).then_some(value),
                    ValueFilter::All => first_bit(words),
                };
                if let Some(value) = value {
                    named += walk.position().len();
                    outcome = visit(self.named.part(walk.position()), value);
                }
                outcome.is_ok() && named < NAMED_IN_A_STEP
            });
            outcome.and_then(|()| go_on())?;
            if finished {
                return Ok(());
            }
        }
    }
}
