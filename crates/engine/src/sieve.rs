//! The sieve module.
