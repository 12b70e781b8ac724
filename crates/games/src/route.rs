//! The choice of method, orientation, cut and route. Each is timed in its own best layout.

use chomp_engine::layered::{CutChoice, Layered, joining_cut};
use chomp_engine::plain::{Numbering, Plain};
use chomp_engine::{Costed, Crew, Groups, Job, Kernel, Needs, SweepSpec, Values};
use chomp_lattice::Shape;

use crate::recipe::TRIVIAL_SECONDS;
use crate::{Method, Recipe, Refusal, Route, Tuning, one_pass, single_method};

/// The most cuts weighed in one orientation.
const CUTS_WEIGHED: u32 = 24;

/// Refuses, at once, a shape with too many positions for any cluster.
pub(crate) fn refuse_if_hopeless(shape: &Shape) -> Result<(), Refusal> {
    const MOST_BITS: f64 = 62.0;
    let mut bits = shape.log2_positions_at_least();
    if bits < MOST_BITS {
        bits = shape.positions().min(f64::MAX).log2();
    }
    if bits < MOST_BITS {
        return Ok(());
    }
    // No sweep is known that keeps less than a bit for every hundred positions.
    let log10_positions = (bits * std::f64::consts::LOG10_2).floor();
    Err(Refusal::TooLarge { log10_positions, log10_bytes: log10_positions - 3.0 })
}

/// Refuses a table of anything but a bar, and what no cluster holds.
pub(crate) fn check(position: &Shape, table: bool) -> Result<(), Refusal> {
    if table && !position.is_bar() {
        return Err(Refusal::Invalid("a table needs a whole bar".into()));
    }
    refuse_if_hopeless(position)
}

/// The position, or the poison for the empty one, which no sweep takes. Both have one game.
pub(crate) fn swept(position: &Shape) -> Shape {
    if position.is_empty() { Shape::bar(1, 1) } else { position.clone() }
}

/// `shape` as the recipe's sweep sees it.
pub(crate) fn oriented(shape: &Shape, recipe: &Recipe) -> Shape {
    if recipe.transposed { shape.conjugate() } else { shape.clone() }
}

/// What a question takes by one recipe.
pub(crate) struct Cost {
    /// The needs of one pass, on any crew.
    pub needs: Box<dyn Fn(Crew) -> Needs>,
    passes: usize,
}

impl Cost {
    /// That of one pass.
    pub fn new(needs: impl Fn(Crew) -> Needs + 'static) -> Cost {
        Cost { needs: Box::new(needs), passes: 1 }
    }

    pub fn times(self, passes: usize) -> Cost {
        Cost { passes, ..self }
    }

    /// The same with the building of a list of this many bytes.
    pub fn with_list(self, bytes: f64) -> Cost {
        Cost::new(move |crew| one_pass::with_list((self.needs)(crew), bytes)).times(self.passes)
    }
}

/// The best recipe among `methods`, with no moduli yet. `cost` gets the oriented shape, and gives
/// `None` if that recipe cannot do it.
pub(crate) fn cheapest(
    shape: &Shape,
    tuning: &Tuning,
    methods: &[Method],
    cost: impl Fn(&Shape, &Recipe) -> Option<Cost>,
) -> Result<Recipe, Refusal> {
    cheapest_route(shape, tuning, methods, false, cost)
}

