//! Passes that come from other recipes and other directories.

use chomp_engine::Needs;

use super::toy::STEPS;
use super::*;
use crate::merge;

fn by(recipe: &str) -> Label {
    Label { recipe: recipe.into(), ..label() }
}

/// A directory in which this recipe has run one part.
fn share(toy: &Toy, recipe: &str, part: &str) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    let part = Checkpoint { part: Some(part.parse().unwrap()), ..saving(dir.path()) };
    assert_eq!(run_as(toy, &by(recipe), 1, Some(part)).0.unwrap().ending, PART_DONE);
    dir
}

/// Goes on by the recipe `first new`, and leaves what `first` began to `old`.
fn go_on(old: &Toy, new: &Toy, dir: &Path) -> (Outcome, String) {
    let options = Options { checkpoint: Some(saving(dir)), ..Options::default() };
    let job = |recipe: &str| Ok(Arc::new(if recipe == "first" { old } else { new }.clone()) as _);
    let (recipes, mut log) = (Recipes { job: &job, family }, Log::default());
    let (world, resources) = (World::alone(), resources(1, 1, 1e9));
    let mut hear = |event| log.hear(event);
    let outcome = crate::run(&world, &resources, &options, &by("first new"), recipes, &mut hear);
    (outcome.unwrap(), log.warnings)
}

#[test]
fn a_begun_pass_keeps_its_recipe_and_the_rest_take_the_new_one() {
    let (old, new) = (Toy::new(4), Toy::new(4));
    let dir = stopped_after(&old, STEPS + 1);
    let (outcome, warnings) = go_on(&old, &new, dir.path());
    assert_eq!((outcome.ending, &*outcome.recipe, &*warnings), (old.answer(), "first new", ""));
    assert_eq!((old.steps_taken(), new.steps_taken()), (2 * STEPS, 2 * STEPS));
}

#[test]
fn a_begun_pass_whose_recipe_no_longer_fits_starts_again() {
    let (old, new) = (Toy::new(2), Toy::new(2));
    let dir = stopped_after(&old, 1);
    let large = Toy { needs: Needs { memory: 1e10, ..old.needs }, ..old };
    let (outcome, warnings) = go_on(&large, &new, dir.path());
    assert_eq!((outcome.ending, new.steps_taken()), (new.answer(), 2 * STEPS));
    assert!(warnings.contains("pass 0 was begun by a sweep that does not fit"), "{warnings}");
    assert!(files(dir.path(), "shard").is_empty());
}

#[test]
fn files_copied_from_the_same_family_count_and_others_do_not() {
    let toy = Toy::new(4);
    for (recipe, steps) in [("first other", 0), ("second", 2 * STEPS)] {
        let (ours, theirs) = (share(&toy, "first", "1/2"), share(&toy, recipe, "2/2"));
        for file in files(theirs.path(), "pass") {
            std::fs::copy(&file, ours.path().join(file.file_name().unwrap())).unwrap();
        }
        let (taken, warnings) = finish(&toy, ours.path());
        assert_eq!((taken, warnings.is_empty()), (steps, steps == 0), "{warnings}");
    }
}

#[test]
fn merging_adds_each_pass_once_and_leaves_its_sources_alone() {
    let (toy, target) = (Toy::new(6), tempfile::tempdir().unwrap());
    let shares = [("first", "1/2"), ("first other", "2/4"), ("first other", "1/3")]
        .map(|(recipe, part)| share(&toy, recipe, part));
    let dirs = shares.each_ref().map(|share| share.path());
    let before = dirs.map(snapshot);
    for added in [6, 0] {
        let merged = merge(&dirs, target.path(), family).unwrap();
        assert_eq!((merged.added, merged.finished, merged.planned), (added, 6, 6));
    }
    assert_eq!(dirs.map(snapshot), before);
    assert_eq!(finish(&toy, target.path()), (0, String::new()));
}

#[test]
fn merging_keeps_every_version_of_a_disputed_pass_and_counts_none() {
    let toy = Toy::new(2);
    let (right, wrong) = (share(&toy, "first", "1/1"), share(&toy, "first", "2/2"));
    forge(&files(wrong.path(), "pass")[0], |pass| pass["readings"][0] = 7.into());
    let merged = merge(&[right.path()], wrong.path(), family).unwrap();
    assert_eq!((merged.added, merged.finished, merged.disputes.len()), (1, 1, 1));
    let kept = files(wrong.path(), "pass-00001");
    assert!(kept.len() == 2 && kept.iter().all(|file| file.extension().unwrap() == "disputed"));
    assert_eq!(finish(&toy, wrong.path()), (STEPS, String::new()));
}

#[test]
fn merging_refuses_another_family_before_it_writes() {
    let (toy, parent) = (Toy::new(2), tempfile::tempdir().unwrap());
    let (first, second) = (share(&toy, "first", "1/2"), share(&toy, "second", "2/2"));
    let (before, new) = (snapshot(second.path()), parent.path().join("new"));
    for (dirs, target) in
        [([first.path(), second.path()], &*new), ([first.path(); 2], second.path())]
    {
        let refusal = merge(&dirs, target, family).unwrap_err().to_string();
        assert!(refusal.contains("do not add up"), "{refusal}");
    }
    assert!(!new.exists() && snapshot(second.path()) == before);
}
