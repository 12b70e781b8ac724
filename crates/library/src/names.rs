//! Enums that print as their names and parse from them.

/// Lets a type with `ALL` and `name` display as its name, and parse from it.
macro_rules! spelled_by_name {
    ($choice:ty, $noun:literal) => {
        impl std::fmt::Display for $choice {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.name())
            }
        }

        impl std::str::FromStr for $choice {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name).ok_or_else(|| {
                    let names = $crate::names::listed(Self::ALL);
                    $crate::Error::invalid(format!("{name:?} is no {}; choose {names}", $noun))
                })
            }
        }
    };
}

pub(crate) use spelled_by_name;

/// The choices, with commas between them.
pub fn listed(choices: &[impl ToString]) -> String {
    choices.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
