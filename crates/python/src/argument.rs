//! The arguments of questions. Python has checked the numbers, and made a `Subject` of a position.

use chomp::chocolate::Height;
use chomp::{Board, Shape};
use pyo3::prelude::*;

use crate::subject::{self, Game, Subject};

pub trait Argument: Sized {
    fn read(given: &Bound<'_, PyAny>) -> PyResult<Self>;
}

macro_rules! plain_arguments {
    ($($type:ty),+) => {
        $(impl Argument for $type {
            fn read(given: &Bound<'_, PyAny>) -> PyResult<$type> {
                given.extract()
            }
        })+
    };
}

plain_arguments!(u8, u32, u64, usize, f64, String);

impl<T: Argument> Argument for Option<T> {
    fn read(given: &Bound<'_, PyAny>) -> PyResult<Option<T>> {
        if given.is_none() { Ok(None) } else { T::read(given).map(Some) }
    }
}

impl Argument for Game {
    fn read(given: &Bound<'_, PyAny>) -> PyResult<Game> {
        Ok(given.cast::<Subject>()?.get().0.clone())
    }
}

impl Argument for Board {
    fn read(given: &Bound<'_, PyAny>) -> PyResult<Board> {
        Ok(given.cast::<Subject>()?.get().board()?)
    }
}

impl Argument for Shape {
    fn read(given: &Bound<'_, PyAny>) -> PyResult<Shape> {
        Ok(given.cast::<Subject>()?.get().shape()?)
    }
}

/// Its text, and whether that is a list.
impl Argument for Height {
    fn read(given: &Bound<'_, PyAny>) -> PyResult<Height> {
        let (text, is_list): (String, bool) = given.extract()?;
        Ok(subject::height(&text, is_list)?)
    }
}
