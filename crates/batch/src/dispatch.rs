//! Which of the open passes come next, by which recipe and in which layout.

use std::collections::BTreeMap;
use std::sync::Arc;

use chomp_engine::{Cluster, Costed, Event, Groups, Job};

use crate::store::Save;
use crate::units::counted;
use crate::{Error, Options, Recipes, Reservation, Resources, fit};

/// A job shorter than this many seconds gets no hint to use more groups.
const WORTH_ADVICE: f64 = 2.0;

pub struct Dispatcher<'a> {
    recipes: Recipes<'a>,
    /// The recipe of the passes that are not begun.
    recipe: &'a str,
    cluster: Cluster,
    reservation: Reservation,
    /// Whether any passes have been sent out.
    pub has_begun: bool,
}

/// Passes that one recipe computes in one layout.
pub struct PassSet {
    pub recipe: String,
    pub job: Arc<dyn Job>,
    pub passes: Vec<usize>,
    pub chosen: Costed,
}

impl<'a> Dispatcher<'a> {
    pub fn new(
        recipes: Recipes<'a>,
        recipe: &'a str,
        resources: &Resources,
        options: &Options,
    ) -> Dispatcher<'a> {
        let cluster = resources.cluster(options.groups, options.network);
        Dispatcher {
            recipes,
            recipe,
            cluster,
            reservation: resources.reservation(),
            has_begun: false,
        }
    }

    /// A pass that another recipe began is finished by that recipe, and first, if it fits here.
    /// Otherwise it starts again with the rest.
    pub fn next(
        &mut self,
        passes: &[usize],
        saves: &BTreeMap<usize, Vec<Save>>,
    ) -> Result<PassSet, Error> {
        let mut begun = BTreeMap::<&str, Vec<usize>>::new();
        for &pass in passes {
            if let Some(save) = saves.get(&pass).and_then(|saves| saves.last()) {
                begun.entry(&save.recipe).or_default().push(pass);
            }
        }
        begun.remove(self.recipe);
        let older = begun.into_iter().find_map(|(recipe, passes)| self.batch(recipe, passes).ok());
        older.map_or_else(|| self.batch(self.recipe, passes.to_vec()), Ok)
    }

    /// Chooses a layout and reserves its memory.
    fn batch(&mut self, recipe: &str, passes: Vec<usize>) -> Result<PassSet, Error> {
        let (job, mut cluster) = (self.recipes.build(recipe)?, self.cluster);
        loop {
            let chosen = match fit::fit(&*job, &cluster, passes.len()) {
                // Work has begun, so it is too late to refuse. Let the number of groups be chosen
                // instead.
                Err(_) if self.has_begun => {
                    fit::fit(&*job, &Cluster { groups: Groups::Auto, ..cluster }, passes.len())
                }
                chosen => chosen,
            }?;
            match self.reservation.grow_to(chosen.memory) {
                Ok(()) => return Ok(PassSet { recipe: recipe.into(), job, passes, chosen }),
                // Another run of this process has reserved memory since. A smaller layout may still
                // fit.
                Err(left) => cluster.memory = left,
            }
        }
    }

    /// What the log of several workers says of a batch.
    pub fn introduce(&self, batch: &PassSet) -> Vec<Event> {
        let (workers, passes) = (self.cluster.crew.workers, batch.passes.len());
        let Costed { layout, seconds, .. } = batch.chosen;
        if workers == 1 {
            return Vec::new();
        }
        let groups = counted(layout.groups, "group");
        let threads = match (layout.side_by_side, layout.crew.threads) {
            (1, threads) => format!("{} a worker", counted(threads, "thread")),
            (at_once, 1) => format!("{at_once} threads a worker with a pass each"),
            (at_once, threads) => format!("{at_once} passes a worker with {threads} threads each"),
        };
        let to_run = counted(passes, "pass");
        let mut events =
            vec![Event::Note(format!("{workers} workers in {groups}, {threads}; {to_run} to run"))];
        if layout.groups > passes {
            let idle = counted(layout.groups - passes, "worker");
            let note = format!("this method does not share a pass, which leaves {idle} idle");
            events.push(Event::Note(note));
        }
        let free = Cluster { groups: Groups::Auto, ..self.cluster };
        if let Ok(best) = fit::fit(&*batch.job, &free, passes)
            && best.layout.groups > layout.groups
            && seconds > best.seconds.max(WORTH_ADVICE)
        {
            events.push(Event::FasterInGroups(best.layout.groups));
        }
        events
    }
}