/// The same, where a question of the games on the shape alone `may_join`.
pub(crate) fn cheapest_route(
    shape: &Shape,
    tuning: &Tuning,
    methods: &[Method],
    may_join: bool,
    cost: impl Fn(&Shape, &Recipe) -> Option<Cost>,
) -> Result<Recipe, Refusal> {
    refuse_if_hopeless(shape)?;
    let forced = forced_method(shape, tuning, methods)?;
    let shapes = [shape.clone(), shape.conjugate()];
    let joins = |shape: &Shape| joining_cut(shape).filter(|_| may_join);
    if tuning.route == Some(Route::Join) {
        refuse_join(&shapes, tuning, may_join)?;
    }
    let self_conjugate = shapes[0] == shapes[1];
    let mut weighed: Vec<(Merit, Recipe)> = Vec::new();
    for method in [Method::Plain, Method::Sieve, Method::Layered] {
        let trivial = weighed.iter().any(|(merit, _)| merit.trivial());
        if !methods.contains(&method)
            || forced.is_some_and(|forced| forced != method)
            || (method == Method::Layered && trivial)
        {
            continue;
        }
        for transposed in [false, true] {
            let shape = &shapes[usize::from(transposed)];
            let cuts = match (method, tuning.cut) {
                (_, Some(cut)) if transposed == (cut < 0) => vec![cut.unsigned_abs()],
                (_, Some(_)) => continue,
                _ if transposed && self_conjugate => continue,
                (Method::Layered, None) => cuts_to_weigh(shape),
                _ => vec![0],
            };
            let centre = joins(shape).filter(|&centre| {
                method == Method::Layered && (tuning.cut.is_none() || cuts == [centre])
            });
            let whole = cuts.into_iter().map(|cut| (cut, Route::Whole));
            let routes = whole.chain(centre.map(|cut| (cut, Route::Join)));
            for (cut, route) in
                routes.filter(|&(_, route)| tuning.route.is_none_or(|it| it == route))
            {
                let symmetric = method == Method::Layered && self_conjugate && cut == 0;
                let recipe =
                    Recipe { method, transposed, cut, symmetric, route, ..Recipe::default() };
                if let Some(cost) = cost(shape, &recipe) {
                    weighed.push((Merit::of(&recipe, &cost, tuning), recipe));
                }
            }
        }
    }
    let best = weighed.into_iter().min_by(|(a, _), (b, _)| a.order(b));
    best.map(|(_, recipe)| recipe).ok_or_else(|| past_every_method(shape, forced))
}

/// Says why a forced join cannot be had, if it cannot. The `shapes` are both orientations.
fn refuse_join(shapes: &[Shape; 2], tuning: &Tuning, may_join: bool) -> Result<(), Refusal> {
    let [wide, tall] = shapes.each_ref().map(|shape| joining_cut(shape).map(i64::from));
    let why = match wide.or(tall.map(|cut| -cut)) {
        _ if !may_join => single_method::NO_JOIN.into(),
        None => "the join needs a whole bar, at least 2x2".into(),
        Some(centre) if tuning.cut.is_some_and(|cut| centre != cut.into()) => {
            format!("the join needs the cut through the centre of the bar, which is {centre}")
        }
        Some(_) => return Ok(()),
    };
    Err(Refusal::Invalid(why))
}

fn past_every_method(shape: &Shape, forced: Option<Method>) -> Refusal {
    let positions = shape.positions();
    let (methods, advice) = match forced {
        Some(_) => ("that method or cut", "Let the program choose"),
        None => ("every method", "Choose a smaller position or table"),
    };
    let limit = if positions > Numbering::MOST as f64 && forced != Some(Method::Layered) {
        format!(", and the plain sweep and the sieve take at most 2^{}", Numbering::MOST.ilog2())
    } else {
        String::new()
    };
    Refusal::PastLimit(format!(
        "it is too large for {methods}: it has {} squares and {positions:.1e} positions{limit}. {advice}",
        shape.area()
    ))
}

fn forced_method(
    shape: &Shape,
    tuning: &Tuning,
    methods: &[Method],
) -> Result<Option<Method>, Refusal> {
    let invalid = |why: String| Err(Refusal::Invalid(why));
    let joined = tuning.route == Some(Route::Join);
    let forced = tuning.method.or((tuning.cut.is_some() || joined).then_some(Method::Layered));
    let cuts = 1 - i64::from(shape.height().max(1))..i64::from(shape.width().max(1));
    match (forced, tuning.cut) {
        (Some(method), _) if !methods.contains(&method) => {
            Err(single_method::no_such_method(method))
        }
        (Some(Method::Layered), Some(cut)) if !cuts.contains(&cut.into()) => invalid(format!(
            "the cut {cut} misses this position: its cuts run from {} to {}",
            cuts.start,
            cuts.end - 1
        )),
        (Some(Method::Plain | Method::Sieve), Some(_)) => {
            invalid("a cut applies only to the layered method".into())
        }
        (Some(Method::Plain | Method::Sieve), None) if joined => {
            invalid("only the layered method can join".into())
        }
        _ => Ok(forced),
    }
}

