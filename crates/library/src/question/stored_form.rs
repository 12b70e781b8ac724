//! How checkpoints and result files hold a question.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::AnyQuestion;
use crate::Shape;
use crate::sweeps::AnyStoredForm;

/// The form in which files hold the questions of one module: an enum called `Stored`, whose
/// variants are in snake case. Its names, and the order of its fields, are a file format. A new
/// field must be left out at its default, and nothing else may change.
pub trait StoredForm:
    Registered + Serialize + DeserializeOwned + PartialEq + Debug + Send + Sync + 'static
{
    /// The question that it holds.
    fn question(self) -> AnyQuestion;

    /// Whether it has several passes, which separate runs can share out.
    fn can_be_split(&self) -> bool {
        false
    }

    /// The largest bar, if it asks for a table. A second run may check a smaller one.
    fn table(&mut self) -> Option<&mut Shape> {
        None
    }

    /// Its modulus, if it is a count that may have one. A second run may test it by primes.
    fn modulus(&mut self) -> Option<&mut Option<u64>> {
        None
    }

    /// Whether only a part of its answer depends on the moduli. A second run with other moduli then
    /// repeats the rest exactly.
    fn is_partly_without_moduli(&self) -> bool {
        false
    }
}

/// A form that the readers of files know. Only the list in `stored.rs` implements it.
#[diagnostic::on_unimplemented(
    message = "no file could be opened that holds `{Self}`",
    note = "add its module to `stored_forms!` in library/src/stored.rs"
)]
pub trait Registered {}

impl<F: StoredForm> AnyStoredForm for F {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a stored form is plain data")
    }

    fn matches(&self, json: &str) -> bool {
        serde_json::from_str(json).is_ok_and(|other: F| other == *self)
    }

    fn can_be_split(&self) -> bool {
        StoredForm::can_be_split(self)
    }
}
