//! The layered module.
