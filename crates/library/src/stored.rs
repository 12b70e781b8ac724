//! Opens the questions of checkpoints and result files, in format 1.
//!
//! The module of each question has its own stored form, and the list here is how a file finds it.

mod result_file;
mod unique_keys;

use chomp_lattice::Shape;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

pub use self::result_file::{Machine, Provenance, ResultFile};
use crate::question::{Registered, StoredForm};
use crate::{AnyQuestion, questions};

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

        $(impl Registered for questions::$module::Stored {})*

        impl Question {
            const READERS: &[fn(&Value) -> serde_json::Result<Question>] =
                &[$(|json| Deserialize::deserialize(json).map(Question::$module),)*];

            pub fn into_question(self) -> AnyQuestion {
                match self {
                    $(Question::$module(form) => form.question(),)*
                }
            }

            pub fn table(&mut self) -> Option<&mut Shape> {
                match self {
                    $(Question::$module(form) => form.table(),)*
                }
            }

            pub fn modulus(&mut self) -> Option<&mut Option<u64>> {
                match self {
                    $(Question::$module(form) => form.modulus(),)*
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
    eaten,
    estimate,
    every_bite,
    grundy,
    infinite,
    list,
    periods,
    polynomial,
    solve,
    solve_after,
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
