//! How a question is computed. No part of it changes an answer.

use chomp_engine::{Cluster, Crew, Groups};
use serde::{Deserialize, Serialize};

/// Below this many seconds, weighing more recipes would take longer than the job.
pub(crate) const TRIVIAL_SECONDS: f64 = 0.003;

/// The kind of sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    #[default]
    Plain,
    Layered,
    Sieve,
}

impl Method {
    /// Its name for `--method`.
    pub fn name(self) -> &'static str {
        match self {
            Method::Plain => "plain",
            Method::Layered => "layered",
            Method::Sieve => "sieve",
        }
    }
}

/// How much of the lattice a count sweeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// All of it.
    #[default]
    Whole,
    /// Up to the middle stage, where the half turn of the bar stands in for the rest.
    Join,
}

impl Route {
    /// `whole` or `join`.
    pub fn name(self) -> &'static str {
        match self {
            Route::Whole => "whole",
            Route::Join => "join",
        }
    }
}

/// What shows an exact count of a diagram to be complete. It fixes the passes and their readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    /// That of files which name none: a chain of smaller positions, or by bites, f·2^N.
    #[default]
    Chain,
    /// f ≤ X ≤ f·e^depth. The readings must be the same in every orientation, cut and route.
    Bounds,
}

/// What is swept in place of a poset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Simplified {
    /// The poset itself, as in every file that names nothing else.
    #[default]
    No,
    /// The diagram or the box that it is. The rest of the recipe is for that.
    Grid,
    /// The blocks of its parts, each by a recipe of its own.
    Parts(Vec<Recipe>),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// All the choices that a checkpoint must keep. Its JSON names are a file format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub method: Method,
    /// Whether the sweep runs on the conjugate shape.
    pub transposed: bool,
    /// The offset of the diagonal, for the layered sweep.
    pub cut: u32,
    /// Whether the layered sweep computes only one of each conjugate pair.
    pub symmetric: bool,
    /// The moduli in the order of their passes, with a reserve at the end; none for bits.
    pub moduli: Vec<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub route: Route,
    #[serde(default, skip_serializing_if = "is_default")]
    pub proof: Proof,
    #[serde(default, skip_serializing_if = "is_default")]
    pub simplified: Simplified,
}

impl Recipe {
    /// The recipes of the blocks, for a poset in parts.
    pub fn parts(&self) -> &[Recipe] {
        if let Simplified::Parts(recipes) = &self.simplified { recipes } else { &[] }
    }

    /// What its readings depend on. The passes of recipes that agree in this add up.
    pub fn family(&self) -> Recipe {
        self.swept_like(&Recipe::default())
    }

    /// The recipe of its family that takes the other's way through the lattice, if there is one.
    pub fn swept_like(&self, other: &Recipe) -> Recipe {
        let Recipe { transposed, cut, symmetric, route, .. } = *other;
        match self.proof {
            Proof::Bounds => Recipe { transposed, cut, symmetric, route, ..self.clone() },
            Proof::Chain => self.clone(),
        }
    }
}

/// What the choice of a recipe goes by.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// A forced method.
    pub method: Option<Method>,
    /// A forced cut, which implies the layered sweep. In the orientation typed, the diagonal
    /// starts this many columns right of the poison, or rows below it if negative.
    pub cut: Option<i32>,
    /// A forced route. The join implies the layered sweep.
    pub route: Option<Route>,
    /// For a second run: differ from this recipe in route, or else in cut or method, and in moduli.
    pub unlike: Option<Recipe>,
    /// How many of the largest primes an exact count leaves out.
    pub skipped_primes: usize,
    /// All the workers.
    pub crew: Crew,
    /// The bytes that one worker may use.
    pub memory: f64,
    /// The bytes a second that a node can send, and receive.
    pub network: f64,
    /// The groups that the user asked for.
    pub groups: Groups,
    /// The share of the question's passes that is to be run.
    pub share: f64,
}

impl Tuning {
    /// For a whole job on this cluster, with nothing forced.
    pub fn on(Cluster { crew, memory, network, groups }: Cluster) -> Tuning {
        let (method, cut, route, unlike, skipped_primes, share) = (None, None, None, None, 0, 1.0);
        Tuning { method, cut, route, unlike, skipped_primes, crew, memory, network, groups, share }
    }

    pub fn cluster(&self) -> Cluster {
        let Tuning { crew, memory, network, groups, .. } = *self;
        Cluster { crew, memory, network, groups }
    }

    /// The bytes that a worker would need beyond what it may use.
    pub(crate) fn excess_memory(&self, memory: f64) -> f64 {
        (memory - self.memory).max(0.0)
    }

    /// The seconds that a recipe counts as when recipes are compared. One that `is_like` the first
    /// run counts as more, so a second run goes another way unless that is far slower.
    pub(crate) fn weighed_seconds(&self, seconds: f64, is_like: impl Fn(&Recipe) -> bool) -> f64 {
        if self.unlike.as_ref().is_some_and(is_like) { 16.0 * seconds + 60.0 } else { seconds }
    }
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning::on(Cluster::lone(1, f64::INFINITY))
    }
}
