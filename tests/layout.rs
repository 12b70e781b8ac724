//! The program stays a thin user of the library.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::*;

/// A module's source, with that of the modules inside it.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// The first word of each path that starts with `crate::`, those in braces too.
fn imports(source: &str) -> BTreeSet<String> {
    let first_word = |path: &str| {
        path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>()
    };
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_word).collect()
}

#[test]
fn its_modules_form_no_circle() {
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in fs::read_dir(repository("crates/cli/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let others = imports(&source(&path)).into_iter().filter(|used| *used != module);
        uses.entry(module.clone()).or_default().extend(others);
    }
    assert!(uses["commands"].contains("job"));
    while let Some((leaf, _)) =
        uses.iter().find(|(_, used)| !used.iter().any(|module| uses.contains_key(module)))
    {
        uses.remove(&leaf.clone());
    }
    assert!(uses.is_empty(), "these are in a circle, or use one: {:?}", uses.keys());
}
