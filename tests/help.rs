//! Help, completions, the man page and the version.

use crate::support::*;

#[test]
fn completions_name_the_commands() {
    assert!(answer("completions bash").contains("completions"));
    assert_refused("completions cmd", "bash");
}
