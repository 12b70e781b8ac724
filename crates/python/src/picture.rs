//! Pictures in a notebook.

use chomp::Picture;
use pyo3::prelude::*;

/// A notebook stores every picture that it shows, and slows down with large ones.
const MOST_BYTES: usize = 1_000_000;

/// The SVG, or `None` if there is none or it is too large. The notebook then shows text.
pub fn for_notebook(picture: chomp::Result<Picture>) -> Option<String> {
    picture.ok().filter(|it| it.svg().len() <= MOST_BYTES).map(|it| it.svg().into())
}

/// A picture that is drawn only when a notebook asks for it.
#[pyclass(frozen, module = "chomp._native")]
pub struct Drawing(pub Box<dyn Fn() -> chomp::Result<Picture> + Send + Sync>);

#[pymethods]
impl Drawing {
    fn svg(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| for_notebook(self.0()))
    }
}
