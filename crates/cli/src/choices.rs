//! The library's choices as values of options.

use std::str::FromStr;

use chomp::{Column, Format};
use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Reads one of `all` by its name. Help shows those that are `offered`.
fn parser<T>(
    all: &[T],
    offered: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + PartialEq + FromStr<Err = chomp::Error> + Send + Sync + 'static,
{
    let value = |choice: &T| PossibleValue::new(name(*choice)).hide(!offered.contains(choice));
    PossibleValuesParser::new(all.iter().map(value)).try_map(|name| name.parse::<T>())
}

/// Reads one of `all` by its name.
pub fn one_of<T>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + PartialEq + FromStr<Err = chomp::Error> + Send + Sync + 'static,
{
    parser(all, all, name)
}

pub fn column() -> impl TypedValueParser<Value = Column> {
    one_of(Column::ALL, Column::name)
}

/// For `mut_arg("format", …)`: help and completions offer just these formats. The others are still
/// read, so that their refusal can say why.
pub fn offer(formats: &[&[Format]]) -> impl FnOnce(Arg) -> Arg + use<> {
    let parser = parser(Format::ALL, &formats.concat(), Format::name);
    |format| format.value_parser(parser)
}
