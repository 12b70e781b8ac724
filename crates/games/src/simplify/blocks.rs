//! One question about each block of a poset in parts, as one job.

use chomp_engine::Kernel;
use chomp_lattice::poset::Poset;

use super::Simplest;
use crate::posets::Board;
use crate::{Recipe, Refusal, Simplified, Solver, SweepQuestion, Tuning, in_turn, single_method};

pub(super) struct EachBlock<A>(Vec<Simplest<A>>);

pub(super) fn each_block<A>(blocks: Vec<Poset>, ask: fn(Board) -> Simplest<A>) -> EachBlock<A> {
    let ask = |block| Simplest { is_block: true, ..ask(Board::Labelled(block)) };
    EachBlock(blocks.into_iter().map(ask).collect())
}

impl<A: 'static> SweepQuestion<Vec<A>> for EachBlock<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let plain = single_method::choose(tuning)?;
        let choose = |(index, block): (usize, &Simplest<A>)| {
            let unlike = tuning.unlike.as_ref().and_then(|first| first.parts().get(index)).cloned();
            block.choose(&Tuning { method: None, unlike, ..tuning.clone() })
        };
        let recipes = self.0.iter().enumerate().map(choose).collect::<Result<_, _>>()?;
        Ok(Recipe { simplified: Simplified::Parts(recipes), ..plain })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Vec<A>>, Refusal> {
        single_method::check(recipe)?;
        if recipe.parts().len() != self.0.len() {
            return Err(Refusal::Invalid("its recipe is not for the parts of this poset".into()));
        }
        let solvers = self.0.iter().zip(recipe.parts()).map(|(block, it)| block.solver(it, kernel));
        Ok(in_turn::solver(solvers.collect::<Result<_, _>>()?))
    }
}
