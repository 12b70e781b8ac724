//! The choice of route, groups and threads, against every layout that a user could force.

use chomp_engine::{Cluster, Costed, Review};

use super::*;
use crate::SweepQuestion;
use crate::count::Count;

const GIB: f64 = (1u64 << 30) as f64;

/// What the job takes by the recipe and the layout that this tuning leads to, if it fits.
fn fitting<A>(job: &dyn SweepQuestion<A>, tuning: &Tuning) -> Option<Costed> {
    let solver = job.solver(&job.choose(tuning).ok()?, Kernel::best()).ok()?;
    let Review::Run(passes) = solver.review(&Default::default()) else { return None };
    let chosen = tuning.cluster().lay_out(&|crew| solver.needs(crew), passes.len());
    (chosen.memory <= tuning.memory).then_some(chosen)
}

fn cluster(workers: usize, per_node: usize, threads: usize, gibibytes: f64) -> Tuning {
    let crew = Crew { workers, per_node, threads };
    Tuning::on(Cluster { crew, ..Cluster::lone(threads, gibibytes * GIB) })
}

#[test]
fn the_choice_is_within_a_tenth_of_the_best_forced_layout() {
    let machines =
        [(1, 1, 8, 16.0), (2, 2, 1, 8.0), (3, 1, 16, 20.0), (8, 1, 64, 240.0), (6, 2, 32, 120.0)];
    let jobs =
        [(14, 14, None), (9, 21, None), (18, 18, Some(32749)), (20, 20, None), (22, 22, None)];
    let mut compared = 0;
    for (rows, columns, modulus) in jobs {
        let job = Count::of(Shape::bar(rows, columns), modulus);
        for (workers, per_node, threads, memory) in machines {
            let free = cluster(workers, per_node, threads, memory);
            let chosen = fitting(&job, &free).map_or(f64::INFINITY, |chosen| chosen.seconds);
            for (route, groups, threads) in forced_layouts(workers, threads) {
                let crew = Crew { threads, ..free.crew };
                // The cut through the centre is the join's, and spares the test a search.
                let cut = Some((columns - rows) as i32 / 2);
                let forced = Tuning { route: Some(route), cut, groups, crew, ..free.clone() };
                let Some(other) = fitting(&job, &forced) else { continue };
                assert!(chosen <= 1.1 * other.seconds, "{rows}x{columns}: {chosen} s, {other:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 200, "only {compared} layouts fit");
}

fn forced_layouts(workers: usize, threads: usize) -> Vec<(Route, Groups, usize)> {
    let mut all = Vec::new();
    for route in [Route::Whole, Route::Join] {
        for groups in (1..=workers).map(Groups::Fixed) {
            all.extend([threads, threads.div_ceil(2)].map(|threads| (route, groups, threads)));
        }
    }
    all
}

#[test]
fn workers_share_a_lattice_only_for_memory_for_want_of_passes_or_on_request() {
    let layout = |side, modulus, tuning: &Tuning| {
        let job = Count::of(Shape::bar(side, side), modulus);
        (fitting(&job, tuning).unwrap().layout.groups, job.choose(tuning).unwrap().route)
    };
    let nodes = cluster(8, 1, 64, 240.0);
    assert_eq!(layout(20, None, &nodes), (8, Route::Join));
    // The join would need two nodes for each pass.
    assert_eq!(layout(22, None, &nodes), (8, Route::Whole));
    assert!(layout(23, None, &nodes).0 < 4);
    assert_eq!(layout(20, Some(32749), &nodes).0, 1);
    assert_eq!(layout(20, None, &Tuning { groups: Groups::Fixed(1), ..nodes }).0, 1);
}
