//! A swept table, from which single positions are read.

use std::sync::Arc;

use chomp::{Answered, AnyAnswer, AnyQuestion, BigUint, Shape, Solution, Table};
use pyo3::prelude::*;

use crate::error::{Result, invalid};
use crate::subject::Subject;
use crate::value::Value;

type Find = dyn Fn(Shape) -> Option<Value> + Send + Sync;

#[pyclass(frozen, module = "chomp._native")]
pub struct Lookup {
    find: Box<Find>,
    #[pyo3(get)]
    bytes: u64,
}

impl Lookup {
    pub fn of(answered: Answered<AnyQuestion>) -> Result<Lookup> {
        let answer = Arc::new(answered.into_answer());
        let lookup = Lookup::typed(&answer, |_, games: BigUint| games.into())
            .or_else(|| Lookup::typed(&answer, |_, value: u32| value.into()))
            .or_else(|| {
                // The parts of a solution, since calling Python to join them is slow.
                Lookup::typed(&answer, |shape, found: Solution| {
                    let rows = Value::tuple(shape.rows().iter().copied());
                    (Value::list(found.winning_bites().to_vec()), rows).into()
                })
            });
        lookup.map_or_else(|| invalid("this answer is no table"), Ok)
    }

    /// `None` unless the answer is a table of `T`.
    fn typed<T: 'static>(
        answer: &Arc<AnyAnswer>,
        present: fn(Shape, T) -> Value,
    ) -> Option<Lookup> {
        let (bytes, answer) = (answer.downcast::<Table<T>>()?.bytes(), answer.clone());
        let find = Box::new(move |shape| {
            let found = answer.downcast::<Table<T>>()?.get(&shape)?;
            Some(present(shape, found))
        });
        Some(Lookup { find, bytes })
    }
}

#[pymethods]
impl Lookup {
    /// `None` if the table has no answer for it.
    fn get(&self, subject: &Subject) -> Result<Value> {
        Ok((self.find)(subject.shape()?).into())
    }
}
