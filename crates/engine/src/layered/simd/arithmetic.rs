//! The choice of an algebra and a kernel for one pass, made at run time.

use super::algebra::{Algebra, Losing, Medium, Narrow, Residues, Wide, Window};
use super::vectors::{self, VectorWork, Vectors};
use crate::layered::packing::Packing;
use crate::{Kernel, Values};

/// Work that is compiled for every algebra and kernel. Mark `run` `#[inline(always)]`.
pub trait AlgebraWork {
    fn run<A: Algebra, V: Vectors>(self, algebra: A, vectors: V);
}

/// The same for the algebras of games alone.
pub trait ResidueWork {
    fn run<A: Residues, V: Vectors>(self, algebra: A, vectors: V);
}

#[derive(Clone, Copy)]
enum Choice {
    Narrow(Narrow),
    Medium(Medium),
    Wide(Wide),
    Losing,
    Window,
}

#[derive(Clone, Copy)]
pub struct Arithmetic(Choice, Kernel);

struct InAlgebra<W, A>(W, A);
struct InResidues<W, A>(W, A);

impl<W: AlgebraWork, A: Algebra> VectorWork for InAlgebra<W, A> {
    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        self.0.run(self.1, vectors);
    }
}

impl<W: ResidueWork, A: Residues> VectorWork for InResidues<W, A> {
    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        self.0.run(self.1, vectors)
    }
}

impl Arithmetic {
    pub fn new(values: &Values, pass: usize, packing: Packing, kernel: Kernel) -> Arithmetic {
        let choice = match (values, packing.bits) {
            (Values::Games(rings), 16) => Choice::Narrow(Narrow::new(rings[pass])),
            (Values::Games(rings), 32) => {
                Choice::Medium(Medium { modulus: rings[pass].modulus as u32 })
            }
            (Values::Games(rings), _) => Choice::Wide(Wide { modulus: rings[pass].modulus }),
            (Values::Losing, _) => Choice::Losing,
            (Values::Grundy, _) => Choice::Window,
        };
        Arithmetic(choice, kernel)
    }

    pub fn run(self, work: impl AlgebraWork) {
        match self.0 {
            Choice::Narrow(algebra) => vectors::run(self.1, InAlgebra(work, algebra)),
            Choice::Medium(algebra) => vectors::run(self.1, InAlgebra(work, algebra)),
            Choice::Wide(algebra) => vectors::run(self.1, InAlgebra(work, algebra)),
            Choice::Losing => vectors::run(self.1, InAlgebra(work, Losing)),
            Choice::Window => vectors::run(self.1, InAlgebra(work, Window)),
        }
    }

    pub fn run_on_residues<W: ResidueWork>(self, work: W) {
        match self.0 {
            Choice::Narrow(algebra) => vectors::run(self.1, InResidues(work, algebra)),
            Choice::Medium(algebra) => vectors::run(self.1, InResidues(work, algebra)),
            Choice::Wide(algebra) => vectors::run(self.1, InResidues(work, algebra)),
            Choice::Losing | Choice::Window => unreachable!("only games are joined"),
        }
    }
}