/// The cuts from the poison's diagonal to a little past the far corner's, evenly thinned.
fn cuts_to_weigh(shape: &Shape) -> Vec<u32> {
    let last = (shape.width().saturating_sub(shape.height()) + 3).min(shape.width().max(1) - 1);
    (0..=last).step_by((last / CUTS_WEIGHED + 1) as usize).collect()
}

/// What recipes are compared by, most important first.
struct Merit {
    repeats_first_run: bool,
    excess_memory: f64,
    /// Whether the user told workers to share a lattice, and this recipe cannot.
    ignores_groups: bool,
    seconds: f64,
}

impl Merit {
    fn of(recipe: &Recipe, cost: &Cost, tuning: &Tuning) -> Merit {
        let passes = (cost.passes as f64 * tuning.share).round() as usize;
        let Costed { layout, memory, seconds } = tuning.cluster().lay_out(&cost.needs, passes);
        let ignores_groups =
            matches!(tuning.groups, Groups::Fixed(groups) if groups < layout.groups);
        let sweep = |recipe: &Recipe| (recipe.method, recipe.transposed, recipe.cut, recipe.route);
        Merit {
            repeats_first_run: tuning.unlike.as_ref().is_some_and(|it| sweep(it) == sweep(recipe)),
            excess_memory: tuning.excess_memory(memory),
            ignores_groups,
            seconds: tuning.weighed_seconds(seconds, |first| first.route == recipe.route),
        }
    }

    fn trivial(&self) -> bool {
        !(self.repeats_first_run || self.ignores_groups)
            && self.excess_memory == 0.0
            && self.seconds < TRIVIAL_SECONDS
    }

    fn order(&self, other: &Merit) -> std::cmp::Ordering {
        (self.repeats_first_run.cmp(&other.repeats_first_run))
            .then(self.excess_memory.total_cmp(&other.excess_memory))
            .then(self.ignores_groups.cmp(&other.ignores_groups))
            .then(self.seconds.total_cmp(&other.seconds))
    }
}

fn layout(recipe: &Recipe) -> CutChoice {
    CutChoice { cut: recipe.cut, symmetric: recipe.symmetric, join: recipe.route == Route::Join }
}

/// The cost of one pass of the plain or the layered sweep over an oriented shape.
pub(crate) fn cost(shape: &Shape, recipe: &Recipe, values: &Values, targets: f64) -> Option<Cost> {
    match recipe.method {
        Method::Plain => {
            Numbering::new(shape)?;
            let needs = Plain::needs_for(shape, values, targets, Crew::lone(1));
            Some(Cost::new(move |_| needs))
        }
        Method::Layered => {
            Layered::needs_for(shape, layout(recipe), values, targets).map(Cost::new)
        }
        Method::Sieve => None,
    }
}

/// The plain or the layered sweep of an oriented spec.
pub(crate) fn job(
    spec: SweepSpec,
    recipe: &Recipe,
    kernel: Kernel,
) -> Result<Box<dyn Job>, Refusal> {
    match recipe.method {
        Method::Plain if recipe.route == Route::Join => {
            Err(Refusal::Invalid("only the layered method can join".into()))
        }
        Method::Plain => Ok(Box::new(Plain::new(spec, kernel))),
        Method::Layered => match Layered::new(spec, layout(recipe), kernel) {
            Ok(layered) => Ok(Box::new(layered)),
            Err(why) => Err(Refusal::Invalid(why.into())),
        },
        Method::Sieve => Err(single_method::no_such_method(Method::Sieve)),
    }
}

#[cfg(test)]
mod tests;
