//! The plain module.
