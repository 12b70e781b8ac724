//! Games as sequences of bites.
