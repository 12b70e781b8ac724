//! Python's values, as a thread without the interpreter can build them.

use std::time::Duration;

use chomp::{BigInt, BigUint, Bite, Move, Ordinal, Shape};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyTuple};

type Convert = dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send;

pub enum Value {
    None,
    Bool(bool),
    Int(i128),
    Big(BigInt),
    Float(f64),
    Text(String),
    Tuple(Vec<Value>),
    List(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// What the function of this name in `chomp._made` makes of these arguments.
    Made(&'static str, Vec<Value>),
    /// An instance of one of this crate's classes.
    Object(Box<Convert>),
}

/// A dict with the named fields of a struct, or with values given for the names.
macro_rules! fields {
    ($from:expr => $($name:ident),+) => {
        $crate::value::fields!($($name: $from.$name.clone()),+)
    };
    ($($name:ident: $value:expr),+ $(,)?) => {
        Value::Dict(vec![$((stringify!($name).into(), $value.into())),+])
    };
}
pub(crate) use fields;

impl Value {
    pub fn object(object: impl for<'py> IntoPyObject<'py> + Send + 'static) -> Value {
        Value::Object(Box::new(|py| object.into_py_any(py)))
    }

    /// Two dicts as one. Where both have a key, the second wins.
    pub fn updated(mut self, other: Value) -> Value {
        if let (Value::Dict(pairs), Value::Dict(more)) = (&mut self, other) {
            pairs.extend(more);
        }
        self
    }

    pub fn tuple(items: impl IntoIterator<Item: Into<Value>>) -> Value {
        Value::Tuple(items.into_iter().map(Into::into).collect())
    }

    pub fn list(items: impl IntoIterator<Item: Into<Value>>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }

    pub fn dict<K: Into<Value>, V: Into<Value>>(pairs: impl IntoIterator<Item = (K, V)>) -> Value {
        Value::Dict(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

impl<'py> IntoPyObject<'py> for Value {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static MAKERS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
        match self {
            Value::None => Ok(py.None().into_bound(py)),
            Value::Bool(truth) => truth.into_bound_py_any(py),
            Value::Int(number) => match i64::try_from(number) {
                Ok(small) => small.into_bound_py_any(py),
                Err(_) => number.into_bound_py_any(py),
            },
            // Bytes, since Python limits the decimal digits that it will read.
            Value::Big(number) => {
                let bytes = PyBytes::new(py, &number.magnitude().to_bytes_le());
                let size = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
                if number < BigInt::ZERO { size.neg() } else { Ok(size) }
            }
            Value::Float(number) => number.into_bound_py_any(py),
            Value::Text(text) => text.into_bound_py_any(py),
            Value::Tuple(items) => PyTuple::new(py, items).map(Bound::into_any),
            Value::List(items) => PyList::new(py, items).map(Bound::into_any),
            Value::Dict(pairs) => {
                let dict = PyDict::new(py);
                pairs.into_iter().try_for_each(|(key, value)| dict.set_item(key, value))?;
                Ok(dict.into_any())
            }
            Value::Made(maker, arguments) => MAKERS
                .get_or_try_init(py, || py.import("chomp._made").map(Bound::unbind))?
                .bind(py)
                .call_method1(maker, PyTuple::new(py, arguments)?),
            Value::Object(convert) => Ok(convert(py)?.into_bound(py)),
        }
    }
}

macro_rules! values {
    ($($from:ty: |$it:ident| $value:expr;)+) => {
        $(impl From<$from> for Value {
            fn from($it: $from) -> Value {
                $value
            }
        })+
    };
}

values! {
    bool: |truth| Value::Bool(truth);
    u32: |number| Value::Int(number.into());
    u64: |number| Value::Int(number.into());
    i64: |number| Value::Int(number.into());
    usize: |number| Value::Int(number as i128);
    f64: |number| Value::Float(number);
    BigInt: |number| Value::Big(number);
    BigUint: |number| Value::Big(number.into());
    String: |text| Value::Text(text);
    &str: |text| Value::Text(text.into());
    Duration: |time| Value::Float(time.as_secs_f64());
    Bite: |bite| Value::tuple([bite.row, bite.col]);
    Shape: |shape| Value::Made("diagram", vec![Value::tuple(shape.rows().iter().copied())]);
    Move: |bite| match bite {
        Move::Square(square) => square.into(),
        Move::Cell(place) | Move::Cut(place) => Value::tuple(place),
        Move::Divisor(divisor) => divisor.into(),
        Move::Element(label) => label.into(),
        other => other.to_string().into(),
    };
    Ordinal: |ordinal| match ordinal {
        Ordinal::Finite(number) => number.into(),
        Ordinal::OmegaPlus(number) => Value::Made("omega", vec![number.into()]),
        other => other.to_string().into(),
    };
    serde_json::Value: |json| match json {
        serde_json::Value::Null => Value::None,
        serde_json::Value::Bool(truth) => truth.into(),
        serde_json::Value::Number(number) => {
            number.as_i128().map_or_else(|| number.as_f64().into(), Value::Int)
        }
        serde_json::Value::String(text) => text.into(),
        serde_json::Value::Array(items) => Value::tuple(items),
        serde_json::Value::Object(pairs) => Value::dict(pairs),
    };
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Value {
        option.map_or(Value::None, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::tuple(items)
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    fn from((first, second): (A, B)) -> Value {
        Value::Tuple(vec![first.into(), second.into()])
    }
}
