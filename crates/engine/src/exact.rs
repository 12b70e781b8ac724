//! The exact module.
