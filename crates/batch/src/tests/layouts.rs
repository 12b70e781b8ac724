//! Plans for many workers, which need none of them.

use chomp_engine::{Groups, Needs};

use super::*;
use crate::Plan;

fn plan(toy: &Toy, resources: &Resources, groups: Groups) -> Result<Plan, Error> {
    crate::plan(toy, &resources.cluster(groups, None), Default::default())
}

fn layered(passes: usize, memory: f64) -> Toy {
    let toy = Toy::new(passes);
    Toy { needs: Needs { memory, shares_layers: true, threaded: true, ..toy.needs }, ..toy }
}

/// The groups, the passes side by side, and the workers and threads of a pass.
fn spread(toy: &Toy, resources: Resources, groups: Groups) -> [usize; 4] {
    let Plan { layout, .. } = plan(toy, &resources, groups).unwrap();
    [layout.groups, layout.side_by_side, layout.crew.workers, layout.crew.threads]
}

#[test]
fn threads_take_a_small_pass_each_and_share_a_large_one() {
    let on = |toy: Toy, memory| spread(&toy, resources(1, 4, memory), Groups::default());
    assert_eq!(on(layered(41, 1e7), 1e10), [1, 4, 1, 1]);
    assert_eq!(on(layered(41, 1.4e8), 1e10), [1, 4, 1, 1]);
    assert_eq!(on(layered(41, 1e9), 1e10), [1, 1, 1, 4]);
    assert_eq!(on(layered(1, 1e7), 1e10), [1, 1, 1, 4]);
    assert_eq!(on(layered(41, 1e7), 2e7), [1, 1, 1, 4]);
    assert_eq!(on(Toy::new(41), 3.5e6), [1, 3, 1, 1]);
}

#[test]
fn groups_follow_the_option_the_passes_and_the_memory() {
    let on = |toy: Toy, groups| spread(&toy, resources(12, 2, 1e9), groups);
    assert_eq!(on(layered(60, 3e9), Groups::Fixed(1)), [1, 1, 12, 2]);
    assert_eq!(on(layered(60, 3e9), Groups::Auto), [4, 1, 3, 2]);
    assert_eq!(on(layered(2, 3e9), Groups::Fixed(4)), [2, 1, 6, 2]);
    assert_eq!(on(Toy::new(60), Groups::Fixed(1)), [12, 2, 1, 1]);
    assert!(plan(&Toy::new(1), &resources(2, 1, 1e9), Groups::Fixed(3)).is_err());
}

#[test]
fn a_job_too_large_names_the_fewest_workers_that_hold_it() {
    let (toy, two) = (layered(9, 12.5e9), resources(2, 1, 1e9));
    let planned = plan(&toy, &two, Groups::Auto).unwrap();
    assert_eq!((planned.fits, planned.fewest_workers), (false, Some(13)));
    let refusal = crate::fit::fit(&toy, &two.cluster(Groups::Auto, None), 9).unwrap_err();
    assert!(refusal.to_string().contains("At least 13 workers"));
    assert_eq!(plan(&layered(9, 1e30), &two, Groups::Auto).unwrap().fewest_workers, None);
}

#[test]
fn larger_groups_are_dealt_more_passes() {
    let layout = plan(&layered(30, 1e6), &resources(3, 1, 1e9), Groups::Fixed(2)).unwrap().layout;
    assert_eq!(layout.deal(30, 3).iter().filter(|&&group| group == 0).count(), 20);
    assert_eq!(layout.deal(2, 3), [0, 1]);
}
