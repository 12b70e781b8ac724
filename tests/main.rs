//! Tests of the `chomp` program as its users run it.
