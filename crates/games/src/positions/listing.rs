//! Lists of positions in lexicographic order, streamed in bounded memory.
//!
//! Both sweeps meet positions in that order. A tall shape is far cheaper swept on its side, which
//! mixes the order; then each **round** sweeps it, keeps the next positions that fit, and sorts them.

use chomp_engine::plain::{self, Numbering};
use chomp_engine::{Crew, Kernel, Needs, sieve};
use chomp_lattice::Shape;

use super::{check, methods, needs, swept};
use crate::{Method, Recipe, Refusal, Tuning, one_pass, route};

/// The most bytes that a round keeps, at 16 a position.
const ROUND_BYTES: f64 = 256e6;

/// Which positions are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueFilter {
    /// Those of this Grundy value; 0 gives the P-positions.
    Value(u32),
    /// All of them.
    All,
}

/// The non-empty positions inside a bound that are wanted, ready to be listed on one thread.
#[derive(Clone, Debug)]
pub struct Listing {
    bound: Shape,
    wanted: ValueFilter,
    recipe: Recipe,
    needs: Needs,
    /// The positions that a round holds at once.
    capacity: usize,
}

impl Listing {
    /// Chooses the fastest sweep that fits in `tuning.memory`, or else the smallest.
    pub fn new(bound: &Shape, wanted: ValueFilter, tuning: &Tuning) -> Result<Listing, Refusal> {
        check(bound, false)?;
        let tuning = Tuning { crew: Crew::lone(1), ..tuning.clone() };
        let capacity = (ROUND_BYTES.min(tuning.memory / 4.0) / 16.0).max(4.0) as usize;
        let greatest = wanted.greatest();
        let total = |shape: &Shape, recipe: &Recipe| {
            let mut needs = needs(shape, recipe, greatest, 0.0, tuning.crew);
            if recipe.transposed {
                // Over fixed lower rows, only one length of the first row has a given value.
                let listed =
                    Numbering::new(shape)?.total(usize::from(wanted != ValueFilter::All)) as f64;
                let each = 3e-8 + 2e-9 * f64::from(shape.width());
                let rounds = (2.0 * listed / capacity as f64).ceil();
                needs.seconds = rounds * (needs.seconds + each * listed);
                needs.memory += 16.0 * listed.min(capacity as f64);
            }
            Some(needs)
        };
        let shape = swept(bound);
        let recipe = route::cheapest(&shape, &tuning, methods(greatest), |shape, recipe| {
            total(shape, recipe).map(|needs| route::Cost::new(move |_| needs))
        })?;
        let needs = total(&route::oriented(&shape, &recipe), &recipe)
            .ok_or(one_pass::out_of_reach(&recipe))?;
        Ok(Listing { bound: bound.clone(), wanted, recipe, needs, capacity })
    }

    /// The cost of the whole list, without its printing.
    pub fn needs(&self) -> Needs {
        self.needs
    }

    /// Shows `visit` the rows of each position, longest first and none of them zero, and its Grundy
    /// value, in lexicographic order. Stops at the first error of that or of `go_on`, which is called
    /// for every position that the sweep meets.
    pub fn each<E>(
        &self,
        kernel: Kernel,
        go_on: impl Fn() -> Result<(), E>,
        mut visit: impl FnMut(&[u32], u32) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.bound.is_empty() {
            return Ok(());
        }
        if !self.recipe.transposed {
            return self.sweep(kernel, &go_on, visit);
        }
        let numbering = Numbering::new(&self.bound).expect("its conjugate is numbered");
        let mut rows = vec![0; self.bound.rows().len()];
        let (mut kept, mut next) = (Vec::new(), Some(0));
        while let Some(first) = next {
            next = self.round(kernel, &go_on, &numbering, first, &mut kept)?;
            for &(number, value) in &kept {
                go_on()?;
                numbering.tail(0, number, &mut rows);
                visit(&rows[..rows.partition_point(|&length| length > 0)], value)?;
            }
        }
        Ok(())
    }

    /// Keeps, in order, the numbers and values of some of the positions from the number `first` on.
    /// Returns the number of the first that it left out.
    fn round<E>(
        &self,
        kernel: Kernel,
        go_on: &impl Fn() -> Result<(), E>,
        numbering: &Numbering,
        first: u64,
        kept: &mut Vec<(u64, u32)>,
    ) -> Result<Option<u64>, E> {
        kept.clear();
        let mut left_out = None;
        self.sweep(kernel, go_on, |columns, value| {
            let mut number = 0;
            for (index, &height) in columns.iter().enumerate() {
                let rows = columns.get(index + 1).map_or(0, |&next| next as usize)..height as usize;
                number += rows.map(|row| numbering.shorter(row, index as u32 + 1)).sum::<u64>();
            }
            if first <= number && left_out.is_none_or(|left_out| number < left_out) {
                kept.push((number, value));
            }
            if kept.len() == self.capacity {
                let most = self.capacity / 4 * 3;
                left_out = Some(kept.select_nth_unstable(most).1.0);
                kept.truncate(most);
            }
            Ok(())
        })?;
        kept.sort_unstable();
        Ok(left_out)
    }

    /// Shows `visit` the wanted positions as the recipe's sweep meets them.
    fn sweep<E>(
        &self,
        kernel: Kernel,
        go_on: &impl Fn() -> Result<(), E>,
        mut visit: impl FnMut(&[u32], u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let shape = route::oriented(&self.bound, &self.recipe);
        if self.recipe.method == Method::Sieve {
            return sieve::each_p_position(&shape, kernel, |rows| {
                go_on().and_then(|()| visit(rows, 0))
            });
        }
        plain::each_value(&shape, self.wanted.greatest(), kernel, |rows, value| match self.wanted {
            ValueFilter::Value(wanted) if wanted != value => go_on(),
            _ => go_on().and_then(|()| visit(rows, value)),
        })
    }
}

impl ValueFilter {
    fn greatest(self) -> u32 {
        match self {
            ValueFilter::Value(value) => value,
            ValueFilter::All => u32::MAX,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use chomp_engine::rules;

    use super::*;

    #[test]
    fn rounds_of_any_size_keep_the_order() {
        let bound = Shape::new([5, 4, 4, 3, 2, 2, 1]);
        let values = rules::grundy(&bound);
        let sweeps =
            [(Method::Sieve, ValueFilter::Value(0)), (Method::Plain, ValueFilter::Value(3))];
        for (method, wanted) in sweeps.into_iter().chain([(Method::Plain, ValueFilter::All)]) {
            let is_wanted =
                |value| wanted == ValueFilter::All || wanted == ValueFilter::Value(value);
            let expected = values.iter().filter(|&(_, &value)| is_wanted(value));
            let expected: Vec<_> = expected.map(|(s, &value)| (s.rows().to_vec(), value)).collect();
            for capacity in [4, 5, 50, 10_000] {
                let recipe = Recipe { method, transposed: true, ..Recipe::default() };
                let (bound, needs) = (bound.clone(), Needs::default());
                let mut listed = Vec::new();
                let listing = Listing { bound, wanted, recipe, needs, capacity };
                let Ok(()) = listing.each(
                    Kernel::best(),
                    || Ok(()),
                    |rows, value| {
                        listed.push((rows.to_vec(), value));
                        Ok::<(), Infallible>(())
                    },
                );
                assert_eq!(listed, expected, "{wanted:?} in rounds of {capacity}");
            }
        }
    }
}
