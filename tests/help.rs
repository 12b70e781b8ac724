//! Help, completions, the man page and the version.

use crate::support::*;

fn commands() -> Vec<String> {
    let help = answer("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let names: Vec<String> = names.map(Into::into).collect();
    assert!(names.contains(&"grundy-periods".into()), "{help}");
    names
}

#[test]
fn every_command_has_examples_completions_and_a_place_in_the_manuals() {
    let (completions, man) = (answer("completions bash"), answer("man"));
    let manual = std::fs::read_to_string(repository("docs/manual.md")).unwrap();
    assert!(man.contains(".TH chomp 1"));
    for command in commands() {
        assert!(answer(&format!("{command} --help")).contains("Example"), "{command}");
        assert!(completions.contains(&command), "{command}");
        assert!(man.contains(&format!(".SH \"CHOMP {}\"", command.to_uppercase())), "{command}");
        assert!(manual.contains(&format!("`{command}")), "{command}");
    }
    assert_refused("completions cmd", "bash");
}

#[test]
fn the_version_names_the_commit_the_kernel_and_the_mpi_library() {
    let version = answer("--version");
    assert!(version.starts_with(concat!("chomp ", env!("CARGO_PKG_VERSION"), "\ncommit: ")));
    assert!(version.contains("portable"));
    assert_eq!(version.contains("MPI: none"), !cfg!(feature = "mpi"));
}
