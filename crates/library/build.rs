//! Finds the commit that the build and its result files name.

use std::path::Path;
use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// `cargo package` leaves the commit in this file, as `"sha1": "…"`.
fn packaged() -> Option<String> {
    let info = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(info.split_once("\"sha1\"")?.1.split('"').nth(1)?.to_owned())
}

fn checked_out() -> Option<String> {
    // Sources unpacked inside some other repository must not take its commit.
    git(&["ls-files", "--error-unmatch", "build.rs"])?;
    for changes_with_head in ["HEAD", "logs/HEAD"] {
        let path = git(&["rev-parse", "--git-path", changes_with_head])?;
        if Path::new(&path).exists() {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    git(&["rev-parse", "HEAD"])
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let commit = packaged().or_else(checked_out).unwrap_or_else(|| "unknown".into());
    println!("cargo::rustc-env=CHOMP_COMMIT={commit:.12}");
}
