//! The kinds of sweep, and the routes of a count.
//!
//! `chomp-games` has the same two enums. These differ in that they parse from text, with the
//! library's [`Error`](crate::Error), and that users must allow for new variants.

use chomp_games as games;
use serde::{Deserialize, Serialize};

use crate::names::spelled_by_name;

/// A kind of sweep. It displays, parses and serialises as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// Every position in lexicographic order, which suits small and long bars.
    Plain,
    /// Layer by layer, which threads and workers share.
    Layered,
    /// Only the P-positions.
    Sieve,
}

impl Method {
    /// Every method.
    pub const ALL: &[Method] = &[Method::Plain, Method::Layered, Method::Sieve];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.working().name()
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn of(method: games::Method) -> Method {
        match method {
            games::Method::Plain => Method::Plain,
            games::Method::Layered => Method::Layered,
            games::Method::Sieve => Method::Sieve,
        }
    }

    pub(crate) fn working(self) -> games::Method {
        match self {
            Method::Plain => games::Method::Plain,
            Method::Layered => games::Method::Layered,
            Method::Sieve => games::Method::Sieve,
        }
    }
}

/// How much of its lattice a count sweeps. It displays, parses and serialises as its name in lower
/// case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Route {
    /// All of it.
    #[default]
    Whole,
    /// Half of it, which is then joined with its own half turn.
    Join,
}

impl Route {
    /// Every route.
    pub const ALL: &[Route] = &[Route::Whole, Route::Join];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.working().name()
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn of(route: games::Route) -> Route {
        match route {
            games::Route::Whole => Route::Whole,
            games::Route::Join => Route::Join,
        }
    }

    pub(crate) fn working(self) -> games::Route {
        match self {
            Route::Whole => games::Route::Whole,
            Route::Join => games::Route::Join,
        }
    }
}

spelled_by_name!(Method, "method");
spelled_by_name!(Route, "route");
