//! Questions and recipes as checkpoints and result files hold them, in format 1.
//!
//! The module of each question has its own stored form, and the list here is how a file finds it.
//! A new choice of a recipe adds a field that is left out at its default; nothing else may change
//! without a new version.

mod result_file;
mod unique_keys;

use chomp_games as games;
use chomp_lattice::Shape;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

pub use self::result_file::{Machine, Provenance, ResultFile};
use crate::question::{Listed, StoredForm};
use crate::{AnyQuestion, Method, Route, questions};

/// Makes [`Question`] of the `Stored` enums of these modules.
macro_rules! stored_forms {
    ($($module:ident,)*) => {
        /// The question of a file, in the [`StoredForm`] of its module.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        #[expect(non_camel_case_types)]
        pub enum Question {
            $($module(questions::$module::Stored),)*
        }

        $(impl Listed for questions::$module::Stored {})*

        impl Question {
            const READERS: &[fn(&Value) -> serde_json::Result<Question>] =
                &[$(|json| Deserialize::deserialize(json).map(Question::$module),)*];

            pub fn revive(self) -> AnyQuestion {
                match self {
                    $(Question::$module(form) => form.question(),)*
                }
            }

            pub fn table(&mut self) -> Option<&mut Shape> {
                match self {
                    $(Question::$module(form) => form.table(),)*
                }
            }

            pub fn is_partly_without_moduli(&self) -> bool {
                match self {
                    $(Question::$module(form) => form.is_partly_without_moduli(),)*
                }
            }
        }
    };
}

stored_forms! {
    by_bites,
    census,
    count,
    count_positions,
    estimate,
    grundy,
    infinite,
    periods,
    polynomial,
    solve,
    theorem,
}

/// The first form that fits. If none does, the error is that of a form which knows the question.
impl<'de> Deserialize<'de> for Question {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Question, D::Error> {
        let json = Value::deserialize(json)?;
        let mut why = "its question is unknown to this version".to_owned();
        for read in Question::READERS {
            match read(&json).map_err(|error| error.to_string()) {
                Ok(question) => return Ok(question),
                Err(error) if error.starts_with("unknown variant") => {}
                Err(error) => why = error,
            }
        }
        Err(D::Error::custom(why))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    method: Method,
    transposed: bool,
    cut: u32,
    symmetric: bool,
    moduli: Vec<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    route: Route,
    #[serde(default, skip_serializing_if = "is_default")]
    proof: Proof,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Proof {
    #[default]
    Chain,
    Bounds,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Recipe {
    pub fn of(recipe: &games::Recipe) -> Recipe {
        let games::Recipe { method, transposed, cut, symmetric, moduli, route, proof } =
            recipe.clone();
        let (method, route) = (Method::of(method), Route::of(route));
        let proof = match proof {
            games::Proof::Chain => Proof::Chain,
            games::Proof::Bounds => Proof::Bounds,
        };
        Recipe { method, transposed, cut, symmetric, moduli, route, proof }
    }

    /// The working recipe.
    pub fn revive(self) -> games::Recipe {
        let Recipe { method, transposed, cut, symmetric, moduli, route, proof } = self;
        let (method, route) = (method.working(), route.working());
        let proof = match proof {
            Proof::Chain => games::Proof::Chain,
            Proof::Bounds => games::Proof::Bounds,
        };
        games::Recipe { method, transposed, cut, symmetric, moduli, route, proof }
    }

    /// Whether the two take the same way with the same moduli, whatever proves them complete.
    pub fn repeats(&self, other: &Recipe) -> bool {
        self.sweeps_like(other) && self.moduli == other.moduli
    }

    /// Whether the two take the same way, whatever their moduli.
    pub fn sweeps_like(&self, other: &Recipe) -> bool {
        *self == Recipe { proof: self.proof, moduli: self.moduli.clone(), ..other.clone() }
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types are plain data")
}
