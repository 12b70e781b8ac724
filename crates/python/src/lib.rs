//! `chomp._native`: the library's questions, run on threads that never touch the interpreter.
//! What users see, with its checks and docstrings, is the Python beside this crate.

mod answers;
mod argument;
mod call;
mod error;
mod files;
mod job;
mod listing;
mod lookup;
mod picture;
mod play;
mod question;
mod questions;
mod settings;
mod subject;
mod value;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::files::{Verify, merge, resume, show, status};
    #[pymodule_export]
    use crate::listing::Listing;
    #[pymodule_export]
    use crate::lookup::Lookup;
    #[pymodule_export]
    use crate::picture::Drawing;
    #[pymodule_export]
    use crate::play::Play;
    #[pymodule_export]
    use crate::question::Question;
    #[pymodule_export]
    use crate::settings::Settings;
    #[pymodule_export]
    use crate::subject::Subject;

    #[pymodule_export]
    const MOST_ELEMENTS: usize = chomp::Poset::MOST_ELEMENTS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
