//! Whether a job fits its workers, and what to tell the user if it does not.

use chomp_engine::{Cluster, Costed, Crew, Groups, Job};

use crate::units::counted;
use crate::{Bytes, Error};

/// The search for enough workers ends here.
const MOST_WORKERS: usize = 1 << 20;

/// The fastest layout of `passes` that fits the memory, or else one of the smallest.
pub fn lay_out(job: &dyn Job, cluster: &Cluster, passes: usize) -> Result<Costed, Error> {
    match cluster.groups {
        Groups::Fixed(groups) if !(1..=cluster.crew.workers).contains(&groups) => {
            Err(Error::Refused(format!(
                "a run in {groups} groups needs a worker for each group, and this one has {}; \
                 start more with mpirun, or use fewer groups",
                counted(cluster.crew.workers, "worker")
            )))
        }
        _ => Ok(cluster.lay_out(&|crew| job.needs(crew), passes)),
    }
}

/// The same, but a layout that does not fit is refused, with what would help.
pub fn fit(job: &dyn Job, cluster: &Cluster, passes: usize) -> Result<Costed, Error> {
    let chosen = lay_out(job, cluster, passes)?;
    let (needed, allowed, workers) = (chosen.memory, cluster.memory, cluster.crew.workers);
    if needed <= allowed {
        return Ok(chosen);
    }
    let advice = match fewest_workers(job, cluster) {
        Some(fewest) if fewest <= workers => "Use fewer groups".to_owned(),
        Some(fewest) => format!(
            "At least {fewest} workers with that much each would hold it: start them with mpirun \
             on more machines, or allow more memory if this one has it"
        ),
        None => "More workers would not help: ask a smaller question, use a larger machine, or \
                 allow more memory if this one has it"
            .to_owned(),
    };
    let message = format!(
        "the job needs {} of memory{}, and {} is allowed. {advice}",
        Bytes(needed),
        if workers > 1 { " on each worker" } else { "" },
        Bytes(allowed)
    );
    Err(Error::Memory { needed, allowed, message })
}

/// The fewest workers like the cluster's that hold one pass.
pub fn fewest_workers(job: &dyn Job, cluster: &Cluster) -> Option<usize> {
    let fits = |workers: usize| {
        let per_node = cluster.crew.per_node.min(workers);
        let needs = job.needs(Crew { workers, per_node, ..cluster.crew });
        needs.memory <= cluster.memory && (workers == 1 || needs.shares_layers)
    };
    if job.needs(Crew::lone(1)).memory <= cluster.memory {
        return Some(1);
    }
    let mut enough =
        (0..=MOST_WORKERS.ilog2()).map(|power| 1 << power).find(|&count| fits(count))?;
    let mut too_few = enough / 2;
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        *(if fits(middle) { &mut enough } else { &mut too_few }) = middle;
    }
    Some(enough)
}
