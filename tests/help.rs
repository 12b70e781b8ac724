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
fn help_offers_an_option_just_where_it_can_change_the_work() {
    let options = [
        &["--method layered", "--method sieve"][..],
        &["--route join"],
        &["--cut 1"],
        &["--part 1/2 --checkpoint run"],
        &["--skip-primes 1"],
        &["--style print --format svg"],
    ];
    for job in [
        "count 4x4 --by-bites",
        "estimate 4x5",
        "solve 4x5",
        "grundy 4x5",
        "positions 4x5",
        "census 5",
        "periods --below 3",
        "grundy-periods --below 3",
        "polynomial 4",
        "theorem three-rows --up-to 5",
    ] {
        let command = job.split(' ').next().unwrap();
        let help = answer(&format!("{command} --help"));
        for uses in options {
            let flag = uses[0].split(' ').next().unwrap();
            let is_offered = help.lines().any(|line| line.trim_start().starts_with(flag));
            let status = |it| run_in(tempfile::tempdir().unwrap(), &format!("{job} {it}")).status;
            assert_eq!(is_offered, uses.iter().any(|it| status(it) == Some(0)), "{job} {flag}");
        }
    }
}

#[test]
fn the_version_names_the_commit_the_kernel_and_the_mpi_library() {
    let version = answer("--version");
    assert!(version.starts_with(concat!("chomp ", env!("CARGO_PKG_VERSION"), "\ncommit: ")));
    assert!(version.contains("portable"));
    assert_eq!(version.contains("MPI: none"), !cfg!(feature = "mpi"));
}
