//! A swept table, from which single positions are read.

use chomp::{BigUint, Shape, Solution, Table};
use pyo3::prelude::*;

use crate::answers::Any;
use crate::error::Result;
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
    /// Gives the answer back unless it is a table.
    pub fn of(answered: Any) -> Result<Lookup, Box<Any>> {
        Lookup::typed(Box::new(answered), |_, games: BigUint| games.into())
            .or_else(|answered| Lookup::typed(answered, |_, value: u32| value.into()))
            .or_else(|answered| {
                // The parts of a solution, since calling Python to join them is slow.
                Lookup::typed(answered, |shape, found: Solution| {
                    let rows = Value::tuple(shape.rows().iter().copied());
                    (Value::list(found.winning_bites().to_vec()), rows).into()
                })
            })
    }

    fn typed<T: 'static>(
        answered: Box<Any>,
        present: fn(Shape, T) -> Value,
    ) -> Result<Lookup, Box<Any>> {
        let Some(bytes) = answered.answer().downcast::<Table<T>>().map(Table::bytes) else {
            return Err(answered);
        };
        let find = Box::new(move |shape| {
            let found = answered.answer().downcast::<Table<T>>()?.get(&shape)?;
            Some(present(shape, found))
        });
        Ok(Lookup { find, bytes })
    }
}

#[pymethods]
impl Lookup {
    /// `None` if the table has no answer for it.
    fn get(&self, subject: &Subject) -> Result<Value> {
        Ok((self.find)(subject.shape()?).into())
    }
}
